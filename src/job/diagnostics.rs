//! Collecting the errors and warnings of a job that are not a solver's fault.

use std::path::Path;

use crate::files::FileError;
use crate::judge::RunError;
use crate::submissions::Submission;
use crate::text::{Message, ToMessage, messages};

messages! {
    enum JobWarning {
        /// How many solvers were skipped for one missing toolchain.
        Skipped { solvers: usize, reason: RunError },
    }
}

#[derive(Default)]
pub struct Diagnostics {
    /// Errors caused by bad input or by a failure in baem itself.
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
}

impl Diagnostics {
    /// Collects the errors that prevented submissions from being judged. A missing toolchain is an
    /// error for a solver named explicitly on the command line. Other solvers that lack the
    /// toolchain share one warning.
    pub fn of<'a>(failed: impl Iterator<Item = (&'a Submission, Option<RunError>)>) -> Self {
        let mut diagnostics = Self::default();
        let mut skipped: Vec<(RunError, usize)> = Vec::new();
        for (submission, error) in failed {
            match error {
                None | Some(RunError::Interrupted) => {}
                Some(reason @ RunError::NoToolchain(_)) if !submission.is_named_directly => {
                    match skipped.iter_mut().find(|(seen_reason, _)| *seen_reason == reason) {
                        Some((_, solvers)) => *solvers += 1,
                        None => skipped.push((reason, 1)),
                    }
                }
                Some(error) => {
                    diagnostics.error(FileError::new(Path::new(&submission.name), error))
                }
            }
        }
        for (reason, solvers) in skipped {
            diagnostics.warn(JobWarning::Skipped { solvers, reason });
        }
        diagnostics.warnings.sort_by_cached_key(Message::in_english);
        diagnostics
    }

    pub fn error(&mut self, error: impl ToMessage) {
        self.errors.push(error.to_message());
    }

    /// Adds a warning, ignoring duplicates.
    pub fn warn(&mut self, warning: impl ToMessage) {
        let warning = warning.to_message();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
