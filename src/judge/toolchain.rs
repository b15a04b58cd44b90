//! A language's installed compiler and runtime, and their command lines.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::error::ToolchainError;
use super::languages::{CommandLine, Language, Languages, Values};
use super::locate::{FoundTool, find_program};
use super::scratch::Scratch;
use super::system::Access;
use super::{Fingerprint, RunError};
use crate::lock::locked;
use crate::progress::Progress;

/// The installed programs of one language, and what a job has learnt about them.
pub struct Toolchain {
    pub language: Arc<Language>,
    pub tools: Vec<FoundTool>,
    /// A hash that changes when one of the installed programs or the sandbox changes, so that stale
    /// builds and results are not reused.
    pub fingerprint: Fingerprint,
    /// The paths that these programs may read in the sandbox.
    pub access: Access,
    /// A folder that all builds in this language can write to. Solvers cannot write to it.
    pub shared: Scratch,
    /// The outcome of building and running an empty program, once that has been tried.
    pub probe_result: OnceLock<Result<(), ToolchainError>>,
    /// Whether the compiler can link with `-static`. This is checked only after a build failure
    /// that `-static` may have caused.
    pub links_statically: OnceLock<bool>,
    /// The name of a linker to use instead of the slower default. It is `None` if no such linker is
    /// installed, or once that linker has failed.
    pub linker: Mutex<Option<String>>,
}

/// Locates each program that `language` needs.
pub fn find_tools(
    language: &Language,
    languages: &Languages,
    progress: &dyn Progress,
) -> Result<Vec<FoundTool>, RunError> {
    let mut tools = Vec::<FoundTool>::new();
    for name in language.programs() {
        if tools.iter().all(|found| found.name != name) {
            tools.push(FoundTool::locate(name, languages.tool(name), language, progress)?);
        }
    }
    Ok(tools)
}

/// Returns the first installed linker of those that the language lists as faster than the default.
pub fn find_linker(language: &Language) -> Option<String> {
    let mut linkers = language.linkers.iter().cloned();
    linkers.find(|name| find_program(format!("ld.{name}")).is_some())
}

impl Toolchain {
    /// Returns the compiler flag that selects the faster linker, if one is in use.
    pub fn linker_flag(&self) -> Option<OsString> {
        locked(&self.linker).as_ref().map(|name| format!("-fuse-ld={name}").into())
    }

    /// Goes back to the default linker for the rest of the job.
    pub fn drop_linker(&self) {
        *locked(&self.linker) = None;
    }

    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.tools.iter().map(|found| found.path.as_path())
    }

    /// Fills in a command template, and replaces the program's name with its real path.
    pub fn command(&self, line: &CommandLine, values: &Values) -> Vec<OsString> {
        let mut words: Vec<_> = line.words().map(|word| word.filled(values)).collect();
        if let Some(found) = self.tools.iter().find(|found| words[0] == *found.name) {
            words[0] = found.path.clone().into();
        }
        words
    }

    /// Returns the environment variables that the language's commands get.
    pub fn variables(&self, values: &Values) -> Vec<(OsString, OsString)> {
        let search_path = self.search_path().map(|path| ("PATH".into(), path));
        let configured =
            self.language.variables.iter().map(|(name, word)| (name.into(), word.filled(values)));
        search_path.into_iter().chain(configured).collect()
    }

    /// Returns a `PATH` on which the real programs come before their shims, or `None` if no program
    /// has a shim.
    ///
    /// A shim is a wrapper that a version manager such as pyenv installs, and it cannot work in the
    /// sandbox. Some compilers are scripts that call another program by name, and would otherwise
    /// find that program's shim.
    fn search_path(&self) -> Option<OsString> {
        let shimmed_tools = self.tools.iter().filter(|tool| tool.is_behind_shim);
        let mut folders: Vec<PathBuf> =
            shimmed_tools.filter_map(|tool| Some(tool.path.parent()?.into())).collect();
        if folders.is_empty() {
            return None;
        }
        folders.extend(env::split_paths(&env::var_os("PATH")?));
        env::join_paths(folders).ok()
    }
}
