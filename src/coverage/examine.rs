//! Computing which coverage goals one case meets.

use std::cell::LazyCell;

use super::events::Events;
use super::{DecidingCount, Details, Goal, GoalId};
use crate::game::{AppleIndex, Case, Limits, Second, Trace, solve};
use crate::mistakes::RightGame;
use crate::text::messages;

/// A trace of this many seconds takes about 250 MB.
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
        let apples = AppleIndex::of(case);
        let trace = trace_of(case, &apples)?;
        let mut met = without_unmet_in(&trace, limits, goals);
        let events = Events::of(trace);
        met.retain(|&id| allows(&events, id));
        Ok(Self { met, details: events.details, apples: events.apples, turns: events.turns })
    }
}

/// The `met` of a `Coverage`, for less work if no goal is a situation.
pub fn goals_met(
    case: &Case,
    limits: Limits,
    goals: &[GoalId],
) -> Result<Vec<GoalId>, ExamineError> {
    let apples = AppleIndex::of(case);
    let trace = trace_of(case, &apples)?;
    let mut met = without_unmet_in(&trace, limits, goals.iter().copied());
    if met.iter().any(|id| matches!(id.goal(), Goal::Situation(_))) {
        let events = Events::of(trace);
        met.retain(|&id| allows(&events, id));
    }
    Ok(met)
}

fn trace_of<'a>(case: &'a Case, apples: &'a AppleIndex) -> Result<Trace<'a>, ExamineError> {
    Trace::up_to(case, apples, MAX_TRACED_SECONDS).ok_or_else(|| ExamineError::TooLong {
        seconds: solve(case).answer,
        max: MAX_TRACED_SECONDS,
    })
}

/// Situations are all kept, since finding events consumes the trace.
fn without_unmet_in(
    trace: &Trace,
    limits: Limits,
    goals: impl Iterator<Item = GoalId>,
) -> Vec<GoalId> {
    let game = LazyCell::new(|| RightGame::of(trace));
    let met = goals.filter(|id| match id.goal() {
        Goal::Mistake(_, variant) => game.catches(variant),
        Goal::Bound(bound) => bound.is_reached(trace, limits),
        Goal::Situation(_) => true,
    });
    met.collect()
}

/// False for a situation that does not occur.
fn allows(events: &Events, id: GoalId) -> bool {
    !matches!(id.goal(), Goal::Situation(situation) if !events.include(situation))
}
