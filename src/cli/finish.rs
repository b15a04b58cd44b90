//! The last step of `grade`, `diff`, `stress`, `merge` and `check`: storing and printing the
//! report, and choosing the exit code.
//!
//! A *shard* is one part of a job that was split across machines with `--shard`.

use std::path::Path;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{UsageError, Warning};
use crate::files::encoding::path_text;
use crate::progress::{Phase, Progress};
use crate::report::{CheckRecord, Destination, JobKind, JobReport};
use crate::text::shell_word;

/// Stores and prints the report, and returns the exit code. The results are printed even if they
/// cannot be stored.
pub fn finish<R: JobKind>(
    report: &mut JobReport<R>,
    destination: &Destination,
    console: &Console,
) -> Result<Status, CommandError> {
    let job = &report.job;
    console.warn_of_all(&job.diagnostics.warnings);
    for error in &job.diagnostics.errors {
        console.error(error);
    }

    // A shard is stored even if it has no solvers, because `merge` needs every shard. Its errors
    // are stored too, so that `merge` can report them.
    if let Some(heading) = &mut report.shard {
        heading.is_partial = job.is_partial();
        heading.errors = console.errors();
        heading.warnings.clone_from(&job.diagnostics.warnings);
    } else if job.solvers.is_empty() {
        return Ok(Status::Error);
    }

    let folder = destination.folder();
    let case_count = R::suite(&job.cases).map_or(1, |suite| suite.cases.len());
    console.begin(Phase::WritingReport, (job.solvers.len() * case_count) as u64);
    let stored = destination.store(report);
    if let Ok(warnings) = &stored {
        console.warn_of_all(warnings);
    }
    console.print(report.render(folder, stored.is_ok()))?;
    if report.has_journal && (stored.is_err() || job.is_partial()) {
        advise_resuming(folder, console);
    }

    stored?;
    console.check_interrupt()?;
    fail_if_errors_printed(console)?;
    if job.solvers.is_empty() && report.shard.is_some() {
        return Err(UsageError::EmptyShard.into());
    }
    if !job.solvers.iter().any(|solver| solver.runs.has_results()) {
        return Err(UsageError::NothingGraded.into());
    }

    let has_finding = job.solvers.iter().any(|solver| solver.should_fail_job(&job.cases))
        || report.check.as_ref().is_some_and(CheckRecord::has_findings);
    Ok(if has_finding { Status::Finding } else { Status::Success })
}

/// Tells the user how to finish a report that is partial.
pub fn advise_resuming(folder: &Path, console: &Console) {
    console.warn(Warning::PartialReport { folder: shell_word(&path_text(folder)) });
}

/// Fails if any errors have been printed. This reminds the user of errors that have scrolled off
/// the screen because a long table followed them.
pub fn fail_if_errors_printed(console: &Console) -> Result<(), UsageError> {
    match console.errors().len() {
        0 => Ok(()),
        errors => Err(UsageError::SeeErrors { errors }),
    }
}
