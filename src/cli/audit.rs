//! `baem audit`: the flags of the command that reports a suite's coverage, and running it.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::refuse_errors;
use super::report_args::ReportArgs;
use super::suite_args::open_suite;
use crate::audit::Audit;
use crate::game::Limits;
use crate::generate::Recipe;
use crate::report::{AuditReport, list_goals, render_audit};

const EXAMPLES: &str = "\
Examples:
  baem audit data
  baem audit --list";

/// Show which known mistakes, situations and bounds a suite covers, and how to add the rest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct AuditArgs {
    /// A folder or a zip of NAME.in [default: the built-in contest suite]
    #[arg(value_name = "DIR")]
    suite: Option<PathBuf>,

    /// List the mistakes, each with its smallest case, then the situations and the bounds
    #[arg(long, conflicts_with_all = ["suite", "report", "excel"])]
    list: bool,

    #[command(flatten)]
    reporting: ReportArgs,
}

pub fn run(
    args: &AuditArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.list {
        console.print(list_goals(limits.unwrap_or(Limits::BOJ)))?;
        return Ok(Status::Success);
    }
    let destination = args.reporting.claim(false, console)?;
    let suite = open_suite(args.suite.as_deref(), limits, console)?;
    let audit = Audit::of(&suite, console)?;
    audit.errors.iter().for_each(|error| console.error(error));
    let folder = args.suite.as_deref().filter(|path| path.is_dir());
    let report = AuditReport {
        audit: &audit,
        suite: &suite,
        suite_folder: folder.unwrap_or(Path::new(Recipe::DEFAULT)),
        bom: args.reporting.bom(),
    };
    console.warn_of_all(destination.store(&report)?);
    console.print(render_audit(&report, destination.folder()))?;
    refuse_errors(console)?;
    Ok(Status::of(0, audit.findings().count()))
}
