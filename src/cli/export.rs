//! `baem export`: the flags of the command that packages a suite for a judge, and running it.

use std::path::PathBuf;
use std::time::Duration;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError, Warning};
use super::suite_args::open_suite;
use super::values::{one_of, path_to_write};
use crate::export::{Format, Package, write_package};
use crate::files::encoding::path_text;
use crate::game::Limits;
use crate::judge::{ByteSize, SolverLimits, parse_duration};

const EXAMPLES: &str = "\
Examples:
  baem export --format flat --cases data --out snake.zip
  baem export --format kattis --cases data --out snake --time-limit 2s";

/// Write a suite as a package for a judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// flat is for Hydro, QDUOJ and BOJ Stack; kattis for problemtools and DOMjudge; kattis-2025 for
    /// BAPCtools
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Format,

    /// A new folder, or a new file that ends in .zip
    #[arg(long, value_name = "PATH", value_parser = path_to_write())]
    out: PathBuf,

    /// A folder or a zip of NAME.in [default: the built-in contest suite]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// The time limit that a Kattis package states [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// The memory limit that a Kattis package states [default: 128M]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

pub fn run(
    args: &ExportArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let suite = open_suite(args.cases.as_deref(), limits, console)?;
    if !suite.errors.is_empty() {
        return Err(UsageError::SuiteHasErrors.into());
    }
    let package = Package {
        format: args.format,
        suite: &suite,
        time_limit: args.time_limit.unwrap_or(SolverLimits::BOJ.cpu),
        memory_limit: args.memory_limit.unwrap_or(SolverLimits::BOJ.memory),
    };
    console.defer_interrupts();
    console.warn_of_all(write_package(&package, &args.out, console)?);
    let name = path_text(args.out.file_stem().unwrap_or_default().as_ref());
    let is_short_name = name
        .chars()
        .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    if args.format.is_kattis() && !is_short_name {
        console.warn(Warning::KattisName(name));
    }
    if !args.format.is_kattis() && (args.time_limit.is_some() || args.memory_limit.is_some()) {
        let format = args.format.name();
        console.warn(Warning::LimitsNotExported { format });
    }
    let (cases, path) = (suite.cases.len() as u64, args.out.clone());
    console.remark(Remark::WroteCases { cases, path });
    Ok(Status::Success)
}
