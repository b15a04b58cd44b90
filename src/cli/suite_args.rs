//! The flags that name the suite to grade on, and the functions that open a suite for a command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::exit::CommandError;
use super::messages::UsageError;
use crate::package::read_package;
use crate::problem::{Limits, TrustedAnswers};
use crate::snake::Snake;
use crate::suite::Suite;

#[derive(clap::Args)]
pub struct SuiteArgs {
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[arg(long, requires = "cases")]
    trust_answers: bool,
}

impl SuiteArgs {
    /// Opens the suite to grade on. Fails if it has no valid case, or is a package that baem cannot
    /// judge the way its online judge would.
    pub fn open(&self, limits: Option<Limits>, console: &Console) -> Result<Suite, CommandError> {
        let suite = match self.cases.as_deref() {
            // Passing explicit limits stops `Suite::open` from reading a manifest.
            Some(path) if self.trust_answers => Suite::open(
                path,
                Arc::new(TrustedAnswers),
                Some(Limits::BOJ),
                read_package,
                console,
            )?,
            path => read_suite(path, limits, console)?,
        };
        require_cases(require_supported(suite)?, console)
    }
}

/// Opens the suite at `path`, or else the built-in one, for a command that only reads its cases.
pub fn open_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    require_cases(read_suite(path, limits, console)?, console)
}

/// Like `open_suite`, but fails for a package that uses a judge feature baem does not support,
/// because the feature would be lost.
pub fn open_supported_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    require_cases(require_supported(read_suite(path, limits, console)?)?, console)
}

fn read_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    Ok(match path {
        Some(path) => Suite::open(path, Arc::new(Snake), limits, read_package, console)?,
        None => Suite::built_in(Arc::new(Snake), limits)?,
    })
}

/// Fails if the suite is a package with a feature that baem does not support.
fn require_supported(suite: Suite) -> Result<Suite, CommandError> {
    match suite.refusal {
        Some(refusal) => Err(refusal.into()),
        None => Ok(suite),
    }
}

/// Prints the suite's warnings and errors. Fails if the suite, or any subtask worth points, has no
/// valid case.
fn require_cases(suite: Suite, console: &Console) -> Result<Suite, CommandError> {
    console.warn_of_all(&suite.warnings);
    for error in &suite.errors {
        console.error(error);
    }

    if suite.cases.is_empty() {
        return Err(UsageError::NoValidCase.into());
    }
    suite.subtasks.check_cases().map_err(|error| CommandError::Other(error.into()))?;
    Ok(suite)
}
