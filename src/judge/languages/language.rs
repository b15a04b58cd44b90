//! The `Language` type: how sources of one programming language are built and run.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::sanitize::{Sanitized, SanitizerFlags};
use super::template::{CommandLine, Word};
use crate::judge::SolverLimits;
use crate::judge::limits::Allowance;

/// How the sources of one language are built and run. Its fields count in the fingerprint of the
/// settings, under the rule that `RunSettings` states.
#[derive(Debug, Clone, Serialize)]
pub struct Language {
    pub name: String,
    pub endings: Vec<String>,
    /// The advice for a user who lacks the toolchain.
    #[serde(skip)]
    pub install: Option<String>,
    /// The name of the solver's copy in the build folder.
    pub source: Word,
    pub dialect: Dialect,
    #[serde(serialize_with = "build_in_fingerprint")]
    pub build: Option<CommandLine>,
    /// Arguments to add to `build`, tried in turn while the source has an error.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retry_with: Vec<CommandLine>,
    pub build_time: Duration,
    #[serde(serialize_with = "shortcut_in_fingerprint")]
    pub shortcut: Shortcut,
    pub run: CommandLine,
    #[serde(serialize_with = "host_in_fingerprint")]
    pub host: HostKind,
    /// Other programs that its commands start, such as a linker.
    pub also_calls: Vec<String>,
    pub variables: BTreeMap<String, Word>,
    /// Whether its solvers may start processes.
    pub processes: bool,
    /// A program that every working toolchain builds and runs.
    pub probe: Option<String>,
    pub time: Allowance,
    pub memory: Allowance,
    /// The texts that the runtime prints when it is refused memory, if baem does not know its
    /// report.
    pub out_of_memory: Vec<String>,
    /// Faster linkers to use if one is installed. They cannot change a result.
    #[serde(skip)]
    pub linkers: Vec<String>,
    /// The flags that add sanitizers to `build`.
    #[serde(skip)]
    pub sanitize: Option<SanitizerFlags>,
    /// This is set in the variant of a language that is built with sanitizers.
    #[serde(skip)]
    pub sanitized: Option<Sanitized>,
}

/// How much baem understands of a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Plain,
    /// Comments are written with `//` and `/* */`, as they are in `C`, `Java` and `Kotlin` too.
    Slashes,
    /// The source may be C++ under the wrong extension.
    C,
    /// The classes decide the name of the file and what to run.
    Java,
    /// The package and the location of `main` decide what to run.
    Kotlin,
    /// A comment may declare the encoding.
    Python,
}

/// A faster way to do what `build` does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortcut {
    #[default]
    None,
    PrecompiledHeader,
    LiveJavac,
    LiveKotlinc,
}

/// The host that can do warm what `run` does fresh.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HostKind {
    #[default]
    None,
    Python,
    Jvm,
    Node,
}

/// How to locate a program that a language calls, and how to get its version.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    /// Arguments that make the program print its real location.
    pub locate: Option<Vec<String>>,
    /// The text that the location follows, where `locate` prints more than that.
    pub after: Option<String>,
    /// The program's path within what `locate` prints, if that is a folder.
    pub within: Option<String>,
    /// Arguments that make it print its version, if not `--version`.
    pub version: Option<Vec<String>>,
    /// The programs to try if this one is missing or does not start. A relative path starts at
    /// baem's own folder.
    #[serde(default)]
    pub alternatives: Vec<String>,
}

impl Language {
    /// Returns `base` with the language's extra time and memory.
    pub fn limits(&self, base: SolverLimits) -> SolverLimits {
        base.with_allowance(self.time, self.memory)
    }

    /// Returns the variant of the language that is built with sanitizers, if it has any.
    pub fn with_sanitizers(&self, kind: Sanitized) -> Option<Self> {
        let flags = self.sanitize.as_ref()?;
        let mut language = self.clone();
        let arguments = &mut language.build.as_mut()?.arguments;

        // The sanitizers replace functions of the C library when the program is loaded.
        arguments.retain(|word| word.as_str() != "-static");
        arguments.extend(flags.arguments(kind).cloned());
        language.variables.extend(flags.variables.clone());
        Some(Self {
            name: kind.name_for(&self.name),
            install: None,
            shortcut: Shortcut::None,
            linkers: Vec::new(),
            sanitize: None,
            sanitized: Some(kind),
            ..language
        })
    }

    /// Returns the installed programs that the language needs. The compiler comes first.
    pub fn programs(&self) -> impl Iterator<Item = &str> {
        let first_words = self.build.iter().chain([&self.run]).map(|command| &command.program);
        let installed = first_words.filter(|word| !word.has_placeholders());
        installed.map(Word::as_str).chain(self.also_calls.iter().map(String::as_str))
    }
}

/// Leaves Clang's lenient flags out of the fingerprint. They only let more sources build, so a
/// stored result holds with or without them.
fn build_in_fingerprint<S: Serializer>(
    build: &Option<CommandLine>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    const FLAGS: [&str; 4] = [
        "-Wno-error=return-type",
        "-Wno-c++11-narrowing",
        "-Wno-reserved-user-defined-literal",
        "-Wno-non-pod-varargs",
    ];
    let mut build = build.clone();
    if let Some(command) = &mut build {
        command.arguments.retain(|word| !FLAGS.contains(&word.as_str()));
    }
    build.serialize(serializer)
}

/// Leaves the running `kotlinc` out of the fingerprint. It builds the same program as the plain
/// command, so a stored result holds with or without it.
fn shortcut_in_fingerprint<S: Serializer>(
    shortcut: &Shortcut,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match shortcut {
        Shortcut::LiveKotlinc => Shortcut::None.serialize(serializer),
        other => other.serialize(serializer),
    }
}

/// Leaves the host for Node.js out of the fingerprint. Each result records whether it was warm, so
/// a stored one holds with or without the host.
fn host_in_fingerprint<S: Serializer>(host: &HostKind, serializer: S) -> Result<S::Ok, S::Error> {
    match host {
        HostKind::Node => HostKind::None.serialize(serializer),
        other => other.serialize(serializer),
    }
}
