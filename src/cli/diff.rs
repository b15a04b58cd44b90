//! `baem diff`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::reporting::{self, Conclusion};
use crate::game::Limits;
use crate::grade::grade_outputs;

const EXAMPLES: &str = "\
Examples:
  baem diff outputs/kim outputs/lee --cases data
  baem diff outputs.csv --cases data";

/// Grade outputs that were made elsewhere
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder a solver, holding NAME.out (or .txt, .ans); or a CSV with the columns
    /// `case,output` or `solver,case,output`
    #[arg(value_name = "OUTPUTS", required = true)]
    outputs: Vec<PathBuf>,

    #[command(flatten)]
    reporting: reporting::Args,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, CommandError> {
    let destination = args.reporting.report.claim(false, console)?;
    let suite = args.reporting.open_suite(limits, console)?;
    let grading = grade_outputs(&args.outputs, &suite, console)?;
    let conclusion = Conclusion {
        destination,
        suite: &suite,
        conditions: None,
        has_journal: false,
        shard: None,
        bom: args.reporting.report.bom(),
        earlier_faults: 0,
    };
    conclusion.draw(grading, console)
}
