//! When `grade` skips a failing solver's remaining cases: after its first failure, after three
//! time-outs, or never.

use serde::{Deserialize, Serialize};

use crate::judge::{Cause, Verdict};
use crate::submissions::ExpectedScores;
use crate::suite::Suite;

/// The point at which a solver is stopped, and its remaining cases are skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopRule {
    ThirdTimeOut,
    FirstFailure,
    Never,
}

impl StopRule {
    /// Returns the default rule, which is normally `ThirdTimeOut`. It is `Never` if scores are
    /// expected and the suite has no subtasks, because a score then depends on every case.
    pub fn default_for(expected: &ExpectedScores, suite: &Suite) -> Self {
        if suite.subtasks.is_empty() && !expected.is_empty() {
            Self::Never
        } else {
            Self::ThirdTimeOut
        }
    }

    /// Whether a run with this verdict is one of the failures that lead to stopping the solver.
    pub(super) fn counts_towards_stopping(self, verdict: Verdict) -> bool {
        match self {
            Self::ThirdTimeOut => verdict == Verdict::TimeLimit,
            Self::FirstFailure => verdict.fails_a_case(),
            Self::Never => false,
        }
    }

    /// Returns how many failures stop the solver. The number has no effect for `Never`, because
    /// `counts_towards_stopping` is then always false.
    pub(super) fn failures_to_stop(self) -> usize {
        if self == Self::ThirdTimeOut { 3 } else { 1 }
    }

    /// Returns the reason that reports give for a case that this rule skipped.
    pub(super) fn cause(self) -> Cause {
        match self {
            Self::ThirdTimeOut => Cause::AfterThirdTimeOut,
            _ => Cause::AfterFirstFailure,
        }
    }
}
