//! The flags of every command that runs solvers: languages, limits, the sandbox and the cache.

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
    ByteSize, Cache, InputFile, Languages, Mode, OutputComparison, RunSettings, Sandbox,
    SandboxState, SolverLimits, is_portable, parse_duration, stack_limit,
};
use crate::suite::Judging;
use crate::text::ToMessage;

const CACHE_FOLDER: &str = "BAEM_CACHE_DIR";
const CACHE_SIZE: &str = "BAEM_CACHE_SIZE";
const DEFAULT_CACHE_SIZE: ByteSize = ByteSize::mib(1024);
const LIMITS: &str = "limits";
const LANGUAGES: &str = "languages";

#[derive(clap::Args)]
pub struct JudgeArgs {
    #[arg(long, value_name = "TIME", help_heading = LIMITS)]
    #[arg(value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "SIZE", help_heading = LIMITS)]
    memory_limit: Option<ByteSize>,
    #[arg(long, value_name = "SIZE", help_heading = LIMITS)]
    output_limit: Option<ByteSize>,
    #[arg(long, help_heading = LIMITS)]
    no_allowance: bool,
    #[arg(long, help_heading = LANGUAGES)]
    pypy: bool,
    #[arg(long, value_name = "FILE", help_heading = LANGUAGES)]
    languages: Option<PathBuf>,
    #[arg(long = "input-file", value_name = "NAME", help_heading = LANGUAGES)]
    input_files: Vec<InputFile>,
    #[arg(long, value_name = "PATH", help_heading = LANGUAGES)]
    allow_read: Vec<PathBuf>,
    #[arg(long, help_heading = LANGUAGES)]
    no_sandbox: bool,
    #[arg(long, help_heading = LANGUAGES)]
    fresh: bool,
    #[arg(long, help_heading = LANGUAGES)]
    no_cache: bool,
}

impl JudgeArgs {
    pub fn settings(&self, console: &Console) -> Result<RunSettings, CommandError> {
        let mut languages = Languages::load(self.languages_file().as_deref())?;
        if self.pypy {
            languages.prefer_pypy();
        }
        for path in &self.allow_read {
            path.metadata().at(path)?;
        }
        Ok(RunSettings {
            languages,
            limits: self.limits(Judging::default()),
            comparison: OutputComparison::default(),
            use_allowance: !self.no_allowance,
            input_files: self.input_files.clone(),
            sandbox: if self.no_sandbox { Sandbox::Off } else { Sandbox::detect() },
            mode: if self.fresh || is_portable() { Mode::Fresh } else { Mode::Warm },
            allow_read: self.allow_read.clone(),
            cache: if self.no_cache { None } else { open_cache(console)? },
        })
    }

    /// Makes the settings those of a package's judge, except for the limits that the user typed.
    pub fn follow_package(&self, settings: &mut RunSettings, judging: Judging) {
        settings.limits = self.limits(judging);
        settings.comparison = judging.comparison;
        if judging.is_for_all_languages && self.time_limit.is_none() {
            settings.use_allowance = false;
        }
    }

    /// Whether a time-out may be baem's doing, since nobody has said what the judge's limit is.
    pub fn lacks_time_limit(&self, judging: Judging) -> bool {
        judging.derives_time && self.time_limit.is_none()
    }

    fn limits(&self, judging: Judging) -> SolverLimits {
        SolverLimits::new(
            self.time_limit.or(judging.time).unwrap_or(SolverLimits::BOJ.cpu),
            self.memory_limit.or(judging.memory).unwrap_or(SolverLimits::BOJ.memory),
            self.output_limit.or(judging.output).unwrap_or(SolverLimits::BOJ.output),
        )
    }

    /// Warns of what this system lacks. Where it cannot keep solvers from the user's files, fails
    /// unless the user agrees to run `programs` or needs no asking.
    pub fn check_system(
        &self,
        settings: &RunSettings,
        programs: Programs,
        console: &Console,
    ) -> Result<(), CommandError> {
        if !self.no_sandbox && !settings.sandbox.guards_files() && programs.may_be_strangers() {
            consent::ask(console)?;
        }
        warn_of_system(settings, console);
        Ok(())
    }

    /// The default is never in the working folder, which may be a clone of other people's files.
    pub fn languages_file(&self) -> Option<PathBuf> {
        let usual = || Some(choose_base_strategy().ok()?.config_dir().join("baem/languages.toml"));
        (self.languages.clone()).or_else(|| usual().filter(|file| file.exists()))
    }
}

fn open_cache(console: &Console) -> Result<Option<Cache>, CommandError> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let capacity =
        set(CACHE_SIZE).map_or(Ok(DEFAULT_CACHE_SIZE), |size| size.to_string_lossy().parse());
    let capacity = capacity
        .map_err(|cause| UsageError::BadVariable { variable: CACHE_SIZE, cause: cause.into() })?;
    let usual = || Some(choose_base_strategy().ok()?.cache_dir().join("baem"));
    let folder = set(CACHE_FOLDER).map(PathBuf::from).or_else(usual);
    let opened = folder.map(|folder| Cache::open(folder, capacity)).transpose();
    Ok(opened.inspect_err(|error| warn_of_cache(error, console)).unwrap_or(None))
}

/// Warns of sandbox protections and limits that this system lacks.
pub fn warn_of_system(settings: &RunSettings, console: &Console) {
    warn_of_portable_runs(console);
    if settings.sandbox.state() == SandboxState::Partial {
        console.warn(Warning::PartialSandbox(settings.sandbox.gaps()));
    }
    if let Some(stack) = stack_limit().filter(|&stack| stack < settings.limits.memory) {
        console.warn(Warning::SmallStack(stack));
    }
}

pub fn warn_of_portable_runs(console: &Console) {
    if is_portable() {
        console.warn(Warning::NoSandbox(env::consts::OS));
    }
}

pub fn warn_of_cache_errors(settings: &RunSettings, console: &Console) {
    if let Some(error) = settings.cache.as_ref().and_then(Cache::first_error) {
        warn_of_cache(error, console);
    }
}

fn warn_of_cache(error: &FileError, console: &Console) {
    let (cause, variable) = (error.to_message(), CACHE_FOLDER);
    console.warn(Warning::NoCache { cause, variable });
}
