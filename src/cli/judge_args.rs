//! The flags of every command that runs solvers: languages, limits, the sandbox and the cache.
//!
//! An *allowance* is the extra time and memory that a slow language gets. A *package* is a suite in
//! the format of an online judge. BOJ is Baekjoon Online Judge, where Snake comes from.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use etcetera::{BaseStrategy, choose_base_strategy};

use super::consent::{self, Programs};
use super::console::Console;
use super::exit::CommandError;
use super::messages::{UsageError, Warning};
use crate::files::{AtPath, FileError};
use crate::judge::{
    ByteSize, Cache, Comparer, InputFile, Languages, Mode, OutputComparison, ProgramBuilder,
    RunSettings, Sandbox, SandboxState, SolverLimits, is_portable, parse_duration, stack_limit,
};
use crate::problem::Problem;
use crate::suite::{Judging, Suite};
use crate::text::ToMessage;

const CACHE_FOLDER_VARIABLE: &str = "BAEM_CACHE_DIR";
const CACHE_SIZE_VARIABLE: &str = "BAEM_CACHE_SIZE";
const DEFAULT_CACHE_SIZE: ByteSize = ByteSize::mib(1024);
// These are the headings under which the help lists the flags.
const LIMITS_HEADING: &str = "limits";
const LANGUAGES_HEADING: &str = "languages";

/// The flags of a command that runs no solver, but may build a problem's own programs.
#[derive(clap::Args)]
pub struct ProgramArgs {
    #[arg(long, value_name = "FILE", help_heading = LANGUAGES_HEADING)]
    languages: Option<PathBuf>,
    #[arg(long, value_name = "PATH", help_heading = LANGUAGES_HEADING)]
    allow_read: Vec<PathBuf>,
    #[arg(long, help_heading = LANGUAGES_HEADING)]
    no_sandbox: bool,
}

impl ProgramArgs {
    pub fn judge_args(&self) -> JudgeArgs {
        JudgeArgs {
            languages: self.languages.clone(),
            allow_read: self.allow_read.clone(),
            no_sandbox: self.no_sandbox,
            ..JudgeArgs::default()
        }
    }
}

#[derive(clap::Args, Default)]
pub struct JudgeArgs {
    #[arg(long, value_name = "TIME", help_heading = LIMITS_HEADING)]
    #[arg(value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "SIZE", help_heading = LIMITS_HEADING)]
    memory_limit: Option<ByteSize>,
    #[arg(long, value_name = "SIZE", help_heading = LIMITS_HEADING)]
    output_limit: Option<ByteSize>,
    #[arg(long, help_heading = LIMITS_HEADING)]
    no_allowance: bool,
    #[arg(long, help_heading = LANGUAGES_HEADING)]
    pypy: bool,
    #[arg(long, value_name = "FILE", help_heading = LANGUAGES_HEADING)]
    languages: Option<PathBuf>,
    #[arg(long = "input-file", value_name = "NAME", help_heading = LANGUAGES_HEADING)]
    input_files: Vec<InputFile>,
    #[arg(long, value_name = "PATH", help_heading = LANGUAGES_HEADING)]
    allow_read: Vec<PathBuf>,
    #[arg(long, help_heading = LANGUAGES_HEADING)]
    no_sandbox: bool,
    #[arg(long, help_heading = LANGUAGES_HEADING)]
    fresh: bool,
    #[arg(long, help_heading = LANGUAGES_HEADING)]
    no_cache: bool,
}

impl JudgeArgs {
    /// Builds the run settings from the flags. Limits that are not given default to BOJ's.
    pub fn settings(&self, console: &Console) -> Result<RunSettings, CommandError> {
        let mut languages = Languages::load(self.languages_file().as_deref())?;
        if self.pypy {
            languages.prefer_pypy();
        }
        // Fail early if an `--allow-read` path does not exist.
        for path in &self.allow_read {
            path.metadata().at(path)?;
        }
        Ok(RunSettings {
            languages,
            limits: self.limits(Judging::default()),
            comparison: Comparer::default(),
            problem: None,
            use_allowance: !self.no_allowance,
            input_files: self.input_files.clone(),
            sandbox: if self.no_sandbox { Sandbox::Off } else { Sandbox::detect() },
            mode: if self.fresh || is_portable() { Mode::Fresh } else { Mode::Warm },
            allow_read: self.allow_read.clone(),
            cache: if self.no_cache { None } else { open_cache(console)? },
        })
    }

    /// Returns a builder for a problem's own programs, with these languages, sandbox and cache.
    pub fn program_builder(&self, console: &Console) -> Result<ProgramBuilder, CommandError> {
        let settings = self.settings(console)?;
        console.defer_interrupts();
        Ok(ProgramBuilder::new(settings, Box::new(console.interrupts()))?)
    }

    /// Sets the output comparison, the problem's identity and the limits in `settings`, for a job
    /// that has no suite.
    pub fn apply_problem(&self, settings: &mut RunSettings, problem: &dyn Problem) {
        settings.comparison = problem.comparison(Comparer::Text(OutputComparison::Words));
        settings.problem = problem.identity().cloned();
        settings.limits =
            self.limits(Judging { output: default_output_limit(problem), ..Judging::default() });
    }

    /// Copies a suite's problem, its comparison and the limits of its package into `settings`.
    /// Limits given on the command line take precedence.
    pub fn apply_suite(&self, settings: &mut RunSettings, suite: &Suite) {
        let mut judging = suite.judging;
        judging.output = judging.output.or(default_output_limit(&*suite.problem));
        // The default output limit suits Snake's short answers. Raise it if the suite has long
        // answers, or a correct solver could exceed it.
        let twice_longest_answer = ByteSize::bytes(2 * suite.longest_answer() as u64);
        if judging.output.is_none() && twice_longest_answer > SolverLimits::BOJ.output {
            judging.output = Some(twice_longest_answer.max(Judging::AMPLE_OUTPUT));
        }

        settings.limits = self.limits(judging);
        settings.comparison = suite.comparer.clone();
        settings.problem = suite.problem.identity().cloned();
        if judging.has_no_language_allowance && self.time_limit.is_none() {
            settings.use_allowance = false;
        }
    }

    /// Returns the time limit that the user or the package states, if either does.
    pub fn stated_time_limit(&self, judging: Judging) -> Option<Duration> {
        self.time_limit.or(judging.time)
    }

    /// Whether the real time limit is unknown: the package expects its online judge to compute the
    /// limit, and the user did not pass `--time-limit`. A time-out under baem's default limit then
    /// proves nothing.
    pub fn lacks_time_limit(&self, judging: Judging) -> bool {
        judging.derives_time && self.time_limit.is_none()
    }

    /// Takes each limit from its flag, or else from the package, or else from BOJ.
    fn limits(&self, judging: Judging) -> SolverLimits {
        SolverLimits::new(
            self.stated_time_limit(judging).unwrap_or(SolverLimits::BOJ.cpu),
            self.memory_limit.or(judging.memory).unwrap_or(SolverLimits::BOJ.memory),
            self.output_limit.or(judging.output).unwrap_or(SolverLimits::BOJ.output),
        )
    }

    /// Warns of the protections that this system lacks. If the sandbox cannot guard the user's
    /// files and `programs` may be other people's, this fails unless the user agrees to run them.
    pub fn check_system(
        &self,
        settings: &RunSettings,
        programs: Programs,
        console: &Console,
    ) -> Result<(), CommandError> {
        if !self.no_sandbox && !settings.sandbox.guards_files() && programs.may_be_untrusted() {
            consent::ask(console)?;
        }
        warn_of_missing_protections(settings, console);
        Ok(())
    }

    /// Asks for consent if the sandbox cannot protect the user's files, and fails if the user
    /// declines. A package's checker may be anybody's program, so it is not trusted.
    pub fn check_system_for_package(&self, console: &Console) -> Result<(), CommandError> {
        if !self.no_sandbox && !Sandbox::detect().guards_files() {
            consent::ask(console)?;
        }
        Ok(())
    }

    /// Returns the `--languages` file, falling back to the file in the user's configuration folder.
    ///
    /// The working folder is never searched, because it may be a clone of an untrusted repository.
    pub fn languages_file(&self) -> Option<PathBuf> {
        if self.languages.is_some() {
            return self.languages.clone();
        }
        let default_file = choose_base_strategy().ok()?.config_dir().join("baem/languages.toml");
        default_file.exists().then_some(default_file)
    }
}

/// Returns a generous output limit for a user's own problem, whose answers may be of any length.
/// Returns `None` for any other problem.
fn default_output_limit(problem: &dyn Problem) -> Option<ByteSize> {
    problem.identity().map(|_| Judging::AMPLE_OUTPUT)
}

/// Opens the cache of builds. If the cache cannot be opened, prints a warning and returns None.
fn open_cache(console: &Console) -> Result<Option<Cache>, CommandError> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());

    let capacity = match variable(CACHE_SIZE_VARIABLE) {
        Some(size) => size.to_string_lossy().parse::<ByteSize>().map_err(|cause| {
            UsageError::BadVariable { variable: CACHE_SIZE_VARIABLE, cause: cause.into() }
        })?,
        None => DEFAULT_CACHE_SIZE,
    };

    let default_folder = || Some(choose_base_strategy().ok()?.cache_dir().join("baem"));
    let folder_from_env = variable(CACHE_FOLDER_VARIABLE).map(PathBuf::from);
    let Some(folder) = folder_from_env.or_else(default_folder) else {
        return Ok(None);
    };

    match Cache::open(folder, capacity) {
        Ok(cache) => Ok(Some(cache)),
        Err(error) => {
            warn_of_cache(&error, console);
            Ok(None)
        }
    }
}

/// Warns of sandbox protections and limits that this system lacks.
pub fn warn_of_missing_protections(settings: &RunSettings, console: &Console) {
    warn_of_portable_runs(console);
    if settings.sandbox.state() == SandboxState::Partial {
        console.warn(Warning::PartialSandbox(settings.sandbox.missing_protections()));
    }
    if let Some(stack) = stack_limit().filter(|&stack| stack < settings.limits.memory) {
        console.warn(Warning::SmallStack(stack));
    }
}

/// Warns that there is no sandbox if baem starts solvers with its portable launcher, as it does on
/// every system other than Linux.
pub fn warn_of_portable_runs(console: &Console) {
    if is_portable() {
        console.warn(Warning::NoSandbox(env::consts::OS));
    }
}

/// Warns of the first cache error that occurred while the job ran.
pub fn warn_of_cache_errors(settings: &RunSettings, console: &Console) {
    if let Some(error) = settings.cache.as_ref().and_then(Cache::first_error) {
        warn_of_cache(error, console);
    }
}

fn warn_of_cache(error: &FileError, console: &Console) {
    console.warn(Warning::NoCache { cause: error.to_message(), variable: CACHE_FOLDER_VARIABLE });
}
