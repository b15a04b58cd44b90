//! The program's entry point: the global flags, the list of commands, and dispatch.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;

use clap::{CommandFactory, Parser, Subcommand, value_parser};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::UsageError;
use super::{
    audit, completions, diff, doctor, export, generate, grade, merge, replay, shrink, solve,
    stress, validate,
};
use crate::game::Limits;
use crate::judge::serve_if_launcher;
use crate::progress::Progress;

const EXIT_CODES: &str = "\
Exit codes:
  0    all is well
  1    a finding: a solver failed, `validate` found an invalid case, or `audit` a gap
  2    bad usage, bad input, nothing to do, or baem's own failure
  130  interrupted";

/// Generates test cases for the Snake problem (Baekjoon 3190), and grades solvers on them
#[derive(Parser)]
#[command(name = "baem", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on this many things at once [default: all cores]
    #[arg(
        short,
        long,
        global = true,
        value_name = "N",
        help_heading = "Everywhere"
    )]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    /// Show no progress or remarks; results, warnings and errors stay
    #[arg(short, long, global = true, help_heading = "Everywhere")]
    quiet: bool,

    /// Log each build command, cache hit and fresh run with its reason, and the time of each phase
    #[arg(short, long, global = true, help_heading = "Everywhere")]
    verbose: bool,

    /// The bounds of N, K, L and X: `boj` or `large` [default: the suite's own, else boj]
    #[arg(
        long,
        global = true,
        value_name = "PROFILE",
        help_heading = "Everywhere"
    )]
    limits: Option<Limits>,
}

#[derive(Subcommand)]
enum Command {
    Gen(generate::GenerateArgs),
    Solve(solve::SolveArgs),
    Validate(validate::ValidateArgs),
    Grade(grade::GradeArgs),
    Diff(diff::DiffArgs),
    Stress(stress::StressArgs),
    Shrink(shrink::ShrinkArgs),
    Replay(replay::ReplayArgs),
    Audit(audit::AuditArgs),
    Export(export::ExportArgs),
    Merge(merge::MergeArgs),
    Doctor(doctor::DoctorArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the `baem` command line with the arguments of this process.
///
/// Call it first thing in `main`: to start solvers, baem runs its own executable again.
pub fn run() -> ExitCode {
    if let Some(served) = serve_if_launcher() {
        return served.map_or(Status::Error, |()| Status::Success).into();
    }
    let cli = Cli::parse();
    let console = Console::new(cli.quiet, cli.verbose);
    let mut ended = dispatch(cli, &console);
    if let Err(interrupted) = console.check_interrupt() {
        let other = ended
            .err()
            .filter(|it| !matches!(it, CommandError::Interrupted));
        other.iter().for_each(|failure| console.error(failure));
        ended = Err(interrupted.into());
    }
    let status = ended.unwrap_or_else(|failure| {
        console.error(&failure);
        failure.status()
    });
    console.end_phase();
    status.into()
}

fn dispatch(cli: Cli, console: &Console) -> Result<Status, CommandError> {
    let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = cli.jobs.map_or_else(cores, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(jobs)
        .build_global();
    pool.map_err(|error| UsageError::NoThreads {
        jobs,
        cause: error.to_string(),
    })?;
    match cli.command {
        Command::Gen(args) => generate::run(&args, cli.limits, console),
        Command::Solve(args) => solve::run(&args, cli.limits, console),
        Command::Validate(args) => validate::run(&args, cli.limits, console),
        Command::Grade(args) => grade::run(&args, cli.limits, console),
        Command::Diff(args) => diff::run(&args, cli.limits, console),
        Command::Stress(args) => stress::run(&args, cli.limits, console),
        Command::Shrink(args) => shrink::run(&args, cli.limits, console),
        Command::Replay(args) => replay::run(&args, cli.limits, console),
        Command::Audit(args) => audit::run(&args, cli.limits, console),
        Command::Export(args) => export::run(&args, cli.limits, console),
        Command::Completions(args) => completions::run(&args, Cli::command(), console),
        Command::Merge(args) => merge::run(&args, console),
        Command::Doctor(args) => doctor::run(&args, console),
    }
}
