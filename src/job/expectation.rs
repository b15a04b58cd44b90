//! A solver's verdict beside the one that is expected of it.

use super::Share;
use crate::judge::Verdict;

#[derive(Debug, Clone, Copy)]
pub struct Expectation {
    pub verdict: Verdict,
    pub expected: Verdict,
}

impl Expectation {
    /// On a part of the cases, a solver that is meant to fail may earn any verdict.
    pub fn on(share: Share, verdict: Verdict, expected: Verdict) -> Self {
        let is_open = share != Share::WHOLE && expected != Verdict::Accepted;
        Self {
            verdict,
            expected: if is_open { verdict } else { expected },
        }
    }

    pub fn was_judged(self) -> bool {
        self.verdict != Verdict::Skipped
    }

    /// Whether it earned another verdict than the one expected of it.
    pub fn is_finding(self) -> bool {
        self.was_judged() && self.verdict != self.expected
    }
}
