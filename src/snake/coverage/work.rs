//! The coverage goals that separate slow solvers from fast ones.
//!
//! If the limits are larger than the default, some correct algorithms are too slow. For each of
//! them, a suite should have a case that takes at least half as much work as the worst case that
//! baem knows.

use super::heavy_games::{HeavyRoute, list_scan_game};
use crate::snake::game::{Limits, Trace};
use crate::text::messages;

/// An algorithm that is correct, but takes too much time or memory under large limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum SlowMethod {
    /// Compares the head with each cell of the body, every second.
    BodyScan,
    /// Searches a list of the uneaten apples, every second.
    AppleScan,
    /// Searches the whole list of turns, every second.
    TurnScan,
    /// Stores every cell of the board. Only the rows that the snake enters count as work, because
    /// memory that is never touched may cost nothing.
    WholeBoard,
}

messages! {
    /// The user-facing description of a goal, with the amount of work that meets it.
    pub enum WorkValue {
        BodyScan(u64),
        AppleScan(u64),
        TurnScan(u64),
        WholeBoard(u64),
    }
}

impl SlowMethod {
    /// Whether a suite under `limits` should have a case that gives this method a lot of work.
    pub fn matters_under(self, limits: Limits) -> bool {
        limits.exceeds_default() && self.bound(limits) > 0
    }

    /// Returns how much work this method does on the worst case that baem knows under `limits`.
    pub fn bound(self, limits: Limits) -> u64 {
        let game = list_scan_game(limits);
        match self {
            Self::BodyScan => HeavyRoute::for_body_scan(limits).body_scan_work(limits),
            Self::AppleScan => u64::from(game.uneaten_apples) * u64::from(game.seconds),
            Self::TurnScan => u64::from(limits.turns()) * u64::from(game.seconds),
            Self::WholeBoard => u64::from(limits.size()).pow(2),
        }
    }

    /// Returns how many steps this method takes in a game, or how many cells it stores.
    pub fn work_in(self, trace: &Trace) -> u64 {
        let case = trace.case;
        let steps = trace.moves().map(|(_, step)| step);
        match self {
            Self::BodyScan => steps.map(|step| u64::from(step.length)).sum(),
            Self::AppleScan => {
                // A snake of length `n` has eaten `n - 1` apples.
                steps.map(|step| case.apples().len() as u64 + 1 - u64::from(step.length)).sum()
            }
            Self::TurnScan => case.turns().len() as u64 * u64::from(trace.answer().0),
            Self::WholeBoard => {
                // The snake starts in row 1, so the largest row number that it reaches is also the
                // number of rows that it has entered.
                let rows = steps.map(|step| step.cell.row).max().unwrap_or(1);
                u64::from(rows) * u64::from(case.size())
            }
        }
    }

    /// Returns whether the game that `trace` records gives this method enough work to meet its
    /// goal.
    pub(super) fn is_reached(self, trace: &Trace, limits: Limits) -> bool {
        self.matters_under(limits) && self.work_in(trace) >= self.required_work(limits)
    }

    /// Returns the description of this method's goal under `limits`.
    pub(super) fn value_under(self, limits: Limits) -> WorkValue {
        let work = self.required_work(limits);
        match self {
            Self::BodyScan => WorkValue::BodyScan(work),
            Self::AppleScan => WorkValue::AppleScan(work),
            Self::TurnScan => WorkValue::TurnScan(work),
            Self::WholeBoard => WorkValue::WholeBoard(work),
        }
    }

    fn required_work(self, limits: Limits) -> u64 {
        self.bound(limits).div_ceil(2)
    }
}
