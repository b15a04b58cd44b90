//! `baem audit` reports which mistakes, situations and bounds a suite misses, and can add cases
//! for them.
//!
//! These are the *goals* of a suite: to catch each known mistake, to include each game situation
//! (such as a left turn while eating), and to reach each bound (such as the largest board).

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::fail_if_errors_printed;
use super::messages::{Remark, UsageError};
use super::report_args::ReportFolderArgs;
use super::suite_args::open_suite;
use crate::package::read_package;
use crate::report::{AuditReport, list_goals, render_audit};
use crate::snake::Snake;
use crate::snake::audit::{Audit, GoalStatus};
use crate::snake::game::Limits;
use crate::snake::generate::Recipe;
use crate::snake::suite::SuiteExtension;
use crate::suite::Suite;

const EXAMPLES: &str = "\
baem audit data
baem audit data --fix
baem audit --list";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct AuditArgs {
    #[arg(value_name = "DIR")]
    suite: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["suite", "report", "excel"])]
    list: bool,
    #[arg(long, requires = "suite", conflicts_with = "list")]
    fix: bool,
    #[command(flatten)]
    reporting: ReportFolderArgs,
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
    if args.fix
        && let Some(path) = &args.suite
    {
        fix(path, limits, console)?;
    }

    let suite = open_suite(args.suite.as_deref(), limits, console)?;
    let audits = Audit::for_each_subtask(&suite, console)?;
    for error in audits.iter().flat_map(|audit| &audit.errors) {
        console.error(error);
    }

    let folder = args.suite.as_deref().filter(|path| path.is_dir());
    let report = AuditReport {
        audits: &audits,
        suite: &suite,
        suite_folder: folder.unwrap_or(Path::new(Recipe::DEFAULT)),
        bom: args.reporting.bom(),
    };
    console.warn_of_all(destination.store(&report)?);
    console.print(render_audit(&report, destination.folder()))?;

    fail_if_errors_printed(console)?;
    let missed = audits.iter().flat_map(|audit| audit.goals_with_status(GoalStatus::Missed));
    Ok(Status::from_counts(0, missed.count()))
}

/// Adds cases for the goals that the suite misses. Each subtask gets its own new cases, even if the
/// cases added to another subtask would cover its gaps.
fn fix(path: &Path, limits: Option<Limits>, console: &Console) -> Result<(), CommandError> {
    let mut extension = SuiteExtension::claim(path)?;
    let suite = Suite::open(path, Arc::new(Snake), limits, read_package, console)?;
    if !suite.errors.is_empty() {
        for error in &suite.errors {
            console.error(error);
        }
        return Err(UsageError::FixWithErrors.into());
    }
    if suite.is_package {
        return Err(UsageError::FixInPackage.into());
    }

    for audit in Audit::for_each_subtask(&suite, console)? {
        let generators_and_seeds =
            audit.gaps.remedies.iter().map(|remedy| (remedy.generator, remedy.seed));
        extension.add(&suite, audit.subtask.as_deref(), generators_and_seeds, console)?;
    }

    let added_count = extension.count();
    console.warn_of_all(extension.commit()?);
    console.remark(Remark::AddedCases { cases: added_count, path: path.to_owned() });
    Ok(())
}
