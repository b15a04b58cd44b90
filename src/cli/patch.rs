//! The flags `--patch`, `--no-patch` and `--patch-time`, and the step of `grade` and `stress` that
//! searches for patches.
//!
//! A *patch* is a small change to a failing solver's source that makes it pass.

use std::time::Duration;

use super::console::Console;
use crate::job::JobResult;
use crate::job::patch::{PatchJob, PatchOutcome, PatchableRuns, SolverToPatch};
use crate::judge::{Judge, parse_duration};
use crate::problem::{Limits, Problem};
use crate::progress::Progress;
use crate::report::{Destination, JobKind, JobReport};
use crate::submissions::Submission;

#[derive(clap::Args)]
pub struct PatchArgs {
    #[arg(long, overrides_with = "no_patch")]
    patch: bool,
    #[arg(long, overrides_with = "patch")]
    no_patch: bool,
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    patch_time: Duration,
}

impl PatchArgs {
    /// Tells whether the user asked for patches with `--patch`.
    pub fn is_requested(&self) -> bool {
        self.patch
    }

    pub fn is_declined(&self) -> bool {
        self.no_patch
    }

    /// Returns the job that searches for patches within `--patch-time`.
    pub fn job_for<'a>(
        &self,
        problem: &'a dyn Problem,
        limits: Limits,
        judge: &'a dyn Judge,
        console: &'a Console,
    ) -> PatchJob<'a> {
        PatchJob {
            problem,
            limits,
            family: None,
            found: Vec::new(),
            time: self.patch_time,
            judge,
            progress: console,
        }
    }

    /// Prints the failures in `report`, then searches for patches and adds the patches to the
    /// report. Printing first lets the user read the failures during the search, even if they then
    /// press Ctrl-C.
    pub fn add_patches<R: JobKind + PatchableRuns>(
        &self,
        patching: &PatchJob,
        submissions: &[Submission],
        report: &mut JobReport<R>,
        destination: &Destination,
        console: &Console,
    ) {
        if console.is_interrupted() || self.solvers_to_patch(&report.job, submissions).is_empty() {
            return;
        }
        // Ignore a write error here, so that the report is still stored. The error is reported when
        // the rest of the report is printed.
        console.print(report.render_failures_early(destination.folder())).ok();
        for (index, outcome) in self.search(patching, submissions, &report.job) {
            report.set_patch_outcome(index, outcome);
        }
    }

    /// Returns the outcome for each failing solver of `job`, with the solver's index.
    pub fn search<R: JobKind + PatchableRuns>(
        &self,
        patching: &PatchJob,
        submissions: &[Submission],
        job: &JobResult<R>,
    ) -> Vec<(usize, PatchOutcome)> {
        let solvers = self.solvers_to_patch(job, submissions);
        if solvers.is_empty() {
            return Vec::new();
        }
        let outcomes = patching.run(&solvers, R::suite(&job.cases));
        solvers.iter().map(|solver| solver.index).zip(outcomes).collect()
    }

    /// Returns the failing solvers. Those in a language that baem cannot patch are included only
    /// under `--patch`, so that only a user who asked for patches is told that the language is not
    /// supported.
    fn solvers_to_patch<'a, R: PatchableRuns>(
        &self,
        job: &'a JobResult<R>,
        submissions: &'a [Submission],
    ) -> Vec<SolverToPatch<'a>> {
        let mut solvers = SolverToPatch::all_in(job, submissions);
        solvers.retain(|solver| self.patch || solver.has_parser());
        solvers
    }
}
