//! The steps that `grade`, `grade --students` and `check` all take before they run solvers on a
//! suite.
//!
//! The *journal* is a file that records each finished run, so that `--resume` can reuse it.

use std::path::PathBuf;

use super::console::Console;
use super::exit::CommandError;
use super::messages::UsageError;
use crate::job::Assigned;
use crate::job::grade::{Confirmation, GradeJob, Journal, StopRule, case_keys};
use crate::judge::{Fingerprint, LocalJudge, RunSettings};
use crate::report::Destination;
use crate::submissions::Submission;
use crate::suite::Suite;

/// Maximum number of runs in one job. Each result takes about 100 bytes of memory until the report
/// is written.
const MAX_RUNS: u64 = 50_000_000;

/// The judge and the journal of one job on a suite.
pub struct Grading<'a> {
    pub judge: LocalJudge<'a>,
    /// The fingerprint of each case, under which the journal stores that case's results.
    pub case_keys: Vec<Fingerprint>,
    pub journal: Journal,
    console: &'a Console,
}

impl<'a> Grading<'a> {
    /// Opens the judge, and the journal in the report's folder. With `resume`, the journal keeps
    /// its earlier results.
    ///
    /// Solvers cannot read the suite, the reports, or `private_paths`.
    pub fn open(
        settings: &'a RunSettings,
        suite: &Suite,
        private_paths: &[PathBuf],
        destination: &Destination,
        resume: bool,
        console: &'a Console,
    ) -> Result<Self, CommandError> {
        let hidden_from_solvers = [private_paths, &suite.paths, &destination.paths()].concat();
        let judge = LocalJudge::new(settings, &hidden_from_solvers, console)?;
        let case_keys = case_keys(suite, console)?;
        let journal = Journal::open(destination.folder(), resume)?;
        console.warn_of_all(&journal.rename_warning);
        Ok(Self { judge, case_keys, journal, console })
    }

    /// Returns the job that runs `solvers` on `suite`, which must be the suite given to `open`.
    pub fn job<'job>(
        &'job self,
        solvers: &'job [Assigned<'job, Submission>],
        suite: Suite,
        rule: StopRule,
    ) -> GradeJob<'job> {
        GradeJob {
            solvers,
            suite,
            case_keys: &self.case_keys,
            rule,
            confirmation: Confirmation::FirstFailure,
            sanitizes_all: false,
            judge: &self.judge,
            journal: &self.journal,
            progress: self.console,
        }
    }

    /// Returns a fingerprint of all the cases together.
    pub fn suite_key(&self) -> Fingerprint {
        Fingerprint::default().and_all(&self.case_keys)
    }
}

/// Fails before any work is done if the results would not fit in memory.
pub fn refuse_too_many_runs(solvers: usize, suite: &Suite) -> Result<(), UsageError> {
    let runs = solvers as u64 * suite.cases.len() as u64;
    if runs > MAX_RUNS {
        return Err(UsageError::TooManyRuns { runs, max: MAX_RUNS });
    }
    Ok(())
}
