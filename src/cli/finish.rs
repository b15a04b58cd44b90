//! The last step of `grade`, `diff`, `stress` and `merge`: storing and printing the report, and
//! choosing the exit code.

use std::path::Path;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{UsageError, Warning};
use crate::files::encoding::path_text;
use crate::progress::{Phase, Progress};
use crate::report::{Destination, JobReport, Layout};
use crate::text::shell_word;

/// The results are printed even if they cannot be stored.
pub fn finish<R: Layout>(
    report: &mut JobReport<R>,
    destination: &Destination,
    console: &Console,
) -> Result<Status, CommandError> {
    let (job, folder) = (&report.job, destination.folder());
    console.warn_of_all(&job.diagnostics.warnings);
    (job.diagnostics.errors.iter()).for_each(|error| console.error(error));
    match &mut report.shard {
        None if job.solvers.is_empty() => return Ok(Status::Error),
        None => {}
        Some(heading) => {
            (heading.is_partial, heading.errors) = (job.is_partial(), console.errors());
            heading.warnings.clone_from(&job.diagnostics.warnings);
        }
    }
    let cases = R::suite(&job.cases).map_or(1, |suite| suite.cases.len());
    console.begin(Phase::WritingReport, (job.solvers.len() * cases) as u64);
    let stored = destination.store(report);
    console.warn_of_all(stored.iter().flatten());
    console.print(report.render(folder, stored.is_ok()))?;
    if report.has_journal && (stored.is_err() || job.is_partial()) {
        advise_resuming(folder, console);
    }
    stored?;
    console.check_interrupt()?;
    refuse_errors(console)?;
    if job.solvers.is_empty() && report.shard.is_some() {
        return Err(UsageError::EmptyShard.into());
    }
    if !job.solvers.iter().any(|solver| solver.runs.has_results()) {
        return Err(UsageError::NothingGraded.into());
    }
    let findings = (job.solvers.iter()).filter(|solver| solver.is_finding(&job.cases));
    Ok(Status::of(0, findings.count()))
}

/// Tells how to finish a report that is partial.
pub fn advise_resuming(folder: &Path, console: &Console) {
    console.warn(Warning::PartialReport { folder: shell_word(&path_text(folder)) });
}

/// Fails if errors have been printed, since a table may have pushed them off the screen.
pub fn refuse_errors(console: &Console) -> Result<(), UsageError> {
    match console.errors().len() {
        0 => Ok(()),
        errors => Err(UsageError::SeeErrors { errors }),
    }
}
