//! The steps of an investigation, which finds out why a solver fails. The `Effort` decides which
//! steps run, and for how long.
//!
//! 1. Rerun the failing case, to see whether the solver is nondeterministic ("unsteady").
//! 2. Run the extra cases in `ExtraCases`, if there are any.
//! 3. Run cases that distinguish the *models* that match the results so far. A model is a simulated
//!    solver with known mistakes. If every model is ruled out, search for more.
//! 4. Shrink the smallest failure, and confirm the result twice under the full limits.
//! 5. Run a C or C++ solver with sanitizers, if it crashes or no cause is known.
//! 6. If there is still no cause, find where in the counterexample the solver goes wrong.
//!
//! The runs in steps 2 to 4 are added to the `Evidence`, and `Evidence::diagnosis` names the cause.
//! Most of these runs have a reduced time limit, so that an endless loop wastes little time.

use std::time::Duration;

use super::effort::Stopwatch;
use super::sanitize::{FailingTestCase, SanitizerBuild, SanitizerFinding, SanitizerWarning};
use super::{Effort, SolverUnderTest};
use crate::diagnosis::{
    Counterexample, Diagnosis, Evidence, FailedCase, PlainCause, exceeded_a_limit,
    fails_in_same_way, is_cosmetic_failure, same_result,
};
use crate::judge::{Fault, Hint, Repeat, RunError, RunResult, Runner, TestCase, Verdict};
use crate::problem::{Attempt, Input, Predicate, TestDepth};

/// The survey (see `ExtraCases::survey`) stops after this many time-outs, because a time-out takes
/// as long as hundreds of normal runs.
const MAX_SURVEY_TIME_OUTS: usize = 3;
/// The number of survey cases that are handed to the threads at a time.
const SURVEY_BATCH_SIZE: usize = 16;

/// Extra cases to run when the evidence starts from a single failure.
pub struct ExtraCases<'a> {
    /// The cases that the `stress` command tried before it found the failing case.
    pub earlier: Box<dyn Iterator<Item = Input> + 'a>,
    /// A broad set of cases, which shows where else the solver passes and fails.
    pub survey: Box<dyn Iterator<Item = Input> + 'a>,
}

/// The outcome of an investigation.
#[derive(Default)]
pub struct Findings {
    /// The general diagnosis, which does not refer to any particular case.
    pub diagnosis: Option<Diagnosis>,
    /// The shrunk failure, if the `Effort` includes shrinking and a student may see the case.
    pub counterexample: Option<Counterexample>,
    /// The diagnosis, extended with the point in the counterexample where the solver goes wrong. It
    /// makes sense only when shown with that counterexample.
    pub located: Option<Diagnosis>,
    /// A failure of a different kind than the counterexample's, which would otherwise go
    /// unreported.
    pub hidden_failure: Option<RunResult>,
    pub sanitizer: Option<SanitizerFinding>,
    /// Why the sanitizers could not be used.
    pub warning: Option<SanitizerWarning>,
    /// The error that ended the investigation early.
    pub error: Option<RunError>,
}

struct Investigation<'a, 'judge> {
    subject: &'a SolverUnderTest<'judge>,
    evidence: Evidence<'a>,
    effort: Effort,
    stopwatch: Stopwatch,
    shrinking_runs_left: usize,
    /// Whether a model was identified before shrinking began. If so, shrinking skips cases that the
    /// model predicts will pass.
    has_identified_model: bool,
    /// The results of repeated runs on the smallest failure, if they were inconsistent.
    inconsistent_runs: Option<Vec<RunResult>>,
    /// Whether `inconsistent_runs` are from a case that a smaller one has replaced since. They are
    /// then not shown: they are not true of the smaller case, and theirs may be secret.
    are_repeats_outdated: bool,
    error: Option<RunError>,
}

/// A run under the reduced time limit, with the expected answer for its case.
struct TrialRun {
    answer: String,
    run: RunResult,
}

impl Default for ExtraCases<'_> {
    fn default() -> Self {
        Self { earlier: Box::new(std::iter::empty()), survey: Box::new(std::iter::empty()) }
    }
}

impl Findings {
    /// Returns the diagnosis for a report that shows the counterexample beside it.
    pub fn diagnosis_with_counterexample(&self) -> Option<Diagnosis> {
        self.located.as_ref().or(self.diagnosis.as_ref()).cloned()
    }
}

/// Runs the investigation. After an error or an interrupt, returns the findings so far.
pub fn investigate(
    subject: &SolverUnderTest,
    evidence: Evidence,
    extra_cases: ExtraCases,
    effort: Effort,
) -> Findings {
    let mut investigation = Investigation {
        subject,
        evidence,
        effort,
        stopwatch: Stopwatch::start(),
        shrinking_runs_left: effort.shrinking_runs,
        has_identified_model: false,
        inconsistent_runs: None,
        are_repeats_outdated: false,
        error: None,
    };
    match effort.testing {
        Some(depth) if effort.shrinks() => investigation.test_and_shrink(extra_cases, depth),
        Some(depth) => investigation.test_only(depth),
        None => {}
    }
    investigation.conclude()
}

impl Investigation<'_, '_> {
    /// Tests the models, and does not shrink the failure.
    fn test_only(&mut self, depth: TestDepth) {
        self.test_models(depth);
        // Skip the check for nondeterminism if a cause already explains the results, or if the run
        // hit a resource limit and would be slow to repeat.
        if !self.evidence.names_a_cause() && !exceeded_a_limit(&self.evidence.first.run) {
            self.inconsistent_runs = self.repeat_smallest();
        }
    }

    /// Runs steps 1 to 4 of the investigation.
    fn test_and_shrink(&mut self, extra_cases: ExtraCases, depth: TestDepth) {
        let starts_from_one_failure = !self.evidence.has_observed(&self.evidence.first.case);
        // Simulating every model on a very large case is slow, so rule out most models on small
        // cases first.
        if self.evidence.is_first_costly() {
            self.set_deadline_in_quarters(1);
            self.test_models(TestDepth::WithoutSearch);
        }
        self.evidence.observe_first(self.subject.progress);

        // If the failure is a time-out, shrinking may end on a case that exceeds only the reduced
        // time limit. Keep a copy of the evidence so far, whose time-outs happened under the full
        // limit, to fall back on.
        let mut confirmed_evidence = None;
        let first_repeated = self.evidence.smallest.case.digest();
        if self.evidence.first.run.verdict == Verdict::TimeLimit {
            confirmed_evidence = Some(self.evidence.clone());
        } else {
            self.inconsistent_runs = self.repeat_smallest();
        }

        // Divide the time budget. Testing gets the first half and shrinking the rest. If there are
        // extra cases to run, they get the first half, testing the third quarter, and shrinking the
        // rest. Time that a step does not use goes to the next step.
        self.stopwatch = Stopwatch::start();
        if starts_from_one_failure {
            self.set_deadline_in_quarters(2);
            self.rerun_earlier_cases(extra_cases.earlier);
            self.test_models(TestDepth::WithoutSearch);
            self.survey(extra_cases.survey);
        }
        self.set_deadline_in_quarters(if starts_from_one_failure { 3 } else { 2 });
        self.test_models(depth);

        self.set_deadline_in_quarters(4);
        self.shrink();
        self.find_substitute_case();
        // Test the models again: shrinking may have refuted the model, or produced enough new
        // results to find one.
        if !self.evidence.explainer.has_matching_model() {
            self.test_models(depth);
        }

        let mut inconsistent_runs = self.repeat_smallest();
        // The shrunk case may not time out under the full limit. If so, revert to the confirmed
        // evidence.
        if let Some(confirmed_evidence) = confirmed_evidence
            && self.evidence.smallest.case.digest() != confirmed_evidence.smallest.case.digest()
            && (inconsistent_runs.is_some() || self.error.is_some())
        {
            self.evidence.revert_to(confirmed_evidence);
            inconsistent_runs = self.repeat_smallest();
        }
        self.are_repeats_outdated =
            inconsistent_runs.is_none() && self.evidence.smallest.case.digest() != first_repeated;
        self.inconsistent_runs = inconsistent_runs.or(self.inconsistent_runs.take());
    }

    /// Makes the current step end once `quarters / 4` of the time budget has been used.
    fn set_deadline_in_quarters(&mut self, quarters: u32) {
        self.stopwatch.set_deadline_in_quarters(self.effort.time, quarters);
    }

    /// Reruns the cases that the solver passed before `stress` found the failure. Each pass rules
    /// out every model that would fail that case.
    ///
    /// The earlier results are not reused. If the job is split across machines, another machine may
    /// have run the case, and the diagnosis must not depend on how the job was split.
    fn rerun_earlier_cases(&mut self, earlier: impl Iterator<Item = Input>) {
        for case in earlier {
            if !self.evidence.has_candidate_models() || self.must_stop() {
                return;
            }
            if self.evidence.explainer.pass_would_refute(&case)
                && !self.try_cases(&[case], |_| false).iter().any(RunResult::passed)
            {
                return;
            }
        }
    }

    /// Runs the cases that could rule out a model, until none is left or the deadline passes.
    fn test_models(&mut self, depth: TestDepth) {
        self.evidence.explainer.begin_testing(depth);
        while !self.must_stop()
            && let Some(case) = self.evidence.next_test(self.subject.progress)
        {
            self.try_cases(&[case], |_| false);
        }
    }

    /// Runs those of `cases` that have no result yet, and adds the results to the evidence.
    fn survey(&mut self, mut cases: impl Iterator<Item = Input>) {
        let timed_out = |run: &RunResult| run.verdict == Verdict::TimeLimit;
        let mut batch = Vec::new();
        let mut time_outs = 0;
        while time_outs < MAX_SURVEY_TIME_OUTS && !self.must_stop() {
            let untried_cases = cases.by_ref().filter(|case| !self.evidence.has_observed(case));
            batch.extend(untried_cases.take(SURVEY_BATCH_SIZE - batch.len()));
            if batch.is_empty() {
                return;
            }
            let runs = self.try_cases(&batch, timed_out);
            time_outs += usize::from(runs.last().is_some_and(timed_out));
            batch.drain(..runs.len());
        }
    }

    fn shrink(&mut self) {
        self.has_identified_model = self.evidence.names_a_model();
        // Shrinking changes the evidence as it adds runs, so it cannot borrow its starting case and
        // its explainer from the evidence. Pass it copies.
        let start = self.evidence.smallest.case.clone();
        let explainer_snapshot = self.evidence.explainer.clone();
        self.evidence.problem.shrink(&start, self.evidence.limits, &*explainer_snapshot, self);
    }

    /// Looks for a failing case that a student may see, to replace a failing case that would reveal
    /// one of the suite's secret cases.
    fn find_substitute_case(&mut self) {
        let mut cases = self.evidence.substitute_inputs();
        cases.retain(|case| self.may_fail(case));
        let first = self.evidence.first.run.clone();
        self.try_cases(&cases, |run| fails_in_same_way(run, &first));
    }

    /// Runs the cases under the reduced time limit, and adds the results to the evidence. Returns
    /// the results in order, up to and including the first result that satisfies `is_last`. Stops
    /// early at the deadline.
    fn try_cases(
        &mut self,
        cases: &[Input],
        is_last: impl Fn(&RunResult) -> bool + Sync,
    ) -> Vec<RunResult> {
        let subject = self.subject;
        let runner = match subject.runner() {
            Ok(runner) => runner,
            Err(error) => {
                self.error = Some(error);
                return Vec::new();
            }
        };
        let reduced_time_limit = self.reduced_time_limit(runner);
        let runs = subject.pool.in_order(
            cases.iter().take_while(|_| !self.stopwatch.is_past_deadline()),
            |input| {
                let case = self.evidence.problem.test_case("", input)?;
                let run =
                    subject.policy.run_unconfirmed(runner, &case, Some(reduced_time_limit))?;
                self.evidence.problem.confirm_failure(input, &case, &run)?;
                self.stopwatch.add_cpu_time(&run);
                Ok(TrialRun { answer: case.expected, run })
            },
            |trial| trial.as_ref().map_or(true, |trial| is_last(&trial.run)),
        );

        let mut results = Vec::new();
        for (case, trial) in cases.iter().zip(runs) {
            match trial.and_then(|trial| self.observe(runner, case, trial)) {
                Ok(run) => results.push(run),
                Err(error) => self.error = Some(error),
            }
        }
        results
    }

    /// Returns a reduced time limit, so that a looping solver cannot exhaust the investigation's
    /// budget. It is an eighth of the full limit, or four times the CPU time of the slowest run
    /// that finished, whichever is more.
    fn reduced_time_limit(&self, runner: &dyn Runner) -> Duration {
        (runner.time_limit() / 8).max(self.evidence.slowest * 4)
    }

    /// Adds a run to the evidence, and returns its result.
    ///
    /// A time-out may be due only to the reduced limit. So it is added as it is only if the failure
    /// being investigated is a time-out too. Otherwise the case is rerun under the full limit if
    /// the result could rule out a model, and is left out of the evidence if it could not.
    fn observe(
        &mut self,
        runner: &dyn Runner,
        case: &Input,
        TrialRun { answer, mut run }: TrialRun,
    ) -> Result<RunResult, RunError> {
        let expects_time_outs = self.evidence.first.run.verdict == Verdict::TimeLimit;
        if run.verdict == Verdict::TimeLimit && !expects_time_outs {
            if !self.evidence.has_candidate_models() {
                return Ok(run);
            }
            // A time-out would refute a model, so confirm it under the full limit first.
            let timed_out_case =
                TestCase { name: String::new(), input: case.to_bytes(), expected: answer.clone() };
            run = runner.run_fresh(&timed_out_case, None)?;
            self.stopwatch.add_cpu_time(&run);
        }
        self.evidence.observe(case, answer, &run, self.subject.progress);
        Ok(run)
    }

    /// Reruns the smallest failure twice, in new processes and under the full limits. Returns the
    /// original result and the two new ones if they are not all the same.
    fn repeat_smallest(&mut self) -> Option<Vec<RunResult>> {
        if self.error.is_some() {
            return None;
        }
        let subject = self.subject;
        let case = self.evidence.smallest.test_case();
        let earlier = self.evidence.smallest.run.clone();
        let repeat = |_| subject.policy.confirm(subject.runner()?, &case, &earlier);

        let mut runs = vec![earlier.clone()];
        for run in subject.pool.in_order(0..2, repeat, Result::is_err) {
            match run {
                Ok(run) => runs.push(run),
                Err(error) => {
                    self.error = Some(error);
                    return None;
                }
            }
        }
        // Report the last run that has the original verdict. The original run may have had the
        // reduced time limit, which makes its time and memory misleading.
        let latest = runs.iter().rfind(|run| run.verdict == earlier.verdict)?;
        self.evidence.smallest.run = latest.clone();
        runs.iter().any(|run| !same_result(run, &earlier)).then_some(runs)
    }

    fn must_stop(&self) -> bool {
        self.error.is_some()
            || self.subject.progress.is_interrupted()
            || self.stopwatch.is_past_deadline()
    }

    /// Runs steps 5 and 6 of the investigation, and returns the findings.
    fn conclude(mut self) -> Findings {
        let mut findings = Findings::default();
        if let Some(runs) = self.inconsistent_runs.take() {
            self.record_inconsistent_runs(&runs);
        }
        if self.subject.progress.is_interrupted() {
            self.evidence.explainer.mark_interrupted();
        } else if self.effort.uses_sanitizers {
            match self.sanitize() {
                Ok(finding) => findings.sanitizer = finding,
                Err(_) if self.subject.progress.is_interrupted() => {}
                Err(warning) => findings.warning = Some(warning),
            }
        }

        let diagnosis = self.evidence.diagnosis();
        if self.effort.shrinks() {
            findings.counterexample = self.evidence.counterexample();
        }
        let lacks_cause = diagnosis.as_ref().is_none_or(|diagnosis| !diagnosis.names_a_cause());
        if findings.counterexample.is_some() && lacks_cause {
            findings.located = self.locate_failure();
        }
        findings.diagnosis = diagnosis;
        findings.hidden_failure = self.evidence.hidden.map(|failure| failure.run);
        findings.error = self.error;
        findings
    }

    /// Adds the differing results to the failure as a hint. Also marks the solver as
    /// nondeterministic, unless it is merely close to the time limit.
    fn record_inconsistent_runs(&mut self, runs: &[RunResult]) {
        let repeats = runs.iter().map(|run| match run.verdict {
            Verdict::Accepted | Verdict::WrongAnswer => Repeat::Output(run.output.clone()),
            other => Repeat::Verdict(other),
        });
        if !self.are_repeats_outdated {
            self.evidence.smallest.run.hints.push(Hint::RepeatsDiffer(repeats.collect()));
        }
        let runner = self.subject.runner();
        self.evidence.is_unsteady =
            runner.is_ok_and(|runner| !are_all_near_time_limit(runs, runner.time_limit()));
    }

    /// Returns the sanitizer finding for the main failure, or for a crash on another case that
    /// would otherwise go unreported.
    fn sanitize(&mut self) -> Result<Option<SanitizerFinding>, SanitizerWarning> {
        let evidence = &self.evidence;
        if PlainCause::blocking(&evidence.first.run).is_some() {
            return Ok(None);
        }
        let lacks_cause = !evidence.names_a_cause() || evidence.is_unsteady;
        let should_check_main_failure =
            lacks_cause || SanitizerBuild::can_locate(&evidence.first.run);
        let hidden =
            evidence.hidden.as_ref().filter(|crash| SanitizerBuild::can_locate(&crash.run));
        if !should_check_main_failure && hidden.is_none() {
            return Ok(None);
        }
        let Some(sanitizing) = SanitizerBuild::of(self.subject.judge, self.subject.solver)? else {
            return Ok(None);
        };

        // Put the shrunk failure first, so that the finding describes the case in the report.
        let shrunk = self.effort.shrinks().then_some(&evidence.smallest);
        let failures = shrunk.into_iter().chain(&evidence.early_failures);
        let failures: Vec<_> = failures.map(to_test_case).collect();
        let finding = match failures.first() {
            Some(reported_failure) if should_check_main_failure => {
                sanitizing.finding_on(reported_failure)?
            }
            _ => None,
        };
        let mut mistake = None;
        let mut fault_causes_failures = false;
        if let Some(finding) = finding.as_ref().filter(|_| lacks_cause) {
            let fault = &finding.report.fault;
            // A known mistake may be what causes the out-of-bounds access. If so, it makes a more
            // useful diagnosis than "undefined behaviour".
            if self.effort.testing.is_some() && is_out_of_bounds_access(fault) {
                let mut run =
                    |case: &Input| sanitizing.run(&evidence.problem.test_case("", case).ok()?).ok();
                mistake =
                    evidence.explainer.mistake_behind_bad_access(&mut run, self.subject.progress);
            }
            fault_causes_failures = mistake.is_some() || sanitizing.is_cause(fault, &failures)?;
        }
        let hidden_crash_finding = match hidden {
            Some(crash) if !fault_causes_failures => sanitizing.finding_on(&to_test_case(crash))?,
            _ => None,
        };

        self.evidence.sanitized_mistake = mistake;
        self.evidence.is_undefined = fault_causes_failures;
        Ok(hidden_crash_finding.or(finding))
    }

    /// Finds where in the counterexample the solver goes wrong. These runs are not added to the
    /// evidence, because that could replace the counterexample being described.
    fn locate_failure(&self) -> Option<Diagnosis> {
        if self.error.is_some() {
            return None;
        }
        let reported_failure = &self.evidence.smallest;
        let mut fails = |case: &Input| {
            let runner = self.subject.runner().ok()?;
            let case = self.evidence.problem.test_case("", case).ok()?;
            let reduced_time_limit = Some(self.reduced_time_limit(runner));
            let run =
                self.subject.policy.run_unconfirmed(runner, &case, reduced_time_limit).ok()?;
            if run.passed() || is_cosmetic_failure(&run) {
                return Some(false);
            }
            fails_in_same_way(&run, &reported_failure.run).then_some(true)
        };
        let located = self.evidence.explainer.locate_failure(
            &reported_failure.case,
            &reported_failure.run,
            &mut fails,
        );
        located.map(Diagnosis::OfProblem)
    }
}

/// Lets the problem's shrinker ask which smaller cases the solver still fails.
impl Predicate for Investigation<'_, '_> {
    fn may_fail(&self, case: &Input) -> bool {
        !self.evidence.has_observed(case)
            && (!self.has_identified_model || self.evidence.models_allow_failure(case))
    }

    fn first_failing(&mut self, cases: &[Input]) -> Attempt {
        if self.is_out_of_budget() {
            return Attempt::OutOfBudget;
        }
        let first = self.evidence.first.run.clone();
        let runs = self.try_cases(cases, |run| fails_in_same_way(run, &first));
        self.shrinking_runs_left = self.shrinking_runs_left.saturating_sub(runs.len());
        match runs.iter().position(|run| fails_in_same_way(run, &first)) {
            Some(index) => Attempt::Failed(index),
            None => Attempt::NoneFailed,
        }
    }

    fn is_out_of_budget(&self) -> bool {
        self.shrinking_runs_left == 0 || self.must_stop()
    }
}

fn to_test_case(failure: &FailedCase) -> FailingTestCase<'_> {
    FailingTestCase { case: failure.test_case(), run: &failure.run }
}

fn is_out_of_bounds_access(fault: &Fault) -> bool {
    matches!(
        fault,
        Fault::IndexOutside { .. }
            | Fault::OutsideArray
            | Fault::PastContainer
            | Fault::EmptyContainer
    )
}

/// Whether every run timed out or passed close to the limit. Such a solver is slow, not
/// nondeterministic.
fn are_all_near_time_limit(runs: &[RunResult], limit: Duration) -> bool {
    runs.iter().all(|run| match run.verdict {
        Verdict::Accepted => run.usage.is_some_and(|usage| usage.cpu > limit / 2),
        verdict => verdict == Verdict::TimeLimit,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Usage;

    #[test]
    fn mixed_pass_and_time_out_is_unsteady_only_if_the_pass_was_fast() {
        let limit = Duration::from_secs(10);
        let time_out = RunResult::new(Verdict::TimeLimit, None);
        for (output, seconds, is_slow) in [("9", 9, true), ("9", 1, false), ("8", 9, false)] {
            let mut other = RunResult::compare("9", output.as_bytes());
            other.usage = Some(Usage { cpu: Duration::from_secs(seconds), ..Usage::default() });
            assert_eq!(are_all_near_time_limit(&[time_out.clone(), other], limit), is_slow);
        }
    }
}
