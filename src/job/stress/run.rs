//! Runs a `stress` job on all threads, and shrinks a user-supplied case for `shrink`.

use std::time::Duration;

use super::search::Search;
use super::{Budget, CaseSource, SearchOutcome, StressCases, StressRuns};
use crate::diagnosis::{Evidence, FailedCase};
use crate::job::investigate::{
    Effort, ExtraCases, Findings, RunnerPool, SanitizerBuild, SanitizerFinding, SanitizerWarning,
    SolverUnderTest, investigate,
};
use crate::job::{Assigned, Diagnostics, JobResult, SolverResult};
use crate::judge::{Built, Judge, RunError, RunResult, Solver, TestCase, WarmPolicy};
use crate::problem::{Input, Limits, Problem};
use crate::progress::Progress;
use crate::submissions::Submission;

pub struct StressJob<'a> {
    pub problem: &'a dyn Problem,
    pub judge: &'a dyn Judge,
    /// The time for shrinking and diagnosing each failure.
    pub shrink_time: Duration,
    pub progress: &'a dyn Progress,
}

/// The outcome of shrinking a user-supplied case.
pub enum Shrunk {
    Passes,
    DoesNotBuild(RunResult),
    /// The solver fails the case. The findings hold the shrunk counterexample.
    Fails(Box<Findings>),
}

/// One solver's runs, and what the investigation of its failure found.
struct SolverOutcome {
    runs: StressRuns,
    findings: Findings,
}

impl StressJob<'_> {
    pub fn run(
        &self,
        solvers: &[Assigned<Submission>],
        source: &CaseSource,
        budget: Budget,
    ) -> JobResult<StressRuns> {
        let (phase, steps) = budget.steps();
        self.progress.begin(phase, steps.saturating_mul(solvers.len() as u64));
        self.judge.prescan(&Vec::from_iter(solvers.iter().map(|assigned| &assigned.item.solver)));

        let outcomes = RunnerPool::for_each_solver(solvers.len(), |index, pool| {
            let assigned = &solvers[index];
            let subject = self.subject(&assigned.item.solver, budget.max_runs(), pool);
            let mut search = Search {
                problem: self.problem,
                source,
                budget,
                share: assigned.share,
                progress: self.progress,
                reported_steps: 0,
            };
            let outcome = subject.policy.retry_on_mismatch(|| self.stress(&subject, &mut search));
            search.report_progress(u64::MAX);
            (outcome, subject.policy.status())
        });

        let mut results = Vec::new();
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for (assigned, (SolverOutcome { runs, findings }, warm)) in solvers.iter().zip(outcomes) {
            results.push(SolverResult {
                warm,
                is_partial: findings.error.iter().any(RunError::leaves_work_undone),
                diagnosis: findings.diagnosis,
                sanitizer: findings.sanitizer,
                ..SolverResult::of(assigned, runs)
            });
            errors.push((assigned.item, findings.error));
            warnings.extend(findings.warning);
        }
        let mut diagnostics = Diagnostics::of(errors.into_iter());
        for warning in warnings {
            diagnostics.warn(warning);
        }
        let cases = StressCases { seed: source.seed, family: source.family().to_owned() };
        JobResult { cases, solvers: results, diagnostics }
    }

    fn stress(&self, subject: &SolverUnderTest, search: &mut Search) -> SolverOutcome {
        let runner = match subject.built() {
            Ok(Built::Ready(runner)) => &**runner,
            Ok(Built::CompileError(result)) => {
                let runs = StressRuns::new(0, SearchOutcome::NotRun(result.clone()));
                return SolverOutcome { runs, findings: Findings::default() };
            }
            Err(error) => return self.not_judged(error, 0),
        };
        let searched = search.run(runner, subject);
        let failure = match searched.failure {
            Ok(Some(failure)) => failure,
            Ok(None) => {
                return self.sanitize_passing_solver(
                    subject.solver,
                    searched.passed,
                    searched.small_passes,
                );
            }
            Err(error) => return self.not_judged(error, searched.passed),
        };

        let source = search.source;
        let earlier = (0..failure.origin.number).flat_map(|number| source.case(number));
        let extra_cases = ExtraCases {
            earlier: Box::new(earlier.map(|case| case.input)),
            survey: Box::new(source.survey()),
        };
        let mut evidence = Evidence::new(failure.failed, self.problem, source.limits);
        evidence.slowest = searched.slowest;
        let effort = Effort::stress(self.shrink_time);
        let mut findings = investigate(subject, evidence, extra_cases, effort);

        findings.diagnosis = findings.diagnosis_with_counterexample();
        findings.error = findings.error.map(|error| self.prefer_interrupt(error));
        let found = findings.counterexample.take().expect("no case is secret in a stress job");
        let runs = StressRuns {
            tried: searched.passed + 1,
            outcome: SearchOutcome::Failed(failure.origin, Box::new(found)),
            hidden_failure: findings.hidden_failure.take(),
        };
        SolverOutcome { runs, findings }
    }

    /// Returns the outcome for a solver that passed every case. A C or C++ solver may pass despite
    /// undefined behaviour, so `small_passes` are run again with sanitizers.
    fn sanitize_passing_solver(
        &self,
        solver: &Solver,
        tried: u64,
        small_passes: Vec<TestCase>,
    ) -> SolverOutcome {
        let mut findings = Findings::default();
        match self.undefined_behaviour_in(solver, small_passes) {
            Ok(finding) => findings.sanitizer = finding,
            Err(_) if self.progress.is_interrupted() => {}
            Err(warning) => findings.warning = Some(warning),
        }
        SolverOutcome { runs: StressRuns::new(tried, SearchOutcome::Passed), findings }
    }

    fn undefined_behaviour_in(
        &self,
        solver: &Solver,
        cases: Vec<TestCase>,
    ) -> Result<Option<SanitizerFinding>, SanitizerWarning> {
        if cases.is_empty() {
            return Ok(None);
        }
        let Some(sanitizing) = SanitizerBuild::of(self.judge, solver)? else {
            return Ok(None);
        };
        Ok(sanitizing.first_finding(cases.into_iter().map(Ok))?)
    }

    fn not_judged(&self, error: RunError, tried: u64) -> SolverOutcome {
        let error = self.prefer_interrupt(error);
        let outcome = SearchOutcome::NotRun(RunResult::not_judged(error.clone(), tried));
        SolverOutcome {
            runs: StressRuns::new(tried, outcome),
            findings: Findings { error: Some(error), ..Findings::default() },
        }
    }

    /// Replaces `error` with `Interrupted` after an interrupt, since Ctrl-C also reaches child
    /// processes, such as a compiler, and makes them fail.
    fn prefer_interrupt(&self, error: RunError) -> RunError {
        if self.progress.is_interrupted() { RunError::Interrupted } else { error }
    }

    /// Shrinks `case` while the solver still fails it. After an interrupt, returns the smallest
    /// case so far.
    pub fn shrink(&self, solver: &Solver, case: Input, limits: Limits) -> Result<Shrunk, RunError> {
        let pool = RunnerPool::new(1);
        let subject = self.subject(solver, u64::MAX, &pool);
        let test_case = self.problem.test_case("", &case)?;
        let run = match subject.built()? {
            Built::Ready(runner) => runner.run_fresh(&test_case, None)?,
            Built::CompileError(result) => return Ok(Shrunk::DoesNotBuild(result.clone())),
        };
        self.problem.confirm_failure(&case, &test_case, &run)?;
        if run.passed() {
            return Ok(Shrunk::Passes);
        }
        // Give the investigation no other cases to try (`ExtraCases`), because they could expose a
        // different bug than the one in the user's case.
        let first = FailedCase::unnamed(case, test_case.expected, run);
        let evidence = Evidence::new(first, self.problem, limits);
        let effort = Effort::shrink(self.shrink_time);
        let findings = subject.policy.retry_on_mismatch(|| {
            investigate(&subject, evidence.clone(), ExtraCases::default(), effort)
        });
        Ok(Shrunk::Fails(Box::new(findings)))
    }

    fn subject<'s>(
        &'s self,
        solver: &'s Solver,
        runs: u64,
        pool: &'s RunnerPool,
    ) -> SolverUnderTest<'s> {
        let policy = WarmPolicy::new(&solver.name, self.judge.mode(), runs);
        SolverUnderTest::new(solver, policy, self.judge, pool, self.progress)
    }
}
