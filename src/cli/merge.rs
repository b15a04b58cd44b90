//! `baem merge`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::reporting::{Conclusion, ReportArgs};
use super::stress::{show, status_of_stressing};
use crate::files::FileError;
use crate::grade::Grading;
use crate::merge::{Joined, ShardSet};
use crate::report::StressReport;

const EXAMPLES: &str = "\
Examples:
  baem grade class-3 --shard 1/2 --report part-1
  baem grade class-3 --shard 2/2 --report part-2
  baem merge part-1 part-2 --report marks";

/// Join the reports of all shards of a `grade` or `stress` run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The report of each shard, in any order
    #[arg(value_name = "REPORT_DIR", required = true)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, CommandError> {
    let shards = ShardSet::open(&args.shards)?;
    let shards = shards.ok_or_else(|| CommandError::other("there is no shard to merge"))?;
    let destination = args.report.claim(false, console)?;
    let target = destination.folder().canonicalize().ok();
    if let Some(shard) = args
        .shards
        .iter()
        .find(|it| it.canonicalize().ok() == target)
    {
        let cause =
            "is one of the shards, and would be replaced; name another folder with `--report`";
        return Err(FileError::new(shard, cause).into());
    }
    let (joined, errors) = (shards.join()?, shards.errors());
    shards.warnings().for_each(|warning| console.warn(warning));
    errors.iter().for_each(|error| console.error(error));
    match joined {
        Joined::Grading(suite, solvers) => {
            let conclusion = Conclusion {
                destination,
                suite: &suite,
                conditions: Some(shards.conditions()),
                has_journal: false,
                shard: None,
                bom: args.report.bom(),
                earlier_faults: errors.len(),
            };
            let grading = Grading {
                solvers,
                ..Grading::default()
            };
            conclusion.draw(grading, console)
        }
        Joined::Stressing {
            solvers,
            seed,
            family,
        } => {
            let report = StressReport {
                solvers: &solvers,
                seed,
                family: &family,
                conditions: shards.conditions(),
                shard: None,
                is_partial: false,
                bom: args.report.bom(),
            };
            show(&report, &destination, console)?;
            status_of_stressing(&solvers, errors.len())
        }
    }
}
