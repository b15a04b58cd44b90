//! `baem validate`: checking case files against the constraints, and fixing their form.

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError};
use super::one_case::{STDIN, is_stdin, stdin_bytes};
use crate::files::FileError;
use crate::files::atomic::Kept;
use crate::game::{Limits, check_canonical, read_case};
use crate::progress::{Phase, in_parallel};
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

enum Validity {
    Valid,
    Rewritten(Option<Kept>),
    Invalid(FileError),
}

pub fn run(
    args: &ValidateArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    if is_stdin(&args.paths) {
        return validate_stdin(args, limits.unwrap_or(Limits::BOJ), console);
    }
    let mut listing = Listing::of(&args.paths, limits);
    console.warn_of_all(&listing.warnings);
    let results =
        in_parallel(Phase::Validating, &listing.cases, console, |file| check(args, file))?;
    let mut lines = Vec::new();
    let (mut valid, mut invalid) = (0, 0);
    for (file, result) in listing.cases.iter().zip(results) {
        match result {
            Ok(Validity::Valid) => valid += 1,
            Ok(Validity::Rewritten(kept)) => {
                console.warn_of_all(kept);
                valid += 1;
                lines.push(FileError::new(&file.path, Remark::Rewritten));
            }
            Ok(Validity::Invalid(finding)) => {
                invalid += 1;
                lines.push(finding);
            }
            Err(error) => listing.errors.push(error),
        }
    }
    let lines = lines.iter().map(|line| format!("{}\n", line.to_message()));
    console.print(lines.collect::<String>())?;
    listing.errors.iter().for_each(|error| console.error(error));
    let cases = valid + invalid;
    if cases > 0 {
        console.remark(Remark::Checked { cases, valid, invalid });
    }
    Ok(Status::of(listing.errors.len(), invalid))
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
        Ok(case) => check_canonical(&bytes, &case).err().filter(|_| args.strict),
        Err(finding) => Some(finding),
    };
    let invalid = usize::from(finding.is_some());
    if let Some(finding) = finding {
        console.print(format!("{}\n", finding.in_file(STDIN.as_ref()).to_message()))?;
    }
    let (cases, valid) = (1, 1 - invalid);
    console.remark(Remark::Checked { cases, valid, invalid });
    Ok(Status::of(0, invalid))
}

/// Fails where the file cannot be read or written, which says nothing about the case.
fn check(args: &ValidateArgs, file: &CaseFile) -> Result<Validity, FileError> {
    let bytes = file.storage.read(&file.path)?;
    let case = match file.parse(&bytes) {
        Ok(case) => case,
        Err(finding) => return Ok(Validity::Invalid(finding)),
    };
    if !(args.strict || args.fix) {
        return Ok(Validity::Valid);
    }
    Ok(match check_canonical(&bytes, &case) {
        Ok(()) => Validity::Valid,
        Err(_) if args.fix => {
            Validity::Rewritten(file.storage.write(&file.path, &case.to_string())?)
        }
        Err(finding) => Validity::Invalid(finding.in_file(&file.path)),
    })
}
