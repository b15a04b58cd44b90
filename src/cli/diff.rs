//! `baem diff` grades outputs that were saved earlier, without running any solver.

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::judge_args::ProgramArgs;
use super::report_args::ReportArgs;
use super::suite_args::SuiteArgs;
use crate::job::diff::grade_outputs;
use crate::snake::game::Limits;

const EXAMPLES: &str = "\
baem diff outputs/kim outputs/lee --cases data
baem diff outputs.csv --cases data";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DiffArgs {
    #[arg(value_name = "OUTPUTS", required = true)]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

pub fn run(
    args: &DiffArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let destination = args.report.claim(false, console)?;
    let suite = args.suite.open(limits, &args.programs.judge_args(), console)?;
    let result = grade_outputs(&args.outputs, suite, console)?;
    finish(&mut args.report.report_of(result, None), &destination, console)
}
