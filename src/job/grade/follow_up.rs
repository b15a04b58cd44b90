//! The runs that `grade` makes beyond the suite's: new cases that test a diagnosis, and sanitizers.

use std::sync::Arc;

use super::SuiteRuns;
use crate::diagnosis::{Challenger, Diagnosis, Hypotheses, Observed, Predictions, TestDepth};
use crate::job::sanitize::{SanitizerFinding, SanitizerWarning, Sanitizing};
use crate::job::{Assigned, JobResult, Runs, Share, SolverResult};
use crate::judge::{Built, Judge, Mode, RunError, TestCase, Verdict, WarmPolicy, WarmStatus};
use crate::progress::{Phase, Progress, in_parallel};
use crate::submissions::Submission;
use crate::suite::Suite;

/// After fewer runs than this, a test would take many times as long as the grading did.
const MIN_RUNS_TO_TEST: usize = 10;

#[derive(Clone, Copy)]
pub struct FollowUp {
    pub depth: TestDepth,
    /// Whether every C and C++ solver is run with sanitizers, and not only those that need explaining.
    pub sanitizes_all: bool,
}

pub(super) struct FollowUpJob<'a> {
    pub wanted: FollowUp,
    pub solvers: &'a [Assigned<'a, Submission>],
    pub judge: &'a dyn Judge,
    pub progress: &'a dyn Progress,
}

impl FollowUpJob<'_> {
    /// Builds the solver only if there is a case to run. One that cannot be run keeps its diagnosis untested.
    pub fn test(&self, job: &JobResult<SuiteRuns>, index: usize, hypotheses: &mut Hypotheses) {
        let (result, suite) = (&job.solvers[index], &job.cases);
        let is_cheap = result.runs.0.len() - result.runs.skipped() >= MIN_RUNS_TO_TEST;
        // `merge` diagnoses a solver that is split among shards again, from all its results.
        if result.share != Share::WHOLE || !(is_cheap || self.wanted.depth == TestDepth::Full) {
            return;
        }
        let (solver, progress) = (&self.solvers[index].item.solver, self.progress);
        let mut challenger = Challenger::new(suite.limits, self.wanted.depth);
        let Some(mut case) = challenger.next_case(hypotheses, progress) else {
            return;
        };
        let Ok(Built::Ready(runner)) = self.judge.plan(solver).and_then(|plan| (plan.build)())
        else {
            return;
        };
        let mode = if result.warm == WarmStatus::Used { self.judge.mode() } else { Mode::Fresh };
        let policy = WarmPolicy::new(&solver.name, mode, u64::MAX);
        let short_limit = (runner.time_limit() / 8).max(result.runs.slowest_finished() * 4);
        while let Ok(run) = policy.screen(&*runner, &TestCase::of("", &case), Some(short_limit)) {
            let predictions = Arc::new(Predictions::of(case));
            if let Some(observed) = Observed::of(&run, predictions.answer) {
                hypotheses.observe(&predictions, observed, progress);
            }
            match challenger.next_case(hypotheses, progress) {
                Some(next) => case = next,
                None => return,
            }
        }
    }

    pub fn sanitize(&self, job: &mut JobResult<SuiteRuns>) {
        let is_due = |it: &SolverResult<SuiteRuns>| {
            let has_run = it.runs.0.iter().any(|(_, run)| run.usage.is_some());
            has_run && (self.wanted.sanitizes_all || needs_explaining(it))
        };
        let mut due: Vec<_> =
            (0..job.solvers.len()).filter(|&it| is_due(&job.solvers[it])).collect();
        due.retain(|&it| Sanitizing::applies_to(self.judge, &self.solvers[it].item.solver));
        if due.is_empty() {
            return;
        }
        let found = in_parallel(Phase::Sanitizing, &due, self.progress, |&index| {
            let result = &job.solvers[index];
            let mut diagnosis = result.diagnosis.clone();
            let finding = self.find(index, result, &job.cases, &mut diagnosis)?;
            Ok::<_, SanitizerWarning>((finding, diagnosis))
        });
        let found = found.ok().filter(|_| !self.progress.is_interrupted());
        for (index, found) in due.into_iter().zip(found.into_iter().flatten()) {
            let result = &mut job.solvers[index];
            match found {
                Ok(found) => (result.sanitizer, result.diagnosis) = found,
                Err(warning) => job.diagnostics.warn(warning),
            }
        }
    }

    fn find(
        &self,
        index: usize,
        result: &SolverResult<SuiteRuns>,
        suite: &Suite,
        diagnosis: &mut Option<Diagnosis>,
    ) -> Result<Option<SanitizerFinding>, SanitizerWarning> {
        let Some(sanitizing) = Sanitizing::of(self.judge, &self.solvers[index].item.solver)? else {
            return Ok(None);
        };
        if needs_explaining(result) {
            let failures = result
                .runs
                .failures()
                .map(|(case, run)| Ok((load_case(suite, case)?, run.clone())));
            if let Some(finding) = sanitizing.explain(failures, diagnosis)? {
                return Ok(Some(finding));
            }
        }
        let finished = result.runs.0.iter().filter(|(_, run)| {
            self.wanted.sanitizes_all
                && matches!(
                    run.verdict,
                    Verdict::Accepted | Verdict::WrongAnswer | Verdict::RunTimeError
                )
        });
        let found = sanitizing.first_finding(finished.map(|&(case, _)| load_case(suite, case)))?;
        Ok(found.map(|(finding, _)| finding))
    }
}

fn needs_explaining(result: &SolverResult<SuiteRuns>) -> bool {
    let failure = result.runs.deciding_run().filter(|run| run.verdict.shows_a_bug());
    failure.is_some_and(|run| Sanitizing::may_explain(run, result.diagnosis.as_ref()))
}

pub(super) fn load_case(suite: &Suite, index: usize) -> Result<TestCase, RunError> {
    let case = &suite.cases[index];
    Ok(TestCase {
        name: case.name.clone(),
        input: suite.input(case)?,
        expected: suite.expected(case)?,
    })
}
