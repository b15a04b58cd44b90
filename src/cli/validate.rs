//! `baem validate` checks case files against the constraints, and their stored answers against the
//! reference solution. With `--fix` it rewrites cases in the canonical form, which is the exact
//! layout in which baem writes a case.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judge_args::ProgramArgs;
use super::messages::{Remark, UsageError};
use super::one_case::{STDIN, is_stdin, stdin_bytes};
use super::problem_args::ProblemArgs;
use super::suite_args::comparer_for;
use crate::files::atomic::RenameWarning;
use crate::files::{AtPath, FileError};
use crate::judge::Comparer;
use crate::package::read_package;
use crate::problem::{Input, Problem, Validity};
use crate::progress::{Phase, in_parallel};
use crate::snake::game::{Case, Limits, check_canonical};
use crate::suite::{CaseFile, Listing};
use crate::text::{ToMessage, messages};

const EXAMPLES: &str = "\
baem validate data --strict
baem validate typed-by-hand.in --fix";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ValidateArgs {
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[arg(long)]
    strict: bool,
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    programs: ProgramArgs,
}

messages! {
    enum ValidateText {
        NoCanonicalForm,
        NoValidator,
    }
}

/// The result of checking one case file.
#[derive(Default)]
struct Checked {
    /// Why the input is invalid, or `None` for a valid case.
    finding: Option<FileError>,
    /// Set if the stored answer disagrees with the reference solution.
    wrong_answer: Option<FileError>,
    was_rewritten: bool,
    /// Set if `--fix` kept the original file under another name.
    rename_warning: Option<RenameWarning>,
}

pub fn run(
    args: &ValidateArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    if let Some(file) = args.problem.file()?.filter(|file| !file.has_snake_inputs) {
        if args.strict || args.fix {
            return Err(CommandError::Other(ValidateText::NoCanonicalForm.into()));
        }
        if file.validator.is_none() {
            console.warn(ValidateText::NoValidator);
        }
    }
    let judging = args.programs.judge_args();
    let problem = &*args.problem.open(&judging, console)?;
    if is_stdin(&args.paths) {
        return validate_stdin(args, problem, limits.unwrap_or(Limits::BOJ), console);
    }

    let mut listing = Listing::of(&args.paths, limits, read_package);
    listing.require_problem(problem.identity())?;
    console.warn_of_all(&listing.warnings);
    let comparer = comparer_for(&listing, problem, &judging, console)?;
    let results = in_parallel(Phase::Validating, &listing.cases, console, |file| {
        check(args, problem, &comparer, file)
    })?;

    let mut lines = Vec::new();
    let mut valid_count = 0;
    let mut invalid_count = 0;
    let mut wrong_answers = 0;
    for (file, result) in listing.cases.iter().zip(results) {
        let checked = match result {
            Ok(checked) => checked,
            Err(error) => {
                listing.errors.push(error);
                continue;
            }
        };
        console.warn_of_all(checked.rename_warning);
        if checked.was_rewritten {
            lines.push(FileError::new(&file.path, Remark::Rewritten));
        }
        if checked.finding.is_none() {
            valid_count += 1;
        } else {
            invalid_count += 1;
        }
        wrong_answers += usize::from(checked.wrong_answer.is_some());
        lines.extend(checked.finding);
        lines.extend(checked.wrong_answer);
    }

    let lines = lines.iter().map(|line| format!("{}\n", line.to_message()));
    console.print(lines.collect::<String>())?;
    for error in &listing.errors {
        console.error(error);
    }
    let cases = valid_count + invalid_count;
    if cases > 0 {
        let wrong_answers = (wrong_answers > 0).then_some(wrong_answers);
        console.remark(Remark::Checked {
            cases,
            valid: valid_count,
            invalid: invalid_count,
            wrong_answers,
        });
    }
    Ok(Status::from_counts(listing.errors.len(), invalid_count + wrong_answers))
}

fn validate_stdin(
    args: &ValidateArgs,
    problem: &dyn Problem,
    limits: Limits,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.fix {
        return Err(UsageError::WriteWithStdin { flag: "--fix" }.into());
    }

    let bytes = stdin_bytes(console)?;
    let path = Path::new(STDIN);
    let finding = match problem.validate(bytes.clone(), path, limits).at(path)? {
        Validity::Valid(input) if args.strict => canonical_form_error(&bytes, &input, path),
        Validity::Valid(_) => None,
        Validity::Invalid(finding) => Some(finding),
    };

    let invalid_count = usize::from(finding.is_some());
    if let Some(finding) = finding {
        console.print(format!("{}\n", finding.to_message()))?;
    }
    console.remark(Remark::Checked {
        cases: 1,
        valid: 1 - invalid_count,
        invalid: invalid_count,
        wrong_answers: None,
    });
    Ok(Status::from_counts(0, invalid_count))
}

/// Checks one file, and rewrites it under `--fix`. An invalid case is reported in
/// `Checked::finding`. This function fails only if the file cannot be read or written, or a program
/// of the problem fails.
fn check(
    args: &ValidateArgs,
    problem: &dyn Problem,
    comparer: &Comparer,
    file: &CaseFile,
) -> Result<Checked, FileError> {
    let bytes = file.storage.read(&file.path)?;
    let original_bytes = (args.strict || args.fix).then(|| bytes.clone());
    let input = match problem.validate(bytes, &file.path, file.limits).at(&file.path)? {
        Validity::Valid(input) => input,
        Validity::Invalid(finding) => {
            return Ok(Checked { finding: Some(finding), ..Checked::default() });
        }
    };

    let mut checked = Checked::default();
    if file.stored_answer().is_some() {
        let answer = problem.answer(&input).at(&file.path)?;
        checked.wrong_answer = file.check_answer(problem, comparer, &input, &answer)?;
    }
    let form_error =
        original_bytes.and_then(|bytes| canonical_form_error(&bytes, &input, &file.path));
    if let Some(finding) = form_error {
        if args.fix {
            checked.rename_warning = file.storage.write(&file.path, &input.to_text())?;
            checked.was_rewritten = true;
        } else {
            checked.finding = Some(finding);
        }
    }
    Ok(checked)
}

/// Returns how `bytes`, which hold a case of Snake, deviate from the canonical form, if they do.
fn canonical_form_error(bytes: &[u8], input: &Input, path: &Path) -> Option<FileError> {
    check_canonical(bytes, Case::of_input(input)).err().map(|finding| finding.in_file(path))
}
