//! `baem solve`: printing or saving the reference answers of cases.

use std::io;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError, Warning};
use super::one_case::{STDIN, is_stdin, read_stdin};
use super::values::one_of;
use crate::files::{AtPath, FileError};
use crate::game::{Case, Engine, Limits, Outcome, canonical_answer, cross_check};
use crate::progress::{Phase, in_parallel};
use crate::report::{Bom, CsvWriter};
use crate::suite::{CaseFile, Listing};

const COLUMNS: [&str; 6] = [
    "case",
    "answer",
    "ending",
    "length",
    "apples_eaten",
    "turns_taken",
];
const EXAMPLES: &str = "\
Examples:
  baem solve < case.in
  baem solve data --cross-check --write";

/// Print the answer of one case, or a CSV row for each of many
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// Case files, or folders or zips of NAME.in [default: stdin]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The engine to play with [default: grid, or sparse on a board too large for it]
    #[arg(long, value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Option<Engine>,

    /// Play with every engine that fits, and fail if they disagree
    #[arg(long)]
    cross_check: bool,

    /// Save each answer as NAME.ans
    #[arg(long)]
    write: bool,
}

struct Solved {
    outcome: Outcome,
    warnings: Vec<FileError>,
}

pub fn run(
    args: &SolveArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.paths.is_empty() || is_stdin(&args.paths) {
        return solve_stdin(args, limits.unwrap_or(Limits::BOJ), console);
    }
    let mut listing = Listing::of(&args.paths, limits);
    console.warn_of_all(&listing.warnings);
    if args.write {
        listing.check_answer_paths()?;
    }
    let results = in_parallel(Phase::Solving, &listing.cases, console, |file| {
        solve_file(args, file)
    })?;
    let mut outcomes = Vec::new();
    for (file, result) in listing.cases.iter().zip(results) {
        match result {
            Ok(solved) => {
                console.warn_of_all(solved.warnings);
                outcomes.push((file.name.as_str(), solved.outcome));
            }
            Err(error) => listing.errors.push(error),
        }
    }
    listing.errors.iter().for_each(|error| console.error(error));
    match (&args.paths[..], &outcomes[..]) {
        (_, []) => {}
        ([path], [(_, outcome)]) if *path == listing.cases[0].path => {
            console.print(canonical_answer(outcome.answer))?
        }
        _ => console.print(table(&outcomes).at(Path::new("<stdout>"))?)?,
    }
    if args.write && !outcomes.is_empty() {
        let answers = outcomes.len();
        console.remark(Remark::SavedAnswers { answers });
    }
    Ok(Status::of(listing.errors.len(), 0))
}

fn solve_stdin(
    args: &SolveArgs,
    limits: Limits,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.write {
        return Err(UsageError::WriteWithStdin { flag: "--write" }.into());
    }
    let solved = play(args, &read_stdin(limits, console)?, Path::new(STDIN))?;
    console.warn_of_all(solved.warnings);
    console.print(canonical_answer(solved.outcome.answer))?;
    Ok(Status::Success)
}

fn solve_file(args: &SolveArgs, file: &CaseFile) -> Result<Solved, FileError> {
    let mut solved = play(args, &file.read()?, &file.path)?;
    if args.write {
        (solved.warnings).extend(file.save_answer(solved.outcome.answer)?);
    }
    Ok(solved)
}

fn play(args: &SolveArgs, case: &Case, path: &Path) -> Result<Solved, FileError> {
    let engine = args.engine.unwrap_or_else(|| Engine::default_for(case));
    let mut warnings = Vec::new();
    let outcome = match args.cross_check {
        false => engine.play(case),
        true => cross_check(case, engine).map(|(outcome, witnesses)| {
            if witnesses == 0 {
                let engine = engine.name();
                warnings.push(FileError::new(path, Warning::NotCrossChecked { engine }));
            }
            outcome
        }),
    };
    let outcome = outcome.at(path)?;
    Ok(Solved { outcome, warnings })
}

fn table(outcomes: &[(&str, Outcome)]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut csv = CsvWriter::new(&mut text, COLUMNS, Bom::Omit)?;
    for (name, outcome) in outcomes {
        csv.row([
            name,
            &outcome.answer,
            &outcome.ending,
            &outcome.length,
            &outcome.apples_eaten(),
            &outcome.turns_taken,
        ])?;
    }
    csv.finish()?;
    Ok(text)
}
