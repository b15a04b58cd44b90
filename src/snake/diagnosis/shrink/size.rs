//! Compares cases: which of two is smaller, and whether a case has been seen before.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::problem::InputSize;
use crate::snake::game::{Case, Second, solve};

/// A sort key for preferring cases that are easy to read. The fields are compared in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    /// The number of lines in the input.
    pub(super) lines: usize,
    /// The number of rows and of columns of the board.
    pub(super) size: u32,
    /// The second in which the game ends.
    pub(super) answer: Second,
    /// The second of the last turn that the case lists.
    pub(super) last_turn: Second,
}

impl CaseSize {
    pub fn of(case: &Case) -> Self {
        Self {
            lines: case.lines(),
            size: case.size(),
            answer: solve(case).answer,
            last_turn: case.last_turn(),
        }
    }
}

impl From<CaseSize> for InputSize {
    fn from(size: CaseSize) -> Self {
        Self([size.lines as u64, size.size.into(), size.answer.0.into(), size.last_turn.0.into()])
    }
}

/// Returns a hash that identifies a case, so that callers can remember which cases they have seen
/// without storing the cases.
pub fn digest(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
}
