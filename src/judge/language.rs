//! The table of languages, read from `languages.toml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

use super::limits::Allowance;
use crate::files::walk::has_ending;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("the built-in language table is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    language: Vec<Language>,
    not_run: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    endings: Vec<String>,
    pub tools: Vec<Tool>,
    /// What to tell a user to install.
    pub install: String,
    /// The name of the solver's copy in the build folder.
    pub source: String,
    #[serde(default)]
    pub dialect: Dialect,
    pub build: String,
    pub run: String,
    pub probe: String,
    #[serde(default)]
    pub time: Allowance,
    #[serde(default)]
    pub memory: Allowance,
    /// What the runtime prints when it is refused memory.
    pub out_of_memory: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub name: String,
    /// Arguments that make the tool print where it really is.
    pub locate: Option<Vec<String>>,
    /// The tool's path within what `locate` prints, if that is a folder.
    pub within: Option<String>,
}

/// Sources that need more than a plain copy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Plain,
    /// The classes decide the name of the file and what to run.
    Java,
    /// A comment may declare the encoding.
    Python,
}

impl Language {
    pub fn all() -> &'static [Self] {
        &TABLE.language
    }

    pub fn of(file: &Path) -> Option<&'static Self> {
        let mut languages = Self::all().iter();
        languages.find(|language| {
            language
                .endings
                .iter()
                .any(|ending| has_ending(file, ending))
        })
    }

    /// The name of the language, for a source that the table has no commands for.
    pub fn not_run(file: &Path) -> Option<&'static str> {
        let mut names = TABLE.not_run.iter();
        names
            .find(|(ending, _)| has_ending(file, ending))
            .map(|(_, name)| name.as_str())
    }
}
