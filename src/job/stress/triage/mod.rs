//! Triage in `stress`: turning a solver's first failure into a small counterexample and a diagnosis.
//!
//! 1. Run the case again, to see whether the solver is flaky.
//! 2. Test the mistakes that fit on cases where they differ or would fail, including earlier cases
//!    of the search.
//! 3. Run the contest suite. If they do not explain it, search for composed models and test those.
//! 4. Shrink the smallest failure so far.
//! 5. Confirm the result twice, under the full limits.
//! 6. If no model fits, find the first second that goes wrong.
//!
//! Every run is evidence for the diagnosis.

mod evidence;

use std::time::{Duration, Instant};

use super::shrink::{Attempt, Predicate, shrink};
use super::subject::Subject;
use super::{Counterexample, SecretCases};
use crate::diagnosis::{
    Challenger, Diagnosis, Doubt, Hypotheses, Pattern, Predictions, TestDepth, first_wrong_second,
};
use crate::game::{Case, Limits, Second, solve};
use crate::judge::{Hint, Repeat, RunError, RunResult, TestCase, Verdict};
use evidence::{Evidence, fails_alike};

/// Bounds the shrinking of a fast solver, so that its result does not depend on the clock.
const MAX_SHRINKING_RUNS: usize = 3000;
/// A time-out costs as much as hundreds of other runs.
const MAX_SURVEY_TIME_OUTS: usize = 3;
/// Simulating every mistake on a longer game would take seconds, so small cases are run first.
const LONG_GAME: Second = Second(100_000);
const SURVEY_BATCH: usize = 16;

pub struct Triaged {
    pub counterexample: Counterexample,
    pub diagnosis: Diagnosis,
    pub hypotheses: Hypotheses,
    /// The counterexample, and a few other failures that are like it.
    pub failures: Vec<(Case, RunResult)>,
    pub first_wrong: Option<Pattern>,
    /// The error that ended the triage early.
    pub error: Option<RunError>,
}

pub struct Triage<'a> {
    subject: Subject<'a>,
    limits: Limits,
    evidence: Evidence<'a>,
    first: (Case, RunResult),
    deadline: Instant,
    runs_left: usize,
    /// Whether a model was named when shrinking began, so that it can predict the failures.
    is_explained: bool,
    /// The solver's results on one input, if they differ.
    differing: Option<Vec<RunResult>>,
    error: Option<RunError>,
}

impl<'a> Triage<'a> {
    pub fn new(
        subject: Subject<'a>,
        case: Case,
        run: RunResult,
        limits: Limits,
        secrets: &'a SecretCases,
    ) -> Self {
        Self {
            subject,
            limits,
            evidence: Evidence::new(&case, &run, secrets),
            first: (case, run),
            deadline: Instant::now(),
            runs_left: MAX_SHRINKING_RUNS,
            is_explained: false,
            differing: None,
            error: None,
        }
    }

    /// Sets the most CPU time that a pass has taken.
    pub fn with_slowest_pass(mut self, slowest: Duration) -> Self {
        self.evidence.slowest = self.evidence.slowest.max(slowest);
        self
    }

    /// `earlier` are the cases before the one that failed.
    pub fn run(
        mut self,
        earlier: impl Iterator<Item = Case>,
        survey: impl Iterator<Item = Case>,
        budget: Duration,
        depth: TestDepth,
    ) -> Triaged {
        self.observe_first(budget);
        let timed_out = self.first.1.verdict == Verdict::TimeLimit;
        let certain = timed_out.then(|| self.evidence.clone());
        if !timed_out {
            self.differing = self.repeat_smallest();
        }
        let start = Instant::now();
        self.deadline = start + budget / 2;
        self.rerun_earlier_cases(earlier);
        self.test_hypotheses(TestDepth::WithoutSearch);
        self.survey(survey);
        self.deadline = start + budget * 3 / 4;
        self.test_hypotheses(depth);
        self.deadline = start + budget;
        self.is_explained =
            matches!(self.evidence.hypotheses.diagnosis(), Some(Diagnosis::Known { .. }));
        let (smallest, failures) = (self.evidence.smallest.0.clone(), self.evidence.failures());
        shrink(smallest, &failures, self.limits, &mut self);
        // Shrinking may have refuted the model, or given the results that a search lacked.
        if self.evidence.hypotheses.best().is_none() {
            self.test_hypotheses(depth);
        }
        let mut differing = self.repeat_smallest();
        // Under the full limit the solver may prove to be only slow on that case.
        if let Some(certain) = certain
            && self.evidence.smallest.0 != self.first.0
            && (differing.is_some() || self.error.is_some())
        {
            self.evidence.revert_to(certain);
            differing = self.repeat_smallest();
        }
        self.differing = differing.or(self.differing);
        self.finish()
    }

    fn observe_first(&mut self, budget: Duration) {
        if solve(&self.first.0).answer > LONG_GAME {
            self.deadline = Instant::now() + budget / 4;
            self.test_hypotheses(TestDepth::WithoutSearch);
            self.evidence.smallest = self.first.clone();
        }
        self.evidence.observe(&self.first.0, &self.first.1, self.subject.progress);
    }

    /// A pass rules out each mistake that would have failed there. The case is run again, since
    /// another shard may have had it, and the diagnosis must not depend on sharding.
    fn rerun_earlier_cases(&mut self, earlier: impl Iterator<Item = Case>) {
        for case in earlier {
            let hypotheses = &self.evidence.hypotheses;
            if !hypotheses.are_open() || self.must_stop() {
                return;
            }
            let predictions = Predictions::of(case);
            if hypotheses.can_afford(&predictions)
                && hypotheses.would_surely_fail(&predictions)
                && !self
                    .try_with_short_limit(&[&predictions.case], |_| false)
                    .iter()
                    .any(RunResult::passed)
            {
                return;
            }
        }
    }

    fn test_hypotheses(&mut self, depth: TestDepth) {
        let (mut challenger, progress) =
            (Challenger::new(self.limits, depth), self.subject.progress);
        while !self.must_stop()
            && let Some(case) = challenger.next_case(&mut self.evidence.hypotheses, progress)
        {
            self.try_with_short_limit(&[&case], |_| false);
        }
    }

    /// Its runs are no evidence, since the result must be about the counterexample that is shown.
    fn first_wrong_second(&self) -> Option<Pattern> {
        let (Subject { policy, runner, .. }, (case, failure)) =
            (self.subject, &self.evidence.smallest);
        first_wrong_second(case, self.limits, |case| {
            let run =
                policy.screen(runner, &TestCase::of("", case), Some(self.short_limit())).ok()?;
            (run.passed() || fails_alike(&run, failure)).then_some(!run.passed())
        })
    }

    fn short_limit(&self) -> Duration {
        (self.subject.runner.time_limit() / 8).max(self.evidence.slowest * 4)
    }

    fn survey(&mut self, mut cases: impl Iterator<Item = Case>) {
        let (mut batch, mut time_outs) = (Vec::new(), 0);
        while time_outs < MAX_SURVEY_TIME_OUTS && !self.must_stop() {
            let unknown = cases.by_ref().filter(|case| !self.evidence.knows(case));
            batch.extend(unknown.take(SURVEY_BATCH - batch.len()));
            if batch.is_empty() {
                return;
            }
            let timed_out = |run: &RunResult| run.verdict == Verdict::TimeLimit;
            let runs = self.try_with_short_limit(&Vec::from_iter(&batch), timed_out);
            time_outs += usize::from(runs.last().is_some_and(timed_out));
            batch.drain(..runs.len());
        }
    }

    /// The results in order, up to the first that `is_last`; fewer if the budget ends.
    fn try_with_short_limit(
        &mut self,
        cases: &[&Case],
        is_last: impl Fn(&RunResult) -> bool + Sync,
    ) -> Vec<RunResult> {
        let (subject, deadline) = (self.subject, self.deadline);
        let short_limit = self.short_limit();
        let runs = subject.pool.in_order(
            cases.iter().take_while(|_| Instant::now() < deadline),
            |case| {
                (subject.policy).screen(subject.runner, &TestCase::of("", case), Some(short_limit))
            },
            |run| run.as_ref().map_or(true, &is_last),
        );
        let mut results = Vec::new();
        for (case, run) in cases.iter().zip(runs) {
            match run.and_then(|run| self.observe_run(case, run)) {
                Ok(run) => results.push(run),
                Err(error) => self.error = Some(error),
            }
        }
        results
    }

    fn observe_run(&mut self, case: &Case, mut run: RunResult) -> Result<RunResult, RunError> {
        if run.verdict == Verdict::TimeLimit && self.first.1.verdict != Verdict::TimeLimit {
            if !self.evidence.hypotheses.are_open() {
                return Ok(run);
            }
            // A model would be refuted by it, so the diagnosis needs a run under the full limit.
            run = self.subject.runner.run_fresh(&TestCase::of("", case), None)?;
        }
        self.evidence.observe(case, &run, self.subject.progress);
        Ok(run)
    }

    /// Runs the smallest failure twice, fresh and under the full limits. Returns all its results if
    /// they differ.
    fn repeat_smallest(&mut self) -> Option<Vec<RunResult>> {
        let (subject, (case, earlier)) = (self.subject, &mut self.evidence.smallest);
        let repeats = if self.error.is_none() { 0..2 } else { 0..0 };
        let confirm =
            |_| (subject.policy).confirm(subject.runner, &TestCase::of("", case), earlier);
        let runs = subject.pool.in_order(repeats, confirm, Result::is_err);
        let runs = runs.into_iter().collect::<Result<Vec<_>, _>>();
        let runs = runs.map_err(|error| self.error = Some(error)).ok()?;
        let differ = runs.iter().any(|run| !agree(run, earlier));
        let all = [vec![earlier.clone()], runs].concat();
        // A run under the short limit has no meaningful time or memory.
        let real = all.iter().rfind(|run| run.verdict == earlier.verdict);
        *earlier = real?.clone();
        differ.then_some(all)
    }

    fn must_stop(&self) -> bool {
        self.error.is_some()
            || self.subject.progress.is_interrupted()
            || Instant::now() >= self.deadline
    }

    fn finish(self) -> Triaged {
        let mut diagnosis = self.evidence.diagnosis();
        if matches!(diagnosis, Diagnosis::Undecided(_)) && self.subject.progress.is_interrupted() {
            diagnosis = Diagnosis::Undecided(Doubt::Interrupted);
        }
        let is_unknown = matches!(diagnosis, Diagnosis::Unknown { .. });
        let first_wrong = (is_unknown && self.differing.is_none() && self.error.is_none())
            .then(|| self.first_wrong_second());
        let first_wrong = first_wrong.flatten();
        diagnosis.add_first_wrong(first_wrong.clone());
        let failures =
            [vec![self.evidence.smallest.clone()], self.evidence.early_failures].concat();
        let (case, mut run) = self.evidence.smallest;
        if let Some(runs) = self.differing {
            let gave = runs.iter().map(|run| match run.verdict {
                Verdict::Accepted | Verdict::WrongAnswer => Repeat::Output(run.output.clone()),
                other => Repeat::Verdict(other),
            });
            run.hints.push(Hint::RepeatsDiffer(gave.collect()));
            if !straddle_time_limit(&runs, self.subject.runner.time_limit()) {
                diagnosis = Diagnosis::Unsteady;
            }
        }
        let counterexample = Counterexample {
            answer: solve(&case).answer,
            case,
            run,
            lines_before: self.first.0.lines(),
        };
        Triaged {
            counterexample,
            diagnosis,
            hypotheses: self.evidence.hypotheses,
            failures,
            first_wrong,
            error: self.error,
        }
    }
}

/// A solver that takes about as long as is allowed is slow, and not flaky.
fn straddle_time_limit(runs: &[RunResult], limit: Duration) -> bool {
    runs.iter().all(|run| match run.verdict {
        Verdict::Accepted => run.usage.is_some_and(|usage| usage.cpu > limit / 2),
        verdict => verdict == Verdict::TimeLimit,
    })
}

/// Which limit an endless loop reaches first is a race, and no sign of a flaky solver.
fn agree(one: &RunResult, other: &RunResult) -> bool {
    use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
    let runs_away = |run: &RunResult| matches!(run.verdict, TimeLimit | MemoryLimit | OutputLimit);
    one.agrees_with(other) || (runs_away(one) && runs_away(other))
}

impl Predicate for Triage<'_> {
    fn may_fail(&self, case: &Case) -> bool {
        let (evidence, verdict) = (&self.evidence, self.first.1.verdict);
        let hypotheses = &evidence.hypotheses;
        let is_predicted = |it| !hypotheses.can_afford(&it) || hypotheses.would_fail(&it, verdict);
        !evidence.knows(case)
            && (!self.is_explained
                || hypotheses.best().is_none()
                || is_predicted(Predictions::of(case.clone())))
    }

    fn first_failing(&mut self, cases: &[&Case]) -> Attempt {
        if self.is_spent() {
            return Attempt::Spent;
        }
        let first = self.first.1.clone();
        let runs = self.try_with_short_limit(cases, |run| fails_alike(run, &first));
        self.runs_left = self.runs_left.saturating_sub(runs.len());
        match runs.iter().position(|run| fails_alike(run, &first)) {
            Some(index) => Attempt::Failed(index),
            None => Attempt::NoneFailed,
        }
    }

    fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.must_stop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Usage;

    #[test]
    fn a_pass_beside_a_time_out_is_flaky_only_if_it_was_quick() {
        let (limit, time_out) = (Duration::from_secs(10), RunResult::new(Verdict::TimeLimit, None));
        for (output, seconds, is_slow) in [("9", 9, true), ("9", 1, false), ("8", 9, false)] {
            let mut other = RunResult::compare("9", output.as_bytes());
            other.usage = Some(Usage { cpu: Duration::from_secs(seconds), ..Usage::default() });
            assert_eq!(straddle_time_limit(&[time_out.clone(), other], limit), is_slow);
        }
    }
}
