//! The verdicts, such as AC and WA, and their codes.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::text::{Message, ToMessage, messages};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray,
)]
#[serde(into = "&str", try_from = "String")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RunTimeError,
    CompileError,
    /// `diff` found no output for the case.
    Missing,
    /// The case was not run, and the cause says why.
    Skipped,
}

messages! {
    pub enum VerdictError {
        Unknown(String),
    }
}

impl Verdict {
    /// Tells whether the verdict is the failure of a single case. A compile error is not, because
    /// it concerns the whole solver.
    pub fn fails_a_case(self) -> bool {
        !matches!(self, Self::Accepted | Self::CompileError | Self::Skipped)
    }

    /// Tells whether the verdict is evidence of a bug in the solver. A missing output is not.
    pub fn shows_a_bug(self) -> bool {
        self.fails_a_case() && self != Self::Missing
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RunTimeError => "RE",
            Self::CompileError => "CE",
            Self::Missing => "MISSING",
            Self::Skipped => "SKIP",
        }
    }
}

impl ToMessage for Verdict {
    fn to_message(&self) -> Message {
        self.code().to_message()
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        verdict.code()
    }
}

impl TryFrom<String> for Verdict {
    type Error = VerdictError;

    fn try_from(code: String) -> Result<Self, VerdictError> {
        let known = Self::VARIANTS.iter().find(|verdict| verdict.code() == code);
        known.copied().ok_or(VerdictError::Unknown(code))
    }
}
