//! What the commands with a report share: the suite before their work, and the report after it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{Failure, Status};
use crate::files::printable::counted;
use crate::files::text::path_text;
use crate::game::Limits;
use crate::grade::{Graded, Grading, diagnose};
use crate::judge::{Conditions, Standing};
use crate::merge::ShardFile;
use crate::report::{Destination, Flavour, GradingReport, shell_word};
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
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, Failure> {
        console.defer_interrupts();
        Ok(Destination::claim(self.report.as_deref(), resume)?)
    }

    pub fn flavour(&self) -> Flavour {
        if self.excel {
            Flavour::Excel
        } else {
            Flavour::Plain
        }
    }
}

/// The suite at `path`, else the built-in one. Prints its faults.
pub fn open_suite(
    path: Option<&Path>,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Suite, Failure> {
    let suite = match path {
        Some(path) => Suite::open(path, limits, console)?,
        None => Suite::built_in(limits)?,
    };
    unless_empty(suite, console)
}

fn unless_empty(suite: Suite, console: &Console) -> Result<Suite, Failure> {
    suite.faults.iter().for_each(|fault| console.error(fault));
    if suite.cases.is_empty() {
        return Err(Failure::other("there is no valid case in the suite"));
    }
    Ok(suite)
}

/// For faults that have been printed, since a table may have pushed them off the screen.
pub fn refuse_faults(faults: usize) -> Result<(), Failure> {
    match faults {
        0 => Ok(()),
        _ => Err(Failure::Other(format!(
            "see the {} above the table",
            counted(faults, "error")
        ))),
    }
}

impl Args {
    pub fn open_suite(&self, limits: Option<Limits>, console: &Console) -> Result<Suite, Failure> {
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
    pub flavour: Flavour,
    /// How many faults were printed before the suite's.
    pub earlier_faults: usize,
}

impl Conclusion<'_> {
    /// Writes and prints the report.
    pub fn draw(self, grading: Grading, console: &Console) -> Result<Status, Failure> {
        let Grading {
            mut solvers,
            obstacles,
            was_interrupted,
            ..
        } = grading;
        console.tell_of(&obstacles);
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
            flavour: self.flavour,
        };
        let folder = self.destination.folder();
        let stored = self.destination.store(&report);
        if let Ok(link_fault) = &stored {
            link_fault.iter().for_each(|fault| console.warn(fault));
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
            return Err(Failure::Interrupted);
        }
        status_of(
            &Vec::from_iter(solvers.iter().map(Graded::standing)),
            solvers.iter().any(Graded::has_results),
            self.earlier_faults + self.suite.faults.len() + obstacles.faults.len(),
        )
    }
}

/// `faults` have been printed.
pub fn status_of(
    standings: &[Standing],
    has_results: bool,
    faults: usize,
) -> Result<Status, Failure> {
    refuse_faults(faults)?;
    if standings.is_empty() {
        return Err(Failure::other(
            "no run falls to this shard; `merge` still needs its report",
        ));
    }
    if !has_results {
        return Err(Failure::other(
            "nothing was graded: every verdict is SKIP or MISSING",
        ));
    }
    let findings = standings.iter().filter(|standing| standing.is_finding());
    Ok(Status::of(0, findings.count()))
}
