//! The flags that name the suite to grade on, and opening it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::CommandError;
use super::messages::UsageError;
use crate::game::Limits;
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
        match self.cases.as_deref() {
            Some(path) if self.trust_answers => {
                unless_empty(Suite::open_trusted(path, console)?, console)
            }
            path => open_suite(path, limits, console),
        }
    }
}

/// The suite at `path`, else the built-in one. Prints its errors.
pub fn open_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, CommandError> {
    let suite = match path {
        Some(path) => Suite::open(path, limits, console)?,
        None => Suite::built_in(limits)?,
    };
    unless_empty(suite, console)
}

fn unless_empty(suite: Suite, console: &Console) -> Result<Suite, CommandError> {
    console.warn_of_all(&suite.warnings);
    suite.errors.iter().for_each(|error| console.error(error));
    if suite.cases.is_empty() {
        return Err(UsageError::NoValidCase.into());
    }
    suite.subtasks.check_cases().map_err(|error| CommandError::Other(error.into()))?;
    Ok(suite)
}
