//! Comparing a solver's verdict with the one that its folder, such as `wrong_answer/`, expects.

use super::Share;
use crate::judge::Verdict;

#[derive(Debug, Clone, Copy)]
pub struct Expectation {
    pub verdict: Verdict,
    pub expected: Verdict,
}

impl Expectation {
    /// On a part of the cases, a solver that is meant to fail may get any verdict.
    pub fn on(share: Share, verdict: Verdict, expected: Verdict) -> Self {
        let is_open = share != Share::WHOLE && expected != Verdict::Accepted;
        Self { verdict, expected: if is_open { verdict } else { expected } }
    }

    pub fn was_judged(self) -> bool {
        self.verdict != Verdict::Skipped
    }

    /// Whether the solver got another verdict than the expected one.
    pub fn is_finding(self) -> bool {
        self.was_judged() && self.verdict != self.expected
    }
}
