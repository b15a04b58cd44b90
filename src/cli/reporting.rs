//! What `grade`, `diff` and `audit` share: the suite before their work, and the report after it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{Failure, Status};
use crate::files::printable::counted;
use crate::game::Limits;
use crate::grade::Grading;
use crate::progress::Halt;
use crate::report::{Destination, Flavour, Report, render};
use crate::suite::Suite;

#[derive(clap::Args)]
#[group(id = "reporting")]
pub struct Args {
    /// A folder of NAME.in with NAME.ans [default: the built-in contest suite]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    #[command(flatten)]
    report: ReportArgs,
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// The folder for the CSV files [default: a new dated one under reports/]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// Start each CSV file with the mark that Excel needs to show Korean
    #[arg(long)]
    excel: bool,
}

impl ReportArgs {
    pub fn claim(&self, console: &Console) -> Result<Destination, Failure> {
        console.defer_interrupts();
        Ok(Destination::claim(self.report.as_deref())?)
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

/// Grades with `work`, then writes and prints the report. `faults_so_far` have been printed.
pub fn grade_and_report(
    args: &Args,
    limits: Option<Limits>,
    faults_so_far: usize,
    console: &Console,
    work: impl FnOnce(&Suite) -> Result<Grading, Halt>,
) -> Result<Status, Failure> {
    let destination = args.report.claim(console)?;
    let suite = open_suite(args.cases.as_deref(), limits, console)?;

    let Grading {
        solvers,
        faults,
        warnings,
    } = work(&suite)?;
    warnings.iter().for_each(|warning| console.warn(warning));
    faults.iter().for_each(|fault| console.error(fault));
    if solvers.is_empty() {
        return Ok(Status::Trouble);
    }

    let report = Report {
        suite: &suite,
        solvers: &solvers,
        flavour: args.report.flavour(),
    };
    let (folder, link_fault) = destination.store_grading(&report)?;
    link_fault.iter().for_each(|fault| console.warn(fault));
    console.print(render(&report, &folder))?;

    refuse_faults(faults_so_far + suite.faults.len() + faults.len())?;
    if !solvers.iter().any(|solver| solver.has_results()) {
        return Err(Failure::other(
            "nothing was graded: every verdict is SKIP or MISSING",
        ));
    }
    let findings = solvers.iter().filter(|solver| solver.is_finding());
    Ok(Status::of(0, findings.count()))
}
