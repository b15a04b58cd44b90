//! The coverage of one case.

use std::fmt::{self, Display};

use super::events::Events;
use super::{Details, Goal, GoalId};
use crate::game::{AppleIndex, Case, Limits, Second, Trace, solve};

/// A trace of this many seconds takes about a gigabyte.
const MAX_TRACED_SECONDS: Second = Second(10_000_000);

#[derive(Debug, thiserror::Error)]
#[error("its game lasts {0} seconds, and at most {MAX_TRACED_SECONDS} can be examined")]
pub struct TooLongToExamine(Second);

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
    ) -> Result<Self, TooLongToExamine> {
        let outcome = solve(case);
        if outcome.answer > MAX_TRACED_SECONDS {
            return Err(TooLongToExamine(outcome.answer));
        }
        let apples = AppleIndex::of(case);
        let trace = Trace::of(case, &apples);
        let mut met: Vec<GoalId> = goals.collect();
        met.retain(|id| match id.goal() {
            Goal::Mistake(_, variant) => variant.is_caught_by(case, &apples, outcome.answer),
            Goal::Bound(bound) => bound.is_reached(&trace, outcome, limits),
            // Finding the events uses the trace up, so they come after.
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

/// How many apples, or turns, decide the answer of their case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecidingCount {
    pub deciding: usize,
    pub examined: usize,
}

impl DecidingCount {
    pub(super) fn none_of(examined: usize) -> Self {
        Self {
            deciding: 0,
            examined,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            deciding: self.deciding + other.deciding,
            examined: self.examined + other.examined,
        }
    }

    pub fn percent(self) -> usize {
        100 * self.deciding / self.examined.max(1)
    }
}

impl Display for DecidingCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (deciding, examined) = (self.deciding, self.examined);
        write!(f, "{deciding} of {examined} ({}%)", self.percent())
    }
}
