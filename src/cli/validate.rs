//! `baem validate` checks case files against the constraints, and their stored answers against the
//! reference. With `--fix` it rewrites cases in the canonical form.

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError};
use super::one_case::{STDIN, is_stdin, stdin_bytes};
use crate::files::FileError;
use crate::files::atomic::RenameWarning;
use crate::package::read_package;
use crate::progress::{Phase, in_parallel};
use crate::snake::game::{Limits, check_canonical, read_case, solve};
use crate::suite::{CaseFile, Listing};
use crate::text::ToMessage;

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
}

/// The result of checking one case file.
#[derive(Default)]
struct Checked {
    /// Why the input is invalid, or `None` for a valid case.
    finding: Option<FileError>,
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
    if is_stdin(&args.paths) {
        return validate_stdin(args, limits.unwrap_or(Limits::BOJ), console);
    }
    let mut listing = Listing::of(&args.paths, limits, read_package);
    console.warn_of_all(&listing.warnings);
    let results =
        in_parallel(Phase::Validating, &listing.cases, console, |file| check(args, file))?;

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
    limits: Limits,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.fix {
        return Err(UsageError::WriteWithStdin { flag: "--fix" }.into());
    }

    let bytes = stdin_bytes(console)?;
    let finding = match read_case(&bytes, limits) {
        Ok(case) if args.strict => check_canonical(&bytes, &case).err(),
        Ok(_) => None,
        Err(finding) => Some(finding),
    };

    let invalid_count = usize::from(finding.is_some());
    if let Some(finding) = finding {
        console.print(format!("{}\n", finding.in_file(STDIN.as_ref()).to_message()))?;
    }
    console.remark(Remark::Checked {
        cases: 1,
        valid: 1 - invalid_count,
        invalid: invalid_count,
        wrong_answers: None,
    });
    Ok(Status::from_counts(0, invalid_count))
}

/// Checks one file, and rewrites it under `--fix`. An invalid case is a finding and not an error:
/// this fails only if the file cannot be read or written.
fn check(args: &ValidateArgs, file: &CaseFile) -> Result<Checked, FileError> {
    let bytes = file.storage.read(&file.path)?;
    let case = match read_case(&bytes, file.limits).map_err(|error| error.in_file(&file.path)) {
        Ok(case) => case,
        Err(finding) => return Ok(Checked { finding: Some(finding), ..Checked::default() }),
    };
    let wrong_answer = file.wrong_answer(|| solve(&case).answer.to_string())?;

    let mut checked = Checked { wrong_answer, ..Checked::default() };
    if (args.strict || args.fix)
        && let Err(finding) = check_canonical(&bytes, &case)
    {
        if args.fix {
            checked.rename_warning = file.storage.write(&file.path, &case.to_string())?;
            checked.was_rewritten = true;
        } else {
            checked.finding = Some(finding.in_file(&file.path));
        }
    }
    Ok(checked)
}
