//! Computing which coverage goals one case meets.

use super::events::Events;
use super::{DecidingCount, Details, Goal, GoalId};
use crate::game::{AppleIndex, Case, Limits, Second, Trace, solve};
use crate::text::messages;

/// A trace of this many seconds takes about a gigabyte.
const MAX_TRACED_SECONDS: Second = Second(10_000_000);

messages! {
    pub enum ExamineError {
        TooLong { seconds: Second, max: Second },
    }
}

pub struct Coverage {
    pub met: Vec<GoalId>,
    pub details: Details,
    pub apples: DecidingCount,
    pub turns: DecidingCount,
}

impl Coverage {
    /// Which of `goals` the case meets. The bounds are those of `limits`.
    pub fn of(
        case: &Case,
        limits: Limits,
        goals: impl Iterator<Item = GoalId>,
    ) -> Result<Self, ExamineError> {
        let outcome = solve(case);
        if outcome.answer > MAX_TRACED_SECONDS {
            let (seconds, max) = (outcome.answer, MAX_TRACED_SECONDS);
            return Err(ExamineError::TooLong { seconds, max });
        }
        let apples = AppleIndex::of(case);
        let trace = Trace::of(case, &apples);
        let mut met: Vec<GoalId> = goals.collect();
        met.retain(|id| match id.goal() {
            Goal::Mistake(_, variant) => variant.is_caught_by(case, &apples, outcome.answer),
            Goal::Bound(bound) => bound.is_reached(&trace, outcome, limits),
            // Situations come later, since finding events consumes the trace.
            Goal::Situation(_) => true,
        });
        let events = Events::of(trace);
        met.retain(|id| match id.goal() {
            Goal::Situation(situation) => events.include(situation),
            _ => true,
        });
        Ok(Self {
            met,
            details: events.details,
            apples: events.apples,
            turns: events.turns,
        })
    }
}
