//! The flags that name the suite to grade on, and opening it.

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
    pub fn open(&self, limits: Option<Limits>, console: &Console) -> Result<Suite, CommandError> {
        let suite = match self.cases.as_deref() {
            // With limits given, no manifest is read.
            Some(path) if self.trust_answers => Suite::open(
                path,
                Arc::new(TrustedAnswers),
                Some(Limits::BOJ),
                read_package,
                console,
            )?,
            path => read_suite(path, limits, console)?,
        };
        unless_empty(unless_refused(suite)?, console)
    }
}

/// Opens the suite at `path`, or else the built-in one, for a look at its cases. Prints its errors.
pub fn open_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    unless_empty(read_suite(path, limits, console)?, console)
}

/// As `open_suite`, but fails for a package whose judge does something that baem does not.
pub fn open_whole_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    unless_empty(unless_refused(read_suite(path, limits, console)?)?, console)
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

fn unless_refused(suite: Suite) -> Result<Suite, CommandError> {
    match suite.refusal {
        Some(refusal) => Err(refusal.into()),
        None => Ok(suite),
    }
}

fn unless_empty(suite: Suite, console: &Console) -> Result<Suite, CommandError> {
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
