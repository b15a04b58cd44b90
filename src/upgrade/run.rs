//! The result of one run in format 1, which journals and shards share.

use serde::Deserialize;

use crate::judge::{Cause, HostKind, Language, Mode, RunResult, Usage, Verdict};

/// A run in format 1. It has no typed cause, only an English sentence in `note`.
#[derive(Deserialize)]
pub struct Format1Run {
    verdict: Verdict,
    #[serde(default)]
    actual: String,
    #[serde(default)]
    note: String,
    usage: Option<Usage>,
    #[serde(default)]
    mode: Mode,
}

impl Format1Run {
    /// Tells whether the run must be repeated. That is the case if the first release may have got
    /// the verdict wrong, or if the verdict depends on the machine or on a setting that the key
    /// omitted. A pass is always kept.
    pub fn is_outdated(&self, language: Option<&Language>) -> bool {
        // Judges use a signed `char`, but the first release used the platform's default. Where that
        // is unsigned, failed C and C++ runs are repeated.
        const HAS_UNSIGNED_CHAR: bool = std::ffi::c_char::MIN == 0;
        const UNRELIABLE_NOTE_MARKERS: [&str; 5] =
            ["No module", "Cannot find", "ImportError", "Prohibited package", "SIGXFSZ"];

        let is_c_family = language.is_some_and(|language| language.name.starts_with('c'));
        let is_on_jvm = language.is_some_and(|language| language.host == HostKind::Jvm);
        match self.verdict {
            Verdict::Accepted => false,
            Verdict::CompileError | Verdict::MemoryLimit => true,
            _ if HAS_UNSIGNED_CHAR && is_c_family => true,
            Verdict::RunTimeError => language
                .iter()
                .flat_map(|language| &language.out_of_memory)
                .map(String::as_str)
                .chain(UNRELIABLE_NOTE_MARKERS)
                .any(|marker| self.note.contains(marker)),
            Verdict::WrongAnswer => self.actual.is_empty() && is_on_jvm,
            _ => false,
        }
    }
}

impl From<Format1Run> for RunResult {
    fn from(old: Format1Run) -> Self {
        let cause = (!old.note.is_empty()).then_some(Cause::Recorded(old.note));
        Self {
            output: old.actual,
            usage: old.usage,
            mode: old.mode,
            ..Self::new(old.verdict, cause)
        }
    }
}
