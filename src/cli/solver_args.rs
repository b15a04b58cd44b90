//! The arguments that select solvers and a shard, shared by `grade` and `stress`.

use std::path::PathBuf;

use globset::Glob;

use super::console::Console;
use super::exit::CommandError;
use super::messages::{Remark, UsageError};
use crate::job::{Assigned, Shard};
use crate::judge::Languages;
use crate::submissions::{Selection, Submission};
use crate::text::first_few;

#[derive(clap::Args)]
pub struct SolverArgs {
    /// A source, an executable, or a folder or a zip to search for sources
    #[arg(value_name = "SOLVER", required_unless_present = "commands")]
    pub paths: Vec<PathBuf>,

    /// Also run this command line; it is split as a shell would, and run without one
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,

    /// In folders, take only sources whose name, folder or path matches, as in '*3190*'
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,

    /// In folders, skip sources whose name, folder or path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,

    /// Do only the I-th of N equal parts of the work; `baem merge` joins their reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl SolverArgs {
    /// The part of `all` that is assigned to this shard.
    pub fn assign<'a>(&self, all: &'a [Submission], cases: u64) -> Vec<Assigned<'a, Submission>> {
        self.shard.unwrap_or(Shard::ONLY).assign(all, cases)
    }

    pub fn find(
        &self,
        languages: &Languages,
        console: &Console,
    ) -> Result<Vec<Submission>, CommandError> {
        find(&self.selection(languages), console)
    }

    pub fn selection<'a>(&'a self, languages: &'a Languages) -> Selection<'a> {
        Selection {
            paths: &self.paths,
            commands: &self.commands,
            include: &self.include,
            exclude: &self.exclude,
            languages,
        }
    }
}

/// Prints an error for each solver that cannot be used.
pub fn find(selection: &Selection, console: &Console) -> Result<Vec<Submission>, CommandError> {
    let found = selection.find();
    found.errors.iter().for_each(|error| console.error(error));
    console.warn_of_all(&found.warnings);
    if !found.passed_over.is_empty() {
        console.remark(Remark::PassedOver(first_few(&found.passed_over)));
    }
    if found.submissions.is_empty() {
        return Err(UsageError::NoSolver.into());
    }
    Ok(found.submissions)
}
