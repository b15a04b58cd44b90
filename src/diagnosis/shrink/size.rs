//! The order in which shrinking calls one case smaller than another, and a hash to skip cases that
//! were tried.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::{Case, Second, solve};

/// How large a case is to a reader. The fields are compared in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    pub(super) lines: usize,
    pub(super) size: u32,
    pub(super) answer: Second,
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

pub fn digest(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
}
