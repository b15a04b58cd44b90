//! `baem solve` prints or saves the answers of cases. With `--mistake` it gives the answers of a
//! solver that has that mistake.
//!
//! An *engine* is one of baem's reference solvers. A *model* is the simulated wrong solver that
//! `--mistake` names.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judge_args::ProgramArgs;
use super::messages::{Remark, UsageError, Warning};
use super::one_case::{STDIN, is_stdin, read_stdin};
use super::problem_args::ProblemArgs;
use super::suite_args::comparer_for;
use super::values::one_of;
use crate::files::{AtPath, FileError};
use crate::package::read_package;
use crate::problem::{Input, Problem};
use crate::progress::{Phase, in_parallel};
use crate::report::{Bom, CsvWriter};
use crate::snake::Snake;
use crate::snake::diagnosis::Predictions;
use crate::snake::game::{Case, Engine, Limits, Outcome, canonical_answer, cross_check};
use crate::snake::mistakes::{Model, SimulatedRun, models_named};
use crate::snake::suite::read_file;
use crate::suite::{CaseFile, Listing, ProblemMark};
use crate::text::excerpt;

const COLUMNS: [&str; 6] = ["case", "answer", "ending", "length", "apples_eaten", "turns_taken"];
const MISTAKE_COLUMNS: [&str; 4] = ["case", "answer", "result", "right_answer"];
const EXAMPLES: &str = "\
baem solve < case.in
baem solve data --cross-check --write
baem solve data --mistake 'wall-near (east) [after-last-turn] + apple-stays'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_parser = one_of(Engine::ALL, Engine::name), conflicts_with = "problem")]
    engine: Option<Engine>,
    #[arg(long)]
    cross_check: bool,
    #[arg(long)]
    write: bool,
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["engine", "cross_check", "write"])]
    #[arg(conflicts_with = "problem")]
    mistake: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

/// The result of solving one case.
struct Solved {
    outcome: Outcome,
    /// The simulated run of a solver that has the `--mistake` bug.
    mistake_run: Option<SimulatedRun>,
    warnings: Vec<FileError>,
    /// The error in the case's stored answer, which only `--cross-check` looks for.
    wrong_answer: Option<FileError>,
}

pub fn run(
    args: &SolveArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let problem = args.problem.open(&args.programs.judge_args(), console)?;
    if problem.identity().is_some() {
        return solve_own_problem(args, &*problem, limits, console);
    }

    let model = match &args.mistake {
        Some(name) => Some(models_named(name)?[0]),
        None => None,
    };
    if args.paths.is_empty() || is_stdin(&args.paths) {
        return solve_stdin(args, model, limits.unwrap_or(Limits::BOJ), console);
    }

    let mut listing = list_cases(args, &*problem, limits, console)?;
    let results =
        in_parallel(Phase::Solving, &listing.cases, console, |file| solve_file(args, model, file))?;

    let mut solved_cases = Vec::new();
    for (file, result) in listing.cases.iter().zip(results) {
        match result {
            Ok(solved) => {
                console.warn_of_all(&solved.warnings);
                listing.errors.extend(solved.wrong_answer.clone());
                solved_cases.push((file.name.as_str(), solved));
            }
            Err(error) => listing.errors.push(error),
        }
    }
    for error in &listing.errors {
        console.error(error);
    }

    // A single file argument prints just the answer. Any other input prints a table.
    let stdout = Path::new("<stdout>");
    match (&args.paths[..], &solved_cases[..]) {
        (_, []) => {}
        ([path], [(_, solved)]) if *path == listing.cases[0].path => print_answer(solved, console)?,
        _ if model.is_some() => console.print(mistake_table(&solved_cases).at(stdout)?)?,
        _ => console.print(outcome_table(&solved_cases).at(stdout)?)?,
    }

    if args.write && !solved_cases.is_empty() {
        console.remark(Remark::SavedAnswers { answers: solved_cases.len() });
    }
    Ok(Status::from_counts(listing.errors.len(), 0))
}

/// Lists the cases to solve. Fails if they belong to another problem, or if `--write` has no usable
/// path for their answers.
fn list_cases(
    args: &SolveArgs,
    problem: &dyn Problem,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Listing, FileError> {
    let listing = Listing::of(&args.paths, limits, read_package);
    listing.require_problem(problem.identity())?;
    console.warn_of_all(&listing.warnings);
    if args.write {
        listing.check_answer_paths()?;
    }
    Ok(listing)
}

/// Runs `baem solve` for a user's own problem, whose answers come from its solution.
fn solve_own_problem(
    args: &SolveArgs,
    problem: &dyn Problem,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let confirmed_answer = |input: &Input, path: &Path| {
        problem.confirm(input).and_then(|()| problem.answer(input)).at(path)
    };
    if args.paths.is_empty() || is_stdin(&args.paths) {
        if args.write {
            return Err(UsageError::WriteWithStdin { flag: "--write" }.into());
        }
        let input = read_stdin(problem, limits.unwrap_or(Limits::BOJ), console)?;
        console.print(confirmed_answer(&input, Path::new(STDIN))?)?;
        return Ok(Status::Success);
    }

    let listing = list_cases(args, problem, limits, console)?;
    let comparer = comparer_for(&listing, problem, &args.programs.judge_args(), console)?;
    // Record the problem in each folder just before the first answer is written. Any later, and an
    // interrupted run could leave answers that would be taken for Snake's. Any earlier, and a suite
    // of another problem, in which no case is valid, would be marked too.
    let marked = LazyLock::new(|| {
        let Some(identity) = problem.identity() else { return Ok(()) };
        let mut folders = args.paths.iter().filter(|path| path.is_dir());
        folders.try_for_each(|folder| ProblemMark::write(folder, identity))
    });

    let is_one_file = matches!(&args.paths[..], [path] if !Listing::is_suite(path));
    let results = in_parallel(Phase::Solving, &listing.cases, console, |file| {
        let input = file.validate(problem)?.required()?;
        let answer = confirmed_answer(&input, &file.path)?;
        let mut warning = None;
        if args.write {
            (*marked).clone()?;
            warning = file.save_answer(&answer)?;
        } else if args.cross_check {
            file.check_answer(problem, &comparer, &input, &answer)?.map_or(Ok(()), Err)?;
        }
        Ok::<_, FileError>((if is_one_file { answer } else { excerpt(answer.as_bytes()) }, warning))
    })?;

    let mut errors = listing.errors;
    let mut answers = Vec::new();
    for (file, result) in listing.cases.iter().zip(results) {
        match result {
            Ok((answer, warning)) => {
                console.warn_of_all(warning);
                answers.push((file.name.as_str(), answer));
            }
            Err(error) => errors.push(error),
        }
    }
    for error in &errors {
        console.error(error);
    }
    match &answers[..] {
        [] => {}
        [(_, answer)] if is_one_file => console.print(answer)?,
        _ => console.print(answer_table(&answers).at(Path::new("<stdout>"))?)?,
    }
    if args.write && !answers.is_empty() {
        console.remark(Remark::SavedAnswers { answers: answers.len() });
    }
    Ok(Status::from_counts(errors.len(), 0))
}

fn solve_stdin(
    args: &SolveArgs,
    model: Option<Model>,
    limits: Limits,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.write {
        return Err(UsageError::WriteWithStdin { flag: "--write" }.into());
    }
    let case = Case::from_input(read_stdin(&Snake, limits, console)?);
    let solved = play(args, model, case, Path::new(STDIN))?;
    console.warn_of_all(&solved.warnings);
    print_answer(&solved, console)?;
    Ok(Status::Success)
}

/// Solves one file, and then saves its answer or checks the stored one, as the flags ask.
fn solve_file(
    args: &SolveArgs,
    model: Option<Model>,
    file: &CaseFile,
) -> Result<Solved, FileError> {
    let mut solved = play(args, model, read_file(file)?, &file.path)?;
    if args.write {
        solved.warnings.extend(file.save_answer(&canonical_answer(solved.outcome.answer))?);
    } else if args.cross_check {
        solved.wrong_answer = file.check_stored_answer(|| solved.outcome.answer.to_string())?;
    }
    Ok(solved)
}

/// Simulates a case with the chosen engine, and also with `model` if given. `path` identifies the
/// case in error messages.
fn play(
    args: &SolveArgs,
    model: Option<Model>,
    case: Case,
    path: &Path,
) -> Result<Solved, FileError> {
    let engine = args.engine.unwrap_or_else(|| Engine::default_for(&case));
    let mut warnings = Vec::new();
    let outcome = if args.cross_check {
        let (outcome, other_engine_count) = cross_check(&case, engine).at(path)?;
        if other_engine_count == 0 {
            let engine = engine.name();
            warnings.push(FileError::new(path, Warning::NotCrossChecked { engine }));
        }
        outcome
    } else {
        engine.play(&case).at(path)?
    };

    let mistake_run =
        model.map(|model| Predictions::with_answer(case, outcome.answer).run_of(model));
    Ok(Solved { outcome, mistake_run, warnings, wrong_answer: None })
}

/// Prints the answer of one case. If the simulated mistake prints no number, a remark explains why.
fn print_answer(solved: &Solved, console: &Console) -> Result<(), FileError> {
    let Some(mistake_run) = solved.mistake_run else {
        return console.print(canonical_answer(solved.outcome.answer));
    };
    match mistake_run.number() {
        Some(number) => console.print(format!("{number}\n"))?,
        None if mistake_run.lost_tail => console.remark(Remark::ReadsOutside),
        None => console.remark(Remark::NoNumber(mistake_run.predicted)),
    }
    Ok(())
}

/// Returns a CSV table with the answer of each named case.
fn answer_table(answers: &[(&str, String)]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut csv = CsvWriter::new(&mut text, ["case", "answer"], Bom::Omit)?;
    for (name, answer) in answers {
        csv.row([name, answer])?;
    }
    csv.finish()?;
    Ok(text)
}

/// Returns a CSV table with the outcome of each named case.
fn outcome_table(solved_cases: &[(&str, Solved)]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut csv = CsvWriter::new(&mut text, COLUMNS, Bom::Omit)?;
    for (name, Solved { outcome, .. }) in solved_cases {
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

/// Returns a CSV table with the mistake's answer beside the right one, for each named case.
fn mistake_table(solved_cases: &[(&str, Solved)]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut csv = CsvWriter::new(&mut text, MISTAKE_COLUMNS, Bom::Omit)?;
    for (name, Solved { outcome, mistake_run, .. }) in solved_cases {
        let result = mistake_run.map(|played| played.code(outcome.answer));
        csv.row([name, &mistake_run.and_then(SimulatedRun::number), &result, &outcome.answer])?;
    }
    csv.finish()?;
    Ok(text)
}
