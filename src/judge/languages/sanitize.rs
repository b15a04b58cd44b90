//! Builds with sanitizers, which detect undefined behaviour at run time.
//!
//! Each kind of sanitizer build is registered as a separate language, such as `c -fsanitize`. No
//! file extension maps to such a language, so it is used only when it is asked for by name.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::template::{CommandLine, Word};

/// The two ways in which a program is built with sanitizers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sanitized {
    /// The program stops at its first undefined behaviour, and reports it.
    Halting,
    /// The program continues after undefined behaviour. The memory around its arrays has different
    /// contents than in a normal build.
    Continuing,
}

/// Sanitizer arguments to add to `build`. A `Continuing` build gets `halting` followed by
/// `continuing`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SanitizerFlags {
    halting: CommandLine,
    continuing: CommandLine,
    /// Environment variables for both kinds of build, such as `ASAN_OPTIONS`.
    #[serde(default)]
    pub(super) variables: BTreeMap<String, Word>,
}

impl Sanitized {
    pub const BOTH: [Self; 2] = [Self::Halting, Self::Continuing];

    /// Returns the name of the separate language that builds `language` in this way.
    pub fn name_for(self, language: &str) -> String {
        match self {
            Self::Halting => format!("{language} -fsanitize"),
            Self::Continuing => format!("{language} -fsanitize-recover"),
        }
    }
}

impl SanitizerFlags {
    pub(super) fn arguments(&self, kind: Sanitized) -> impl Iterator<Item = &Word> {
        let continuing_flags =
            self.continuing.words().filter(move |_| kind == Sanitized::Continuing);
        self.halting.words().chain(continuing_flags)
    }
}
