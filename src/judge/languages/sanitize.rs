//! Builds with sanitizers, which detect undefined behaviour at run time.
//!
//! Each kind of sanitizer build is registered as a separate language, such as `c -fsanitize`. No
//! file extension maps to such a language, so it is used only when it is asked for by name.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::template::{CommandLine, Word};

/// The kinds of sanitizer build. `Halting` finds a program's undefined behaviour. The other two lay
/// out memory differently from a normal build, to show whether the undefined behaviour changes the
/// program's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SanitizerMode {
    /// The program stops at its first undefined behaviour, and reports it.
    Halting,
    /// The program continues after undefined behaviour. The memory around its arrays has different
    /// contents than in a normal build.
    Continuing,
    /// The program has no sanitizer and no optimisation, so its memory layout differs from that of
    /// both a normal and a `Continuing` build.
    Unoptimised,
}

/// Sanitizer arguments to add to `build`. A `Continuing` build gets `halting` followed by
/// `continuing`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SanitizerFlags {
    halting: CommandLine,
    continuing: CommandLine,
    unoptimised: Option<CommandLine>,
    /// Environment variables for every kind of build, such as `ASAN_OPTIONS`.
    #[serde(default)]
    pub(super) variables: BTreeMap<String, Word>,
}

impl SanitizerMode {
    pub const ALL: [Self; 3] = [Self::Halting, Self::Continuing, Self::Unoptimised];

    /// Returns the name of the separate language that builds `language` in this way.
    pub fn name_for(self, language: &str) -> String {
        match self {
            Self::Halting => format!("{language} -fsanitize"),
            Self::Continuing => format!("{language} -fsanitize-recover"),
            Self::Unoptimised => format!("{language} -O0"),
        }
    }
}

impl SanitizerFlags {
    /// Returns the arguments for this kind of build, or `None` if the language does not have it.
    pub(super) fn arguments(&self, kind: SanitizerMode) -> Option<Vec<Word>> {
        Some(match kind {
            SanitizerMode::Halting => self.halting.words().cloned().collect(),
            SanitizerMode::Continuing => {
                self.halting.words().chain(self.continuing.words()).cloned().collect()
            }
            SanitizerMode::Unoptimised => self.unoptimised.as_ref()?.words().cloned().collect(),
        })
    }
}
