//! `baem merge` combines shard reports into the report that an unsharded job would have produced.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::messages::UsageError;
use super::report_args::ReportArgs;
use crate::files::FileError;
use crate::job::shard::{Merged, ShardSet, merge};
use crate::snake::Snake;

const EXAMPLES: &str = "\
baem grade class-3 --shard 1/2 --report part-1
baem grade class-3 --shard 2/2 --report part-2
baem merge part-1 part-2 --report marks";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeArgs {
    #[arg(value_name = "REPORT_DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: &MergeArgs, console: &Console) -> Result<Status, CommandError> {
    let shards = ShardSet::open(&args.shards[0], &args.shards[1..])?;
    let destination = args.report.claim(false, console)?;

    // Reject an output folder that is also an input, since the merge would overwrite that shard.
    let target = destination.folder().canonicalize().ok();
    if let Some(shard) = args.shards.iter().find(|shard| shard.canonicalize().ok() == target) {
        return Err(FileError::new(shard, UsageError::ReportIsShard).into());
    }

    let conditions = Some(shards.conditions());
    match merge(&shards, Arc::new(Snake), console)? {
        Merged::Grade(job) => {
            finish(&mut args.report.report_of(*job, conditions), &destination, console)
        }
        Merged::Stress(job) => {
            finish(&mut args.report.report_of(job, conditions), &destination, console)
        }
    }
}
