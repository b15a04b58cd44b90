//! The builds of a language with sanitizers. Each is a language of its own, which no extension
//! selects.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::template::{CommandLine, Word};

/// The two ways in which a program is built with sanitizers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sanitized {
    /// The program stops at its first undefined behaviour, and reports it.
    Halting,
    /// The program goes on past it, with other contents in the memory around its arrays.
    Continuing,
}

/// Arguments to add to `build`. Those of `continuing` come after those of `halting`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SanitizerFlags {
    halting: CommandLine,
    continuing: CommandLine,
    #[serde(default)]
    pub(super) variables: BTreeMap<String, Word>,
}

impl Sanitized {
    pub const BOTH: [Self; 2] = [Self::Halting, Self::Continuing];

    /// Returns the name under which the table holds this variant of `language`.
    pub fn name_for(self, language: &str) -> String {
        match self {
            Self::Halting => format!("{language} -fsanitize"),
            Self::Continuing => format!("{language} -fsanitize-recover"),
        }
    }
}

impl SanitizerFlags {
    pub(super) fn arguments(&self, kind: Sanitized) -> impl Iterator<Item = &Word> {
        let further = self.continuing.words().filter(move |_| kind == Sanitized::Continuing);
        self.halting.words().chain(further)
    }
}
