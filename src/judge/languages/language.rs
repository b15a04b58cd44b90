//! The `Language` type: how sources of one programming language are built and run.
//!
//! The *settings fingerprint* is a hash of all settings that can affect a result. baem reuses a
//! stored result only if the fingerprint is unchanged.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::sanitize::{SanitizerFlags, SanitizerMode};
use super::template::{CommandLine, Word};
use crate::judge::SolverLimits;
use crate::judge::limits::Allowance;

/// How the sources of one language are built and run. The serialized fields are part of the
/// settings fingerprint; see `RunSettings` before adding a field.
#[derive(Debug, Clone, Serialize)]
pub struct Language {
    pub name: String,
    /// The file extensions, in lower case and without the dot.
    pub endings: Vec<String>,
    /// Installation advice, shown if the toolchain is missing.
    #[serde(skip)]
    pub install: Option<String>,
    /// The file name under which the solver's source is copied into the build folder.
    pub source: Word,
    pub dialect: Dialect,
    #[serde(serialize_with = "build_in_fingerprint")]
    pub build: Option<CommandLine>,
    /// Sets of extra arguments for `build`. After a compile error, each is tried in turn until one
    /// works.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub retry_with: Vec<CommandLine>,
    /// The CPU time limit for `build`.
    pub build_time: Duration,
    #[serde(serialize_with = "shortcut_in_fingerprint")]
    pub shortcut: Shortcut,
    pub run: CommandLine,
    #[serde(serialize_with = "host_in_fingerprint")]
    pub host: HostKind,
    /// Other programs that `build` or `run` start, such as a linker.
    pub also_calls: Vec<String>,
    /// Environment variables for both `build` and `run`.
    pub variables: BTreeMap<String, Word>,
    /// Whether solvers in this language may start processes.
    pub processes: bool,
    /// The source of a minimal program, used to check that the toolchain works.
    pub probe: Option<String>,
    /// How much the time limit is raised for this language.
    pub time: Allowance,
    /// How much the memory limit is raised for this language.
    pub memory: Allowance,
    /// Strings in stderr that mean that the program ran out of memory. They are needed for runtimes
    /// whose crash reports baem cannot parse.
    pub out_of_memory: Vec<String>,
    /// Faster linkers, of which the first that is installed is used. They are fingerprinted,
    /// because a linker decides the layout of memory, and so can change the result of a program
    /// that reads outside its arrays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub linkers: Vec<String>,
    /// The flags that add sanitizers to `build`.
    #[serde(skip)]
    pub sanitize: Option<SanitizerFlags>,
    /// The kind of sanitizer build, or `None` for a normal build.
    #[serde(skip)]
    pub sanitized: Option<SanitizerMode>,
}

/// Selects the language-specific analysis that baem applies to a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// No analysis.
    #[default]
    Plain,
    /// `//` and `/* */` comments are recognised, and nothing else is analysed. The dialects `C`,
    /// `Java` and `Kotlin` recognise these comments too.
    Slashes,
    /// C++ code that was saved with a C extension is detected.
    C,
    /// The declared classes determine the file name and the class to run.
    Java,
    /// The package and the location of `main` determine the class to run.
    Kotlin,
    /// A comment may declare the encoding.
    Python,
}

/// A faster alternative to running the `build` command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shortcut {
    #[default]
    None,
    /// Precompile the standard headers that several C++ sources include.
    PrecompiledHeader,
    /// Compile many sources with one `javac` that stays running.
    LiveJavac,
    /// Compile many sources with one `kotlinc` that stays running.
    LiveKotlinc,
}

/// Which host can run this language's solvers. A host is a runtime that stays running and runs a
/// solver on case after case, to save the start-up time.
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
    /// If `locate` prints more than the path, the text just before the path.
    pub after: Option<String>,
    /// If `locate` prints a folder, the program's path relative to that folder.
    pub within: Option<String>,
    /// Arguments that make the program print its version. The default is `--version`.
    pub version: Option<Vec<String>>,
    /// The programs to try if this one is missing or does not start. Relative paths are resolved
    /// against the folder of the baem executable.
    #[serde(default)]
    pub alternatives: Vec<String>,
}

impl Language {
    /// Returns `base` with the language's extra time and memory.
    pub fn limits(&self, base: SolverLimits) -> SolverLimits {
        base.with_allowance(self.time, self.memory)
    }

    /// Returns a copy of this language that builds with sanitizers, or `None` if the language has
    /// no sanitizer flags or no build command.
    pub fn with_sanitizers(&self, kind: SanitizerMode) -> Option<Self> {
        let flags = self.sanitize.as_ref()?;
        let mut language = self.clone();
        let arguments = &mut language.build.as_mut()?.arguments;

        // Sanitizers need dynamic linking, since they replace C library functions at load time.
        arguments.retain(|word| word.as_str() != "-static");
        arguments.extend(flags.arguments(kind)?);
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

/// Leaves the flags that relax Clang's errors out of the fingerprint. They only let more sources
/// build, so a stored result is valid with or without them.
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

/// Leaves the `LiveKotlinc` shortcut out of the fingerprint. It builds the same program as the
/// plain command, so a stored result is valid with or without it.
fn shortcut_in_fingerprint<S: Serializer>(
    shortcut: &Shortcut,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match shortcut {
        Shortcut::LiveKotlinc => Shortcut::None.serialize(serializer),
        other => other.serialize(serializer),
    }
}

/// Leaves the Node.js host out of the fingerprint. Each result records whether it came from a host,
/// so a stored result is valid with or without this setting.
fn host_in_fingerprint<S: Serializer>(host: &HostKind, serializer: S) -> Result<S::Ok, S::Error> {
    match host {
        HostKind::Node => HostKind::None.serialize(serializer),
        other => other.serialize(serializer),
    }
}
