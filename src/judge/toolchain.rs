//! Locating a language's installed compiler and runtime, and building their command lines.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, OnceLock};

use super::Fingerprint;
use super::error::ToolchainError;
use super::languages::{CommandLine, Language, Languages, Tool, Values};
use super::scratch::Scratch;
use super::system::Access;

pub struct Toolchain {
    pub language: Arc<Language>,
    pub tools: Vec<FoundTool>,
    /// The fingerprint of the installed programs, and of the sandbox that they run in.
    pub fingerprint: Fingerprint,
    pub access: Access,
    /// The one folder that all builds of the language may write to. No solver may.
    pub shared: Scratch,
    /// The outcome of building and running an empty program, once that has been tried.
    pub probed: OnceLock<Result<(), ToolchainError>>,
}

pub struct FoundTool {
    name: String,
    pub path: PathBuf,
    tool: Tool,
}

pub fn find_tools(
    language: &Language,
    table: &Languages,
) -> Result<Vec<FoundTool>, ToolchainError> {
    let mut tools = Vec::<FoundTool>::new();
    for name in language.programs() {
        if tools.iter().all(|found| found.name != name) {
            let tool = table.tool(name);
            let (name, path) = (name.to_owned(), locate(name, &tool, language)?);
            tools.push(FoundTool { name, path, tool });
        }
    }
    Ok(tools)
}

impl Toolchain {
    pub fn programs(&self) -> impl Iterator<Item = &Path> {
        self.tools.iter().map(|found| found.path.as_path())
    }

    /// The first line that the first program prints about itself.
    pub fn version(&self) -> Option<String> {
        let first = self.tools.first()?;
        let usual = ["--version".to_owned()];
        let answer = ask(&first.path, first.tool.version.as_deref().unwrap_or(&usual))?;
        let text = [answer.stdout, answer.stderr].concat();
        Some(String::from_utf8_lossy(&text).lines().next()?.to_owned())
    }

    pub fn command(&self, line: &CommandLine, values: &Values) -> Vec<OsString> {
        let mut words: Vec<_> = line.words().map(|word| word.filled(values)).collect();
        if let Some(found) = self.tools.iter().find(|found| words[0] == *found.name) {
            words[0] = found.path.clone().into();
        }
        words
    }

    pub fn variables(&self, values: &Values) -> Vec<(OsString, OsString)> {
        let own = self.language.variables.iter();
        own.map(|(name, word)| (name.into(), word.filled(values)))
            .collect()
    }
}

/// The absolute path of a program, looked up as a shell would.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// Asks once for the real path, so that no run pays for a version manager's shim.
fn locate(name: &str, tool: &Tool, language: &Language) -> Result<PathBuf, ToolchainError> {
    let (program, install) = (name.to_owned(), language.install.clone());
    let Some(on_path) = find_program(name) else {
        return Err(ToolchainError::NotFound { program, install });
    };
    let Some(arguments) = &tool.locate else {
        return Ok(on_path);
    };
    let answer =
        ask(&on_path, arguments).ok_or(ToolchainError::DoesNotStart { program, install })?;
    let mut real = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim());
    real.extend(&tool.within);
    Ok(if real.is_file() { real } else { on_path })
}

/// Runs outside the working folder, where a clone's `rust-toolchain.toml` could name any program to
/// be run.
fn ask(program: &Path, arguments: &[String]) -> Option<Output> {
    let answer = Command::new(program)
        .args(arguments)
        .current_dir(program.ancestors().last()?)
        .stdin(Stdio::null())
        .output();
    answer.ok().filter(|answer| answer.status.success())
}
