//! Running a `stress` job on all threads, and shrinking a case that the user brings.

use std::iter::{empty, repeat_with};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::pool::RunnerPool;
use super::search::Search;
use super::subject::Subject;
use super::triage::{Triage, Triaged};
use super::{Budget, CaseSource, SearchOutcome, SecretCases, StressCases, StressRuns};
use crate::diagnosis::TestDepth;
use crate::game::{Case, Limits};
use crate::job::sanitize::{SanitizerWarning, Sanitizing};
use crate::job::{Assigned, Diagnostics, JobResult, SolverResult};
use crate::judge::{Built, Judge, RunError, RunResult, Runner, Solver, TestCase, WarmPolicy};
use crate::progress::Progress;
use crate::submissions::Submission;

/// How many of the cases that a C or C++ solver has passed are run again with sanitizers.
const SANITIZED_CASES: u64 = 120;

pub struct StressJob<'a> {
    pub judge: &'a dyn Judge,
    /// The time for shrinking and diagnosing each failure.
    pub shrink_time: Duration,
    pub progress: &'a dyn Progress,
}

/// The outcome of shrinking a case that the user brought.
pub enum Shrunk {
    Passes,
    DoesNotBuild(RunResult),
    To(Box<Triaged>),
}

impl StressJob<'_> {
    pub fn run(
        &self,
        solvers: &[Assigned<Submission>],
        source: &CaseSource,
        budget: Budget,
    ) -> JobResult<StressRuns> {
        let (phase, steps) = budget.steps();
        (self.progress).begin(phase, steps.saturating_mul(solvers.len() as u64));
        (self.judge).prescan(&Vec::from_iter(solvers.iter().map(|it| &it.item.solver)));
        let (pool, next) = (RunnerPool::new(rayon::current_num_threads()), AtomicUsize::new(0));
        let results: Vec<_> = solvers.iter().map(|_| OnceLock::new()).collect();
        rayon::broadcast(|_| {
            let indices = repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < solvers.len()) {
                results[index].get_or_init(|| self.stress(&solvers[index], source, budget, &pool));
            }
            pool.release();
        });
        let results = results.into_iter().filter_map(OnceLock::into_inner);
        let (results, errors, warnings): (Vec<_>, Vec<_>, Vec<_>) = results.collect();
        let mut diagnostics = Diagnostics::of(solvers.iter().map(|it| it.item).zip(errors));
        warnings.into_iter().flatten().for_each(|it| diagnostics.warn(it));
        let (seed, family) = (source.seed, source.family().to_owned());
        JobResult { cases: StressCases { seed, family }, solvers: results, diagnostics }
    }

    /// Also returns the error, if any, that left the work unfinished, and why no sanitizer was run.
    fn stress(
        &self,
        assigned: &Assigned<Submission>,
        source: &CaseSource,
        budget: Budget,
        pool: &RunnerPool,
    ) -> (SolverResult<StressRuns>, Option<RunError>, Option<SanitizerWarning>) {
        let (solver, share, progress) = (&assigned.item.solver, assigned.share, self.progress);
        let mut search = Search { source, budget, share, progress, shown: 0 };
        let policy = &WarmPolicy::new(&solver.name, self.judge.mode(), budget.max_runs());
        let (mut tried, mut outcome, mut diagnosis) = (0, SearchOutcome::Passed, None);
        let mut failures = Vec::new();
        let mut search_and_triage = |subject| {
            let searched = search.run(subject);
            (tried, outcome, diagnosis) = (searched.passed, SearchOutcome::Passed, None);
            let Some(failure) = searched.failure? else {
                return Ok(());
            };
            let earlier = (0..failure.origin.number).flat_map(|number| source.case(number));
            let (case, run, secrets) = (failure.case, failure.run, &SecretCases::default());
            let triage = Triage::new(subject, case, run, source.limits(), secrets);
            let triaged = triage.with_slowest_pass(searched.slowest).run(
                earlier.map(|(_, case)| case),
                source.survey(),
                self.shrink_time,
                TestDepth::Full,
            );
            failures = triaged.failures;
            outcome = SearchOutcome::Failed(failure.origin, Box::new(triaged.counterexample));
            (tried, diagnosis) = (tried + 1, Some(triaged.diagnosis));
            triaged.error.map_or(Ok(()), Err)
        };
        let error = match &self.build(solver) {
            Ok(Built::Ready(runner)) => {
                let runner = &**runner;
                policy
                    .with_fresh_fallback(|| {
                        search_and_triage(Subject { runner, policy, pool, progress })
                    })
                    .err()
            }
            Ok(Built::CompileError(result)) => {
                outcome = SearchOutcome::NotRun(result.clone());
                None
            }
            Err(error) => Some(error.clone()),
        };
        search.show(u64::MAX);
        // An interrupt can make a launcher or a compiler fail too.
        let error =
            error.map(|it| progress.check_interrupt().map_or(RunError::Interrupted, |()| it));
        if let (Some(error), SearchOutcome::Passed) = (&error, &outcome) {
            outcome = SearchOutcome::NotRun(RunResult::not_judged(error.clone(), tried));
        }
        let mut result = SolverResult {
            warm: policy.status(),
            is_partial: error.iter().any(RunError::leaves_work_undone),
            diagnosis,
            ..SolverResult::of(assigned, StressRuns { tried, outcome })
        };
        let warning =
            error.is_none().then(|| self.sanitize(solver, &mut result, &search, failures));
        let warning = warning.and_then(Result::err).filter(|_| !progress.is_interrupted());
        (result, error, warning)
    }

    /// `failures` start with the counterexample.
    fn sanitize(
        &self,
        solver: &Solver,
        result: &mut SolverResult<StressRuns>,
        search: &Search,
        failures: Vec<(Case, RunResult)>,
    ) -> Result<(), SanitizerWarning> {
        let is_due = match &result.runs.outcome {
            SearchOutcome::Passed => result.runs.tried > 0,
            SearchOutcome::Failed(_, found) => {
                Sanitizing::may_explain(&found.run, result.diagnosis.as_ref())
            }
            SearchOutcome::NotRun(_) => false,
        };
        let Some(sanitizing) =
            is_due.then(|| Sanitizing::of(self.judge, solver)).transpose()?.flatten()
        else {
            return Ok(());
        };
        result.sanitizer = if failures.is_empty() {
            let numbers = (0..result.runs.tried).map(|nth| search.share.case(nth));
            let cases =
                numbers.take_while(|&it| it < SANITIZED_CASES).map(|it| Ok(search.load(it)?.2));
            sanitizing.first_finding(cases)?.map(|(mut finding, case)| {
                finding.input = String::from_utf8(case.input).ok();
                finding
            })
        } else {
            let failures =
                failures.into_iter().map(|(case, run)| Ok((TestCase::of("", &case), run)));
            sanitizing.explain(failures, &mut result.diagnosis)?
        };
        Ok(())
    }

    /// After an interrupt, still returns the smallest case so far. That is one of `secrets` only if
    /// no other failure was found.
    pub fn shrink(
        &self,
        solver: &Solver,
        case: Case,
        limits: Limits,
        secrets: &SecretCases,
    ) -> Result<Shrunk, RunError> {
        let runner = &*match self.build(solver)? {
            Built::Ready(runner) => runner,
            Built::CompileError(result) => return Ok(Shrunk::DoesNotBuild(result)),
        };
        let run = runner.run_fresh(&TestCase::of("", &case), None)?;
        if run.passed() {
            return Ok(Shrunk::Passes);
        }
        let policy = &WarmPolicy::new(&solver.name, self.judge.mode(), u64::MAX);
        let pool = &RunnerPool::new(1);
        // No other cases are run: they could lead to a different bug than the one that the user
        // brought.
        Ok(Shrunk::To(Box::new(policy.with_fresh_fallback(|| {
            let triage = Triage::new(
                Subject { runner, policy, pool, progress: self.progress },
                case.clone(),
                run.clone(),
                limits,
                secrets,
            );
            triage.run(empty(), empty(), self.shrink_time, TestDepth::WithoutSearch)
        }))))
    }

    fn build(&self, solver: &Solver) -> Result<Built<Box<dyn Runner + '_>>, RunError> {
        (self.progress.check_interrupt()).map_err(|_| RunError::Interrupted)?;
        (self.judge.plan(solver)?.build)()
    }
}
