//! `baem merge` combines shard reports into the report that an unsharded job would have produced.
//!
//! A *shard* is one part of a job that was split across machines with `--shard`.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::messages::UsageError;
use super::report_args::ReportArgs;
use crate::files::FileError;
use crate::job::shard::{Merged, ShardSet, merge};
use crate::problem::{Problem, TrustedAnswers};
use crate::snake::{Snake, SnakeVariant};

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

    // Shards hold every answer and verdict, so a user's own problem can be replaced by
    // `TrustedAnswers`, which runs no programs.
    let conditions = shards.conditions();
    let problem: Arc<dyn Problem> = match &conditions.problem {
        None => Arc::new(Snake),
        Some(own) if own.has_snake_inputs => Arc::new(SnakeVariant(Arc::new(TrustedAnswers))),
        Some(_) => Arc::new(TrustedAnswers),
    };
    let conditions = Some(conditions);
    match merge(&shards, problem, console)? {
        Merged::Grade(job) => {
            finish(&mut args.report.report_of(*job, conditions), &destination, console)
        }
        Merged::Stress(job) => {
            finish(&mut args.report.report_of(job, conditions), &destination, console)
        }
    }
}
