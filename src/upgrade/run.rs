//! The result of one run as the first release stored it, in format 1. Both journals (the logs of
//! finished runs) and shards (the results of one part of a split job) use this form.

use serde::Deserialize;

use crate::judge::{Cause, HostKind, Language, Mode, RunResult, Usage, Verdict};

/// A run in format 1. It has no typed cause, only an English sentence in `note`.
#[derive(Deserialize)]
pub struct Format1Run {
    verdict: Verdict,
    /// The solver's output.
    #[serde(default)]
    actual: String,
    #[serde(default)]
    note: String,
    usage: Option<Usage>,
    #[serde(default)]
    mode: Mode,
}

impl Format1Run {
    /// Returns whether the run must be repeated instead of reused. A passing run is always reused.
    ///
    /// A failing run is repeated if the first release may have got the verdict wrong. It is also
    /// repeated if the verdict may depend on the machine, or on a setting whose changes a format 1
    /// journal cannot detect.
    pub fn is_outdated(&self, language: Option<&Language>) -> bool {
        // Online judges use a signed `char`, but the first release used the platform's default. On
        // a platform whose default is unsigned, failed C and C++ runs are repeated.
        const HAS_UNSIGNED_CHAR: bool = std::ffi::c_char::MIN == 0;
        // Text in the note of a crash that may not be the solver's fault: a module or class that
        // could not be loaded, or the limit on file size (`SIGXFSZ`).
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
