//! The arguments that name solvers.

use std::path::PathBuf;

use globset::Glob;

use super::console::Console;
use super::exit::CommandError;
use crate::files::text::path_text;
use crate::judge::{Found, Languages, Selection, Solver};
use crate::shard::{Dealt, Shard};

#[derive(clap::Args)]
#[group(id = "selection")]
pub struct Args {
    /// A source, an executable, or a folder to search for sources
    #[arg(value_name = "SOLVER", required_unless_present = "commands")]
    pub paths: Vec<PathBuf>,

    /// Also run this command line; it is split as a shell would, and run without one
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,

    /// In folders, take only sources whose name, folder or path matches, as in '*3190*'
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,

    /// In folders, pass over sources whose name, folder or path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,

    /// Do only the I-th of N equal parts of the work; `baem merge` joins their reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl Args {
    pub fn deal<'a>(&self, found: &'a Found, cases: u64) -> Vec<Dealt<'a, Solver>> {
        self.shard
            .unwrap_or(Shard::ONLY)
            .deal(&found.solvers, cases)
    }

    pub fn find(&self, languages: &Languages, console: &Console) -> Result<Found, CommandError> {
        let selection = Selection {
            paths: &self.paths,
            commands: &self.commands,
            include: &self.include,
            exclude: &self.exclude,
            languages,
        };
        find(&selection, console)
    }
}

/// Prints the faults of those that cannot be used.
pub fn find(selection: &Selection, console: &Console) -> Result<Found, CommandError> {
    let found = selection.find();
    found.errors.iter().for_each(|error| console.error(error));
    for folder in &found.folders_without_solvers {
        let narrowed = !selection.include.is_empty() || !selection.exclude.is_empty();
        let which = if narrowed {
            "that the globs select"
        } else {
            "in a known language"
        };
        console.warn(format!("{}: holds no source {which}", path_text(folder)));
    }
    if found.solvers.is_empty() {
        return Err(CommandError::other("there is no solver to grade"));
    }
    Ok(found)
}
