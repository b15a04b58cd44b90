//! The coverage goals that separate slow solvers from fast ones.
//!
//! Under wide limits, some case of a suite should make each slow method do at least half of the
//! work that the heaviest known game makes it do.

use super::heavy_games::{HeavyRoute, list_scan_game};
use crate::snake::game::{Limits, Trace};
use crate::text::messages;

/// A way to solve the problem that is right, but too slow or too large under wide limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum SlowMethod {
    /// Compares the head with each cell of the body, every second.
    BodyScan,
    /// Searches a list of the uneaten apples, every second.
    AppleScan,
    /// Searches the whole list of turns, every second.
    TurnScan,
    /// Stores N x N cells. Only the rows that the snake enters count as work, because memory that
    /// is never touched may cost nothing.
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
    /// Whether a suite under `limits` should have a heavy case for this method.
    pub fn matters_under(self, limits: Limits) -> bool {
        limits.is_wide() && self.bound(limits) > 0
    }

    /// Returns the work of the heaviest game that baem knows under `limits`.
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
                steps.map(|step| case.apples().len() as u64 + 1 - u64::from(step.length)).sum()
            }
            Self::TurnScan => case.turns().len() as u64 * u64::from(trace.answer().0),
            Self::WholeBoard => {
                let rows = steps.map(|step| step.cell.row).max().unwrap_or(1);
                u64::from(rows) * u64::from(case.size())
            }
        }
    }

    pub(super) fn is_reached(self, trace: &Trace, limits: Limits) -> bool {
        self.matters_under(limits) && self.work_in(trace) >= self.work_wanted(limits)
    }

    pub(super) fn value_under(self, limits: Limits) -> WorkValue {
        let work = self.work_wanted(limits);
        match self {
            Self::BodyScan => WorkValue::BodyScan(work),
            Self::AppleScan => WorkValue::AppleScan(work),
            Self::TurnScan => WorkValue::TurnScan(work),
            Self::WholeBoard => WorkValue::WholeBoard(work),
        }
    }

    fn work_wanted(self, limits: Limits) -> u64 {
        self.bound(limits).div_ceil(2)
    }
}
