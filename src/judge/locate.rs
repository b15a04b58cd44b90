//! Finding the real path of an installed compiler or runtime, and the libraries that it loads.
//!
//! The program on `PATH` may be only a *shim*: a small wrapper that a version manager such as pyenv
//! or rustup installs, and that forwards to the real program.

use std::env::{current_exe, temp_dir};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::ToolchainError;
use super::languages::{Language, Tool};
use super::sandbox::interpreter_of;
use super::system::{Access, Exit, Launch, Role, run_unconfined};
use super::{ByteSize, RunError, SolverLimits};
use crate::progress::Progress;

/// The limits for running an installed program to ask for its path, version or libraries. They are
/// generous because a shim may have to start a runtime, but they prevent a hung shim from stalling
/// the job.
const QUERY_LIMITS: SolverLimits =
    SolverLimits::new(Duration::from_secs(60), ByteSize::mib(1024), ByteSize::mib(1));

/// An installed program that a language needs.
pub struct FoundTool {
    pub name: String,
    pub path: PathBuf,
    /// Whether the program on `PATH` is a shim that forwards to `path`.
    pub is_behind_shim: bool,
    /// The language file's settings for locating the program and getting its version.
    tool: Tool,
}

/// Returns the absolute path of a program, looked up as a shell would.
pub fn find_program(name: impl AsRef<Path>) -> Option<PathBuf> {
    std::path::absolute(which::which(name.as_ref()).ok()?).ok()
}

/// Finds a program on `PATH`, or relative to baem's own folder if `name` is a path.
fn find_alternative(name: &str) -> Option<PathBuf> {
    if !name.contains('/') {
        return find_program(name);
    }
    // Resolve symbolic links, since pipx and uv put only a link to baem on the `PATH`.
    let baem = dunce::canonicalize(current_exe().ok()?).ok()?;
    find_program(baem.with_file_name(name))
}

impl FoundTool {
    /// Finds the program `name`. If it is missing or does not start, tries each of
    /// `tool.alternatives` in turn.
    pub fn locate(
        name: &str,
        tool: Tool,
        language: &Language,
        progress: &dyn Progress,
    ) -> Result<Self, RunError> {
        let program = name.to_owned();
        let install = language.install.clone();
        let alternative_paths =
            tool.alternatives.iter().map(|alternative| find_alternative(alternative));

        let mut is_present = false;
        for candidate in [find_program(name)].into_iter().chain(alternative_paths).flatten() {
            if let Some(found) = Self::resolve_shim(name, candidate, &tool, progress)? {
                return Ok(found);
            }
            is_present = true;
        }

        Err(if is_present {
            ToolchainError::DoesNotStart { program, install }.into()
        } else {
            ToolchainError::NotFound { program, install }.into()
        })
    }

    /// Runs the program at `on_path` to ask for its real path, since a shim is slow and cannot work
    /// in the sandbox. Returns `None` if the program does not start.
    fn resolve_shim(
        name: &str,
        on_path: PathBuf,
        tool: &Tool,
        progress: &dyn Progress,
    ) -> Result<Option<Self>, RunError> {
        let mut path = on_path.clone();
        // `tool.locate` has the arguments that make the program print its path. If `tool.after` is
        // set, as for Java, the path is printed after that label, among other output. For such a
        // tool the query is skipped if the program is clearly not a shim.
        if let Some(arguments) = &tool.locate
            && !(tool.after.is_some() && is_real_installation(&on_path))
        {
            let Some(QueryOutput { stdout, stderr }) = query(&on_path, arguments, progress)? else {
                return Ok(None);
            };
            let printed = match &tool.after {
                Some(label) => stdout
                    .lines()
                    .chain(stderr.lines())
                    .find_map(|line| Some(line.split_once(label)?.1)),
                None => Some(stdout.as_str()),
            };
            // Also try the parent folder, since JDK 8 reports its `jre` subfolder as its home.
            let folders = Path::new(printed.unwrap_or_default().trim()).ancestors().take(2);
            let program_in_folder = |folder: &Path| match &tool.within {
                Some(relative_path) => folder.join(relative_path),
                None => folder.to_owned(),
            };
            path = folders
                .map(program_in_folder)
                .filter(|candidate| candidate.is_absolute())
                .find_map(find_program)
                .unwrap_or(path);
        }

        let name = name.to_owned();
        let is_behind_shim = path.canonicalize().ok() != on_path.canonicalize().ok();
        Ok(Some(Self { name, path, is_behind_shim, tool: tool.clone() }))
    }

    /// Returns the first line that the program prints about its version.
    pub fn version(&self, progress: &dyn Progress) -> Option<String> {
        let default_arguments = ["--version".to_owned()];
        let arguments = self.tool.version.as_deref().unwrap_or(&default_arguments);
        let output = query(&self.path, arguments, progress).ok()??;
        let printed = output.stdout + &output.stderr;
        printed.lines().next().map(str::to_owned)
    }

    /// Runs `ldd` on the program, to list its shared libraries. Returns `None` if that fails, or if
    /// the program is under `/usr`, whose libraries the sandbox already allows.
    fn query_ldd(&self, progress: &dyn Progress) -> Option<QueryOutput> {
        let real = self.path.canonicalize().ok().filter(|path| !path.starts_with("/usr"))?;
        let ldd = find_program("ldd")?;
        query(&ldd, &[real.to_str()?.to_owned()], progress).ok()?
    }

    /// Returns the shared libraries of a program that is installed outside `/usr`. These libraries
    /// can be in any folder, and the sandbox must let the program read them.
    pub fn libraries(&self, progress: &dyn Progress) -> Vec<PathBuf> {
        let ldd_output = self.query_ldd(progress);
        let lines = ldd_output.iter().flat_map(|output| output.stdout.lines());
        // A line looks like `libm.so.6 => /lib/libm.so.6 (0x7f12...)`. The part up to `=>` may be
        // missing.
        let paths = lines.filter_map(|line| line.rsplit(" => ").next()?.rsplit_once(" (0x"));
        paths
            .map(|(path, _)| PathBuf::from(path.trim()))
            .filter(|path| path.is_absolute())
            .collect()
    }
}

/// Tells whether the program is a real binary and not a shim. It must not be a script or a link to
/// a file with another name, and there must be a `lib` folder next to the folder that contains it.
fn is_real_installation(program: &Path) -> bool {
    program.canonicalize().is_ok_and(|real| {
        real.file_name() == program.file_name()
            && interpreter_of(&real).is_none()
            && real.with_file_name("../lib").is_dir()
    })
}

struct QueryOutput {
    stdout: String,
    stderr: String,
}

/// Runs an installed program and returns its output, or `None` if the program fails.
///
/// The working folder is the root of the file system. The current folder may be untrusted, and a
/// `rust-toolchain.toml` in it could make rustup's shim execute any program.
fn query(
    program: &Path,
    arguments: &[String],
    progress: &dyn Progress,
) -> Result<Option<QueryOutput>, RunError> {
    let words = arguments.iter().map(Into::into);
    let launch = Launch {
        command: [program.into()].into_iter().chain(words).collect(),
        folder: program.ancestors().last().unwrap_or(program).into(),
        temporary: temp_dir().into(),
        variables: Vec::new(),
        limits: QUERY_LIMITS,
        stack: None,
        role: Role::Command,
        access: Access::default(),
    };

    let Ok(finished) = run_unconfined(&launch, &|| progress.is_interrupted()) else {
        return Ok(None);
    };
    let finished = finished.ok_or(RunError::Interrupted)?;
    let stdout = String::from_utf8_lossy(&finished.stdout).into_owned();
    Ok((finished.exit == Exit::Code(0)).then_some(QueryOutput { stdout, stderr: finished.stderr }))
}
