//! `baem validate`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{Failure, Status};
use crate::files::Fault;
use crate::files::printable::{counted, escape_controls};
use crate::game::{Limits, check_canonical};
use crate::progress::in_parallel;
use crate::suite::{CaseFile, Listing};

const EXAMPLES: &str = "\
Examples:
  baem validate data --strict
  baem validate typed-by-hand.in --fix";

/// Check that cases keep to the constraints
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Case files, or folders or zips of NAME.in
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Also demand the canonical form: LF, single spaces, a final newline, nothing else
    #[arg(long)]
    strict: bool,

    /// Rewrite valid cases into the canonical form; no value changes
    #[arg(long)]
    fix: bool,
}

enum Validity {
    Valid,
    Rewritten,
    Invalid(Fault),
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, Failure> {
    let mut listing = Listing::of(&args.paths, limits);
    let results = in_parallel("validating", &listing.cases, console, |file| {
        check(args, file)
    })?;
    let mut lines = Vec::new();
    let (mut valid, mut invalid) = (0, 0);
    for (file, result) in listing.cases.iter().zip(results) {
        match result {
            Ok(Validity::Valid) => valid += 1,
            Ok(Validity::Rewritten) => {
                valid += 1;
                lines.push(Fault::new(&file.path, "rewritten into the canonical form"));
            }
            Ok(Validity::Invalid(finding)) => {
                invalid += 1;
                lines.push(finding);
            }
            Err(fault) => listing.faults.push(fault),
        }
    }
    let lines = lines
        .iter()
        .map(|line| escape_controls(&line.to_string()) + "\n");
    console.print(lines.collect::<String>())?;
    listing.faults.iter().for_each(|fault| console.error(fault));
    if valid + invalid > 0 {
        let checked = counted(valid + invalid, "case");
        console.remark(format!(
            "Checked {checked}: {valid} valid, {invalid} invalid"
        ));
    }
    Ok(Status::of(listing.faults.len(), invalid))
}

/// Fails where the file cannot be read or written, which says nothing about the case.
fn check(args: &Args, file: &CaseFile) -> Result<Validity, Fault> {
    let bytes = file.shelf.read(&file.path)?;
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
            file.shelf.write(&file.path, &case.to_string())?;
            Validity::Rewritten
        }
        Err(finding) => Validity::Invalid(finding.in_file(&file.path)),
    })
}
