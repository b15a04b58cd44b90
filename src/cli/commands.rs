//! The program's entry point: the global flags, the list of commands, and dispatch.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::UsageError;
use super::values::{one_of, whole_number};
use super::{
    audit, check, class, completions, diff, doctor, export, generate, grade, help, lang, merge,
    replay, shrink, solve, stress, usage, validate,
};
use crate::judge::{return_freed_memory_promptly, serve_if_launcher};
use crate::progress::Progress;
use crate::snake::game::Limits;
use crate::text::Lang;

#[derive(Parser)]
#[command(name = "baem", version, max_term_width = 100)]
#[command(disable_help_flag = true, disable_version_flag = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[arg(short = 'V', long, action = ArgAction::Version)]
    version: Option<bool>,
    #[arg(short, long, global = true, value_name = "N", help_heading = "everywhere")]
    #[arg(value_parser = whole_number(1..=1024u16))]
    jobs: Option<u16>,
    #[arg(short, long, global = true, help_heading = "everywhere")]
    quiet: bool,
    #[arg(short, long, global = true, help_heading = "everywhere")]
    verbose: bool,
    #[arg(long, global = true, value_name = "PROFILE", help_heading = "everywhere")]
    limits: Option<Limits>,
    #[arg(long, global = true, help_heading = "everywhere", value_parser = one_of(Lang::ALL, Lang::code))]
    lang: Option<Lang>,
    #[arg(short, long, global = true, help_heading = "everywhere", action = ArgAction::Help)]
    help: Option<bool>,
}

#[derive(Subcommand)]
enum Command {
    Gen(generate::GenerateArgs),
    Solve(solve::SolveArgs),
    Validate(validate::ValidateArgs),
    Grade(Box<grade::GradeArgs>),
    Diff(diff::DiffArgs),
    Stress(stress::StressArgs),
    Shrink(shrink::ShrinkArgs),
    Replay(replay::ReplayArgs),
    Audit(audit::AuditArgs),
    Check(check::CheckArgs),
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
    return_freed_memory_promptly();

    // Choose the language before parsing, because clap's help and errors are localized.
    let lang_warning = lang::choose().err();
    // `wild` expands patterns such as `*.py`, because Windows shells do not expand them.
    let parsed = command_line().try_get_matches_from(wild::args_os());
    let cli = match parsed.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => return usage::explain(&error).into(),
    };

    let console = Console::new(cli.quiet, cli.verbose);
    console.warn_of_all(lang_warning);
    let mut result = dispatch(cli, &console);

    // After an interrupt, print any other error and then exit with the interrupt code.
    if let Err(interrupted) = console.check_interrupt() {
        if let Err(error) = &result
            && !matches!(error, CommandError::Interrupted)
        {
            console.error(error);
        }
        result = Err(interrupted.into());
    }

    let status = result.unwrap_or_else(|error| {
        console.error(&error);
        error.status()
    });
    console.end_phase();
    status.into()
}

/// Returns clap's description of the command line, with its help in the user's language.
fn command_line() -> clap::Command {
    help::add_help(Cli::command())
}

/// Returns every Fluent key that the help uses, so that a test can check the translations.
#[cfg(test)]
pub fn help_keys() -> Vec<String> {
    help::keys(&Cli::command())
}

/// Starts the pool of threads, and runs the chosen command.
fn dispatch(cli: Cli, console: &Console) -> Result<Status, CommandError> {
    let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = cli.jobs.map_or_else(cores, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global();
    pool.map_err(|error| UsageError::NoThreads { jobs, cause: error.to_string() })?;

    match cli.command {
        Command::Gen(args) => generate::run(&args, cli.limits, console),
        Command::Solve(args) => solve::run(&args, cli.limits, console),
        Command::Validate(args) => validate::run(&args, cli.limits, console),
        Command::Grade(args) if args.class.students => class::run(&args, cli.limits, console),
        Command::Grade(args) => grade::run(&args, cli.limits, console),
        Command::Diff(args) => diff::run(&args, cli.limits, console),
        Command::Stress(args) => stress::run(&args, cli.limits, console),
        Command::Shrink(args) => shrink::run(&args, cli.limits, console),
        Command::Replay(args) => replay::run(&args, cli.limits, console),
        Command::Audit(args) => audit::run(&args, cli.limits, console),
        Command::Check(args) => check::run(&args, cli.limits, console),
        Command::Export(args) => export::run(&args, cli.limits, console),
        Command::Completions(args) => completions::run(&args, command_line(), console),
        Command::Merge(args) => merge::run(&args, console),
        Command::Doctor(args) => doctor::run(&args, console),
    }
}
