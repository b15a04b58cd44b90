//! `baem merge`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{Failure, Status};
use super::reporting::{Conclusion, ReportArgs};
use super::stress::{show, status_of_stressing};
use crate::files::Fault;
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

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    let shards = ShardSet::open(&args.shards)?;
    let shards = shards.ok_or_else(|| Failure::other("there is no shard to merge"))?;
    let destination = args.report.claim(false, console)?;
    let target = destination.folder().canonicalize().ok();
    if let Some(shard) = args
        .shards
        .iter()
        .find(|it| it.canonicalize().ok() == target)
    {
        let cause =
            "is one of the shards, and would be replaced; name another folder with `--report`";
        return Err(Fault::new(shard, cause).into());
    }
    let (joined, faults) = (shards.join()?, shards.faults());
    shards.warnings().for_each(|warning| console.warn(warning));
    faults.iter().for_each(|fault| console.error(fault));
    match joined {
        Joined::Grading(suite, solvers) => {
            let conclusion = Conclusion {
                destination,
                suite: &suite,
                conditions: Some(shards.conditions()),
                has_journal: false,
                shard: None,
                flavour: args.report.flavour(),
                earlier_faults: faults.len(),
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
                flavour: args.report.flavour(),
            };
            show(&report, &destination, console)?;
            status_of_stressing(&solvers, faults.len())
        }
    }
}
