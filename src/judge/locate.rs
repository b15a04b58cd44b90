//! Finding where an installed program really is, behind a version manager's shim, and which
//! libraries it loads.

use std::env::{current_exe, temp_dir};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::ToolchainError;
use super::languages::{Language, Tool};
use super::sandbox::interpreter_of;
use super::system::{Access, Exit, Launch, Role, run_plainly};
use super::{ByteSize, RunError, SolverLimits};
use crate::progress::Progress;

/// A shim may have to start a runtime, but one that hangs must not stall the job.
const QUESTION_LIMITS: SolverLimits =
    SolverLimits::new(Duration::from_secs(60), ByteSize::mib(1024), ByteSize::mib(1));

pub struct FoundTool {
    pub name: String,
    pub path: PathBuf,
    /// Whether the program of that name on `PATH` only leads to this one.
    pub is_behind_shim: bool,
    tool: Tool,
}

/// The absolute path of a program, looked up as a shell would.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

fn find_alternative(name: &str) -> Option<PathBuf> {
    if !name.contains('/') {
        return find_program(name);
    }
    // pipx and uv put only a link to baem on the `PATH`.
    let baem = dunce::canonicalize(current_exe().ok()?).ok()?;
    find_program(baem.with_file_name(name))
}

impl FoundTool {
    /// The first of the program and its alternatives that starts.
    pub fn locate(
        name: &str,
        tool: Tool,
        language: &Language,
        progress: &dyn Progress,
    ) -> Result<Self, RunError> {
        let (program, install) = (name.to_owned(), language.install.clone());
        let others = tool.alternatives.iter().map(|it| find_alternative(it));
        let mut is_present = false;
        for candidate in [find_program(name)].into_iter().chain(others).flatten() {
            if let Some(found) = Self::behind(name, candidate, &tool, progress)? {
                return Ok(found);
            }
            is_present = true;
        }
        Err(match is_present {
            true => ToolchainError::DoesNotStart { program, install }.into(),
            false => ToolchainError::NotFound { program, install }.into(),
        })
    }

    /// Asks once for the real path, since a shim is slow, and cannot work in the sandbox. None if it
    /// does not start.
    fn behind(
        name: &str,
        on_path: PathBuf,
        tool: &Tool,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, RunError> {
        let mut path = on_path.clone();
        if let Some(arguments) = &tool.locate
            && !(tool.after.is_some() && is_installed_at(&on_path))
        {
            let Some([stdout, stderr]) = ask(&on_path, arguments, progress)? else {
                return Ok(None);
            };
            let printed = match &tool.after {
                Some(label) => (stdout.lines().chain(stderr.lines()))
                    .find_map(|it| Some(it.split_once(label)?.1)),
                None => Some(stdout.as_str()),
            };
            // The home of JDK 8 is the `jre` within it.
            let folders = Path::new(printed.unwrap_or_default().trim()).ancestors().take(2);
            let places =
                folders.map(|it| tool.within.iter().fold(it.to_owned(), |it, part| it.join(part)));
            path = places.filter(|it| it.is_absolute()).find_map(find_program).unwrap_or(path);
        }
        let (name, is_behind_shim) =
            (name.to_owned(), path.canonicalize().ok() != on_path.canonicalize().ok());
        Ok(Some(Self { name, path, is_behind_shim, tool: tool.clone() }))
    }

    /// The first line that it prints about itself.
    pub fn version(&self, progress: &dyn Progress) -> Option<String> {
        let usual = ["--version".to_owned()];
        let arguments = self.tool.version.as_deref().unwrap_or(&usual);
        let answer = ask(&self.path, arguments, progress).ok()??;
        Some(answer.concat().lines().next()?.to_owned())
    }

    /// The shared libraries of a program outside the system's folders, which may lie anywhere.
    pub fn libraries(&self, progress: &dyn Progress) -> Vec<PathBuf> {
        let real = self.path.canonicalize().ok().filter(|it| !it.starts_with("/usr"));
        let listed = real
            .zip(find_program("ldd"))
            .and_then(|(real, ldd)| ask(&ldd, &[real.to_str()?.to_owned()], progress).ok()?);
        let lines = listed.iter().flat_map(|[stdout, _]| stdout.lines());
        let paths = lines.filter_map(|line| line.rsplit(" => ").next()?.rsplit_once(" (0x"));
        (paths.map(|(path, _)| PathBuf::from(path.trim()))).filter(|it| it.is_absolute()).collect()
    }
}

/// Whether the program is no script, and lies under its own name in the `bin` of an installation.
fn is_installed_at(program: &Path) -> bool {
    program.canonicalize().is_ok_and(|real| {
        real.file_name() == program.file_name()
            && interpreter_of(&real).is_none()
            && real.with_file_name("../lib").is_dir()
    })
}

/// The stdout and the stderr of a program that succeeds. It runs outside the working folder, where
/// a clone's `rust-toolchain.toml` could name any program to be run.
fn ask(
    program: &Path,
    arguments: &[String],
    progress: &dyn Progress,
) -> Result<Option<[String; 2]>, RunError> {
    let words = arguments.iter().map(Into::into);
    let launch = Launch {
        command: [program.into()].into_iter().chain(words).collect(),
        folder: program.ancestors().last().unwrap_or(program).into(),
        temporary: temp_dir().into(),
        variables: Vec::new(),
        limits: QUESTION_LIMITS,
        stack: None,
        role: Role::Command,
        access: Access::default(),
    };
    let Ok(finished) = run_plainly(&launch, &|| progress.is_interrupted()) else {
        return Ok(None);
    };
    let finished = finished.ok_or(RunError::Interrupted)?;
    let stdout = String::from_utf8_lossy(&finished.stdout).into_owned();
    Ok((finished.exit == Exit::Code(0)).then_some([stdout, finished.stderr]))
}
