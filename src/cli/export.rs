//! `baem export` writes a suite as a package for an online judge.

use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::fail_if_errors_printed;
use super::judge_args::ProgramArgs;
use super::messages::{Remark, UsageError};
use super::problem_args::ProblemArgs;
use super::solver_args::find;
use super::suite_args::{open_for_problem, require_cases};
use super::values::{one_of, path_to_write};
use crate::files::read::read_text;
use crate::judge::{ByteSize, Languages, parse_duration};
use crate::package::{
    ExportWarning, Format, Package, PackedSolver, Statement, exported_case_count, own_problem,
    require_format_supports_own_problem, require_same_comparison, warnings, write_package,
};
use crate::snake;
use crate::snake::game::Limits;
use crate::submissions::{Expected, ExpectedScores, Selection};
use crate::subtask::Points;
use crate::suite::Suite;
use crate::text::Message;

const EXAMPLES: &str = "\
baem export --format hydro --cases data --out snake.zip
baem export --format kattis --cases data --solvers solutions --out snake
baem export --format cms --cases data --statement snake.md --out snake --force
baem export --format handout --cases data --out handout.zip";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Format,
    #[arg(long, value_name = "PATH", value_parser = path_to_write())]
    out: PathBuf,
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
    #[arg(long, value_name = "DIR")]
    solvers: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

pub fn run(
    args: &ExportArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let refused = |refusal| CommandError::Other(Message::from(refusal));
    let mut statement_file = args.statement.clone();
    if let Some(file) = args.problem.file()? {
        statement_file = statement_file.or(file.statement);
        require_format_supports_own_problem(args.format, statement_file.is_some())
            .map_err(refused)?;
    }

    let judging = args.programs.judge_args();
    let suite = open_for_problem(args.cases.as_deref(), &args.problem, limits, &judging, console)?;
    let suite = require_cases(suite, console)?;
    require_same_comparison(&suite, args.format).map_err(refused)?;
    if !suite.errors.is_empty() {
        return Err(UsageError::SuiteHasErrors.into());
    }

    let solvers = args.solvers.as_ref().map(|folder| solvers_to_pack(folder, &suite, console));
    let mut problem = match suite.problem.identity() {
        Some(own) => own_problem(&own.name, &suite, snake::package::subtask_lines(&suite))?,
        None => snake::package::problem(&suite, args.format)?,
    };
    edit_statement(&mut problem.statement, statement_file.as_deref(), args, console)?;
    let package = Package {
        format: args.format,
        suite: &suite,
        problem,
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
        solvers: solvers.transpose()?,
    };

    console.defer_interrupts();
    console.warn_of_all(write_package(&package, &args.out, args.force, console)?);
    console.warn_of_all(warnings(&package, &args.out));
    console.remark(Remark::WroteCases {
        cases: exported_case_count(&package) as u64,
        path: args.out.clone(),
    });
    Ok(Status::Success)
}

/// Replaces the statement with the Markdown in `file`, and its title with `--title`. The statement
/// keeps its description of the subtasks.
fn edit_statement(
    statement: &mut Statement,
    file: Option<&Path>,
    args: &ExportArgs,
    console: &Console,
) -> Result<(), CommandError> {
    if let Some(path) = file {
        let edited = Statement::from_markdown(&read_text(path)?, path, &statement.title)?;
        *statement = Statement { subtasks: take(&mut statement.subtasks), ..edited };
    }
    if let Some(title) = args.title.as_deref().filter(|title| !title.trim().is_empty()) {
        statement.set_title(title);
    }

    if args.format.has_statement() {
        console.warn_of_all(&statement.warnings);
    } else if args.statement.is_some() || args.title.is_some() {
        console.warn(ExportWarning::StatementLost { format: args.format.name() });
    }
    Ok(())
}

/// Returns the user's solvers under `path`, to go into the package. Fails if any cannot be used.
fn solvers_to_pack(
    path: &PathBuf,
    suite: &Suite,
    console: &Console,
) -> Result<Vec<PackedSolver>, CommandError> {
    let selection = Selection {
        paths: std::slice::from_ref(path),
        commands: &[],
        include: &[],
        exclude: &[],
        languages: &Languages::load(None)?,
    };
    let mut found = find(&selection, console)?;
    fail_if_errors_printed(console)?;

    let full_score = suite.full_score();
    let scores = ExpectedScores::read(&selection, &mut found, full_score)?;
    console.warn_of_all(&scores.unread_files);

    let mut solvers = Vec::new();
    for submission in &mut found {
        // A judge that gives points calls a solver partially accepted if it earns some points,
        // whatever the verdict of its first failure is.
        let earns_some_points = scores
            .of(&submission.name)
            .is_some_and(|score| Points::ZERO < score && score < full_score);
        if earns_some_points && !suite.subtasks.is_empty() {
            submission.expected = Expected::SomePoints;
        }
        solvers.push(PackedSolver::of(submission)?.ok_or(UsageError::NoSolver)?);
    }
    Ok(solvers)
}
