//! What `grade` and `diff` share: the suite before their work, and the report after it.

use std::path::PathBuf;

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

    /// The folder for the CSV files [default: a new dated one under reports/]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// Start each CSV file with the mark that Excel needs to show Korean
    #[arg(long)]
    excel: bool,
}

/// Grades with `work`, then writes and prints the report. `faults_so_far` have been printed.
pub fn grade_and_report(
    args: &Args,
    limits: Option<Limits>,
    faults_so_far: usize,
    console: &Console,
    work: impl FnOnce(&Suite) -> Result<Grading, Halt>,
) -> Result<Status, Failure> {
    console.defer_interrupts();
    let destination = Destination::claim(args.report.as_deref())?;
    let suite = match &args.cases {
        Some(path) => Suite::open(path, limits, console)?,
        None => Suite::built_in()?,
    };
    suite.faults.iter().for_each(|fault| console.error(fault));
    if suite.cases.is_empty() {
        return Err(Failure::other("there is no valid case to grade on"));
    }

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
        flavour: if args.excel {
            Flavour::Excel
        } else {
            Flavour::Plain
        },
    };
    let (folder, link_fault) = destination.store(&report)?;
    link_fault.iter().for_each(|fault| console.warn(fault));
    console.print(render(&report, &folder))?;

    let faults = faults_so_far + suite.faults.len() + faults.len();
    if faults > 0 {
        // The table may have pushed them off the screen.
        let faults = counted(faults, "error");
        return Err(Failure::Other(format!("see the {faults} above the table")));
    }
    if !solvers.iter().any(|solver| solver.has_results()) {
        return Err(Failure::other(
            "nothing was graded: every verdict is SKIP or MISSING",
        ));
    }
    let findings = solvers.iter().filter(|solver| solver.is_finding());
    Ok(Status::of(0, findings.count()))
}
