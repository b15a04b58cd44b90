//! A solver's verdict beside the one that is expected of it.

use super::Verdict;

#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub verdict: Verdict,
    pub expected: Verdict,
}

impl Standing {
    pub fn was_judged(self) -> bool {
        self.verdict != Verdict::Skipped
    }

    /// Whether it earned another verdict than the one expected of it.
    pub fn is_finding(self) -> bool {
        self.was_judged() && self.verdict != self.expected
    }
}
