//! `baem grade`

use std::path::PathBuf;
use std::time::Duration;

use globset::Glob;

use super::console::Console;
use super::exit::{Failure, Status};
use super::reporting::{self, grade_and_report};
use crate::files::text::path_text;
use crate::game::Limits;
use crate::grade::{StopRule, grade_solvers};
use crate::judge::{Builder, ByteSize, Selection, SolverLimits, parse_duration};

const EXAMPLES: &str = "\
Examples:
  baem grade my.py
  baem grade class-3 --cases data --report marks --excel
  baem grade --cmd 'node snake.js' --time-limit 5s

Solvers are not sandboxed: they run with your own rights.";

/// Build solvers and run each on every case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source (C, C++, Rust, Java, Python), an executable, or a folder to search for sources
    #[arg(value_name = "SOLVER", required_unless_present = "commands")]
    solvers: Vec<PathBuf>,

    /// Also grade this command line; it is split as a shell would, and run without one
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,

    /// In folders, take only sources whose name, folder or path matches, as in '*3190*'
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,

    /// In folders, pass over sources whose name, folder or path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,

    #[command(flatten)]
    reporting: reporting::Args,

    /// Skip a solver's cases after its first failure
    #[arg(long, conflicts_with = "all")]
    first_failure: bool,

    /// Run every case; by default those after a solver's third time-out are skipped
    #[arg(long)]
    all: bool,

    /// CPU time for a run, before the language's allowance
    #[arg(
        long,
        value_name = "TIME",
        default_value = "1s",
        help_heading = "Limits of a run"
    )]
    #[arg(value_parser = parse_duration)]
    time_limit: Duration,

    /// Peak memory, before the language's allowance
    #[arg(
        long,
        value_name = "SIZE",
        default_value = "128M",
        help_heading = "Limits of a run"
    )]
    memory_limit: ByteSize,

    /// How much a run may print
    #[arg(
        long,
        value_name = "SIZE",
        default_value = "1M",
        help_heading = "Limits of a run"
    )]
    output_limit: ByteSize,

    /// Give slower languages no extra time or memory
    #[arg(long, help_heading = "Limits of a run")]
    no_allowance: bool,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, Failure> {
    let selection = Selection {
        paths: &args.solvers,
        commands: &args.commands,
        include: &args.include,
        exclude: &args.exclude,
    };
    let found = selection.find();
    found.faults.iter().for_each(|fault| console.error(fault));
    for folder in &found.folders_without_solvers {
        let narrowed = !args.include.is_empty() || !args.exclude.is_empty();
        let which = if narrowed {
            "that the globs select"
        } else {
            "in a known language"
        };
        console.warn(format!("{}: holds no source {which}", path_text(folder)));
    }
    if found.solvers.is_empty() {
        return Err(Failure::other("there is no solver to grade"));
    }
    let base_limits = SolverLimits {
        cpu: args.time_limit,
        memory: args.memory_limit,
        output: args.output_limit,
    };
    let builder = Builder::new(base_limits, !args.no_allowance);
    let rule = match (args.first_failure, args.all) {
        (true, _) => StopRule::FirstFailure,
        (_, true) => StopRule::Never,
        _ => StopRule::ThirdTimeOut,
    };
    grade_and_report(
        &args.reporting,
        limits,
        found.faults.len(),
        console,
        |suite| grade_solvers(&found.solvers, suite, &builder, rule, console),
    )
}
