//! The arguments that select solvers and a shard, shared by `grade` and `stress`.
//!
//! A *shard* is one part of a job that is split across machines with `--shard`.

use std::path::PathBuf;

use globset::Glob;

use super::console::Console;
use super::exit::CommandError;
use super::messages::{Remark, UsageError};
use super::values::glob;
use crate::job::{Assigned, Shard};
use crate::judge::Languages;
use crate::submissions::{Selection, Submission};
use crate::text::{Message, first_few, messages};

messages! {
    enum SolverRemark {
        /// Lists files that are used as parts of other programs, so they are not graded separately.
        Helpers(Message),
    }
}

#[derive(clap::Args)]
pub struct SolverArgs {
    #[arg(value_name = "SOLVER", required_unless_present = "commands")]
    pub paths: Vec<PathBuf>,
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    include: Vec<Glob>,
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<Glob>,
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl SolverArgs {
    /// Returns the submissions that this shard runs. Without `--shard`, returns all of them.
    pub fn assign<'a>(
        &self,
        submissions: &'a [Submission],
        cases: u64,
    ) -> Vec<Assigned<'a, Submission>> {
        self.shard.unwrap_or(Shard::ONLY).assign(submissions, cases)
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

/// Finds the selected solvers, and prints an error for each one that cannot be used. Fails if no
/// usable solver is found.
pub fn find(selection: &Selection, console: &Console) -> Result<Vec<Submission>, CommandError> {
    let found = selection.find();
    for error in &found.errors {
        console.error(error);
    }
    console.warn_of_all(&found.warnings);
    if !found.skipped.is_empty() {
        console.remark(Remark::PassedOver(first_few(&found.skipped)));
    }
    if !found.helpers.is_empty() {
        console.remark(SolverRemark::Helpers(first_few(&found.helpers)));
    }

    if found.submissions.is_empty() {
        return Err(UsageError::NoSolver.into());
    }
    Ok(found.submissions)
}
