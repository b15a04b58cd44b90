//! What the commands with a report share: the suite before their work, and the report after it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use crate::files::printable::counted;
use crate::files::text::path_text;
use crate::game::Limits;
use crate::grade::{Graded, Grading, diagnose};
use crate::judge::{Conditions, Expectation};
use crate::merge::ShardFile;
use crate::report::{Bom, Destination, GradingReport, shell_word};
use crate::suite::Suite;

#[derive(clap::Args)]
#[group(id = "reporting")]
pub struct Args {
    /// A folder or a zip of NAME.in with NAME.ans [default: the built-in contest suite]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Take the inputs and stored answers as they are, so that they may be of any problem
    #[arg(long, requires = "cases")]
    trust_answers: bool,

    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// The folder for the report [default: a new dated one under reports/]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// Start each CSV file with the mark that Excel needs to show Korean
    #[arg(long)]
    excel: bool,
}

impl ReportArgs {
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, CommandError> {
        console.defer_interrupts();
        Ok(Destination::claim(self.report.as_deref(), resume)?)
    }

    pub fn bom(&self) -> Bom {
        if self.excel { Bom::Write } else { Bom::Omit }
    }
}

/// The suite at `path`, else the built-in one. Prints its faults.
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
    suite.errors.iter().for_each(|error| console.error(error));
    if suite.cases.is_empty() {
        return Err(CommandError::other("there is no valid case in the suite"));
    }
    Ok(suite)
}

/// For faults that have been printed, since a table may have pushed them off the screen.
pub fn refuse_faults(errors: usize) -> Result<(), CommandError> {
    match errors {
        0 => Ok(()),
        _ => Err(CommandError::Other(format!(
            "see the {} above the table",
            counted(errors, "error")
        ))),
    }
}

impl Args {
    pub fn open_suite(
        &self,
        limits: Option<Limits>,
        console: &Console,
    ) -> Result<Suite, CommandError> {
        match self.cases.as_deref() {
            Some(path) if self.trust_answers => {
                unless_empty(Suite::open_trusted(path, console)?, console)
            }
            path => open_suite(path, limits, console),
        }
    }
}

/// The end of `grade`, `diff` and `merge`.
pub struct Conclusion<'a> {
    pub destination: Destination,
    pub suite: &'a Suite,
    pub conditions: Option<&'a Conditions>,
    pub has_journal: bool,
    pub shard: Option<ShardFile>,
    pub bom: Bom,
    /// How many faults were printed before the suite's.
    pub earlier_faults: usize,
}

impl Conclusion<'_> {
    /// Writes and prints the report.
    pub fn draw(self, grading: Grading, console: &Console) -> Result<Status, CommandError> {
        let Grading {
            mut solvers,
            diagnostics,
            was_interrupted,
            ..
        } = grading;
        console.tell_of(&diagnostics);
        if solvers.is_empty() && self.shard.is_none() {
            return Ok(Status::Trouble);
        }
        diagnose(&mut solvers, self.suite)?;
        let report = GradingReport {
            suite: self.suite,
            solvers: &solvers,
            conditions: self.conditions,
            has_journal: self.has_journal,
            shard: self.shard.as_ref(),
            bom: self.bom,
        };
        let folder = self.destination.folder();
        let stored = self.destination.store(&report);
        if let Ok(link_error) = &stored {
            link_error.iter().for_each(|error| console.warn(error));
            console.print(report.render(folder))?;
        }
        if self.has_journal && (stored.is_err() || report.is_partial()) {
            console.warn(format!(
                "the report is not whole; the same command with `--resume --report {}` runs the rest",
                shell_word(&path_text(folder))
            ));
        }
        stored?;
        if was_interrupted {
            return Err(CommandError::Interrupted);
        }
        status_of(
            &Vec::from_iter(solvers.iter().map(Graded::standing)),
            solvers.iter().any(Graded::has_results),
            self.earlier_faults + self.suite.errors.len() + diagnostics.errors.len(),
        )
    }
}

/// `errors` have been printed.
pub fn status_of(
    standings: &[Expectation],
    has_results: bool,
    errors: usize,
) -> Result<Status, CommandError> {
    refuse_faults(errors)?;
    if standings.is_empty() {
        return Err(CommandError::other(
            "no run falls to this shard; `merge` still needs its report",
        ));
    }
    if !has_results {
        return Err(CommandError::other(
            "nothing was graded: every verdict is SKIP or MISSING",
        ));
    }
    let findings = standings.iter().filter(|standing| standing.is_finding());
    Ok(Status::of(0, findings.count()))
}
