//! Verdicts, and the one comparison of outputs.

use std::fmt::{self, Display};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ByteSize;
use super::notes::{joined, surrounds_answer};
use crate::files::printable::excerpt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RunTimeError,
    CompileError,
    /// An output made elsewhere is not there.
    Missing,
    /// Not run; the note says why.
    Skipped,
}

impl Verdict {
    pub(super) const ALL: [Self; 9] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RunTimeError,
        Self::CompileError,
        Self::Missing,
        Self::Skipped,
    ];
    const FOLDERS: [(&str, Self); 5] = [
        ("accepted", Self::Accepted),
        ("wrong_answer", Self::WrongAnswer),
        ("time_limit_exceeded", Self::TimeLimit),
        ("memory_limit_exceeded", Self::MemoryLimit),
        ("run_time_error", Self::RunTimeError),
    ];

    /// The verdict that `folder` is named after, or else the nearest folder above it; else AC.
    pub fn expected_in(folder: &Path) -> Self {
        // `wrong_answer/..` does not lie under `wrong_answer`.
        let folder = match folder.iter().any(|part| part == "..") {
            true => folder.canonicalize(),
            false => std::path::absolute(folder),
        };
        let folder = folder.unwrap_or_default();
        let mut parts = folder.iter().rev();
        let named =
            parts.find_map(|part| Self::FOLDERS.into_iter().find(|(name, _)| part == *name));
        named.map_or(Self::Accepted, |(_, verdict)| verdict)
    }

    /// Whether a case brought this about. A compile error is no case's doing.
    pub fn fails_a_case(self) -> bool {
        !matches!(self, Self::Accepted | Self::CompileError | Self::Skipped)
    }

    /// Whether the solver was seen to go wrong on a case, which a missing output does not show.
    pub fn shows_a_fault(self) -> bool {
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

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// What one run cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Zero where it cannot be measured.
    pub memory: ByteSize,
}

impl Usage {
    pub fn known_memory(self) -> Option<ByteSize> {
        Some(self.memory).filter(|memory| memory.as_bytes() > 0)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// In a process of its own, as on a judge.
    #[default]
    Fresh,
    /// In a runtime that was already up.
    Warm,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fresh => "fresh",
            Self::Warm => "warm",
        }
    }
}

/// The result of one solver on one case. Journals and shards keep it under these field names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    pub verdict: Verdict,
    /// The start of the output, safe to show.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub actual: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// None where nothing was run.
    #[serde(default, with = "super::stored::usage")]
    pub usage: Option<Usage>,
    #[serde(default)]
    pub mode: Mode,
}

impl RunResult {
    pub fn without_output(verdict: Verdict, note: impl Into<String>) -> Self {
        Self {
            verdict,
            actual: String::new(),
            usage: None,
            mode: Mode::Fresh,
            note: note.into(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn add_note(&mut self, more: &str) {
        self.note = joined([self.note.as_str(), more]);
    }

    /// Compares token by token, so that spacing and line ends do not matter.
    pub fn compare(expected: &str, output: &[u8]) -> Self {
        let (verdict, note) = if tokens(output).eq(tokens(expected.as_bytes())) {
            (Verdict::Accepted, "")
        } else if tokens(output).next().is_none() {
            (Verdict::WrongAnswer, "the output is empty")
        } else if surrounds_answer(expected, &String::from_utf8_lossy(output)) {
            let note = "the right answer is there, with debug prints or a label around it";
            (Verdict::WrongAnswer, note)
        } else {
            (Verdict::WrongAnswer, "")
        };
        Self::without_output(verdict, note).showing(output)
    }

    pub(super) fn showing(self, output: &[u8]) -> Self {
        Self {
            actual: excerpt(output),
            ..self
        }
    }
}

fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output
        .split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spacing_may_differ() {
        for output in ["9", "9\n", " 9 \r\n\n"] {
            assert_eq!(
                RunResult::compare("9", output.as_bytes()).verdict,
                Verdict::Accepted
            );
        }
        for output in ["", "09", "9.0", "9 9", "time: 9", "9\0"] {
            assert_eq!(
                RunResult::compare("9", output.as_bytes()).verdict,
                Verdict::WrongAnswer
            );
        }
    }

    #[test]
    fn the_nearest_verdict_folder_counts() {
        for (path, verdict) in [
            ("/a/wrong_answer/deep", Verdict::WrongAnswer),
            ("/a/accepted/run_time_error", Verdict::RunTimeError),
            ("/a/wrong_answer/..", Verdict::Accepted),
            ("/a/wrong_answers", Verdict::Accepted),
        ] {
            assert_eq!(Verdict::expected_in(Path::new(path)), verdict, "{path}");
        }
    }
}
