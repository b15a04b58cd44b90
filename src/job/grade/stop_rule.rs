//! When `grade` skips a failing solver's remaining cases: after its first failure, after three
//! time-outs, or never.

use serde::{Deserialize, Serialize};

use crate::judge::{Cause, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopRule {
    ThirdTimeOut,
    FirstFailure,
    Never,
}

impl StopRule {
    pub(super) fn counts_failure(self, verdict: Verdict) -> bool {
        match self {
            Self::ThirdTimeOut => verdict == Verdict::TimeLimit,
            Self::FirstFailure => verdict.fails_a_case(),
            Self::Never => false,
        }
    }

    pub(super) fn failures_to_stop(self) -> usize {
        if self == Self::ThirdTimeOut { 3 } else { 1 }
    }

    pub(super) fn cause(self) -> Cause {
        match self {
            Self::ThirdTimeOut => Cause::AfterThirdTimeOut,
            _ => Cause::AfterFirstFailure,
        }
    }
}
