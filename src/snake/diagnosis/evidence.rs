//! All that is known of one failing solver, and the one order of precedence among the causes that
//! it may point to. An investigation sees the game only through this type.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::cut_down::first_wrong_second;
use super::plain::{has_debug_prints, is_cosmetic_failure, may_come_from_debug_prints};
use super::secrets::is_small;
use super::shrink::{CaseSize, Predicate, digest, shrink};
use super::{
    CandidateModels, Challenger, Diagnosis, Doubt, Features, Growth, Observed, Pattern, PlainCause,
    Predictions, Sample, SecretCases, TestDepth, fails_alike, hidden_failure, in_common, probes,
};
use crate::judge::{RunResult, TestCase, Verdict};
use crate::progress::Progress;
use crate::snake::game::{Case, Limits, Second, samples, solve};

/// How many failures are kept besides the smallest, for the sanitizers to run on.
pub(super) const EARLY_FAILURES: usize = 4;
/// Simulating every mistake on a longer game would take seconds.
const LONG_GAME: Second = Second(100_000);
/// How many unrelated small cases are tried in place of a failure that may not be shown.
const STAND_IN_PROBES: usize = 200;

#[derive(Clone)]
pub struct FailedCase {
    /// The case's name in the suite. It is empty for a case that was made for the investigation.
    pub name: String,
    pub case: Case,
    pub run: RunResult,
}

/// Shards store it under these field names.
#[derive(Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub case: Case,
    pub answer: Second,
    pub run: RunResult,
    pub lines_before: usize,
}

#[derive(Clone)]
pub struct Evidence<'a> {
    /// The failure that is being investigated.
    pub first: FailedCase,
    /// The smallest failure that is like the first. It is a secret one only if all of them are.
    pub smallest: FailedCase,
    /// The first few failures that are like the first.
    pub early_failures: Vec<FailedCase>,
    /// A failure of another kind, which the first would hide.
    pub hidden: Option<FailedCase>,
    /// The most CPU time of a run that was not stopped for it.
    pub slowest: Duration,
    /// Whether the solver gave different results on one input.
    pub is_unsteady: bool,
    /// Whether undefined behaviour was shown to cause its failures.
    pub is_undefined: bool,
    /// The known mistake that was confirmed on a build with sanitizers.
    pub sanitized_mistake: Option<Diagnosis>,
    pub(super) candidates: CandidateModels,
    pub(super) samples: Vec<Sample>,
    /// Whether the earliest failure had an answer among other text. A later one does not count,
    /// since a solver that only echoes its input prints the right number now and then.
    pub(super) has_debug_prints: bool,
    /// Whether an interrupt came before the models were compared with all results.
    pub(super) is_incomplete: bool,
    pub(super) observed_cases: FxHashSet<u64>,
    /// The smallest failure that is like the first and may not be shown.
    smallest_secret: Option<Case>,
    limits: Limits,
    secrets: Option<&'a SecretCases>,
}

impl FailedCase {
    pub fn unnamed(case: Case, run: RunResult) -> Self {
        Self { name: String::new(), case, run }
    }

    pub fn test_case(&self) -> TestCase {
        TestCase::of(&self.name, &self.case)
    }
}

impl<'a> Evidence<'a> {
    /// Starts from one failure, which `observe_first` has yet to compare with the models.
    pub fn new(first: FailedCase, limits: Limits, secrets: Option<&'a SecretCases>) -> Self {
        Self {
            smallest: first.clone(),
            has_debug_prints: has_debug_prints(&first.run),
            first,
            early_failures: Vec::new(),
            hidden: None,
            slowest: Duration::ZERO,
            is_unsteady: false,
            is_undefined: false,
            sanitized_mistake: None,
            candidates: CandidateModels::default(),
            samples: Vec::new(),
            is_incomplete: false,
            observed_cases: FxHashSet::default(),
            smallest_secret: None,
            limits,
            secrets,
        }
    }

    /// Names the cause. This is the only place that ranks one kind of cause above another.
    pub fn diagnosis(&self) -> Diagnosis {
        // A solver that never plays the game can match a mistake by chance.
        if let Some(cause) = PlainCause::blocking(&self.first.run) {
            return Diagnosis::Plain(cause);
        }
        if let Some(mistake) = &self.sanitized_mistake {
            return mistake.clone();
        }
        if self.is_unsteady {
            return Diagnosis::Unsteady;
        }
        if let Some(cause) = self.only_cosmetic_cause() {
            return Diagnosis::Plain(cause);
        }
        if let Some(constant) = Diagnosis::if_constant(&self.samples) {
            return constant;
        }
        if self.is_incomplete {
            return Diagnosis::Undecided(Doubt::Interrupted);
        }

        let from_models = self.candidates.diagnosis();
        if let Some(known @ Diagnosis::Known { .. }) = from_models {
            return known;
        }
        let growth = Growth::of(&self.samples);
        if !growth.is_empty() {
            return Diagnosis::Slow(growth);
        }
        if self.is_undefined {
            return Diagnosis::Undefined;
        }
        from_models.unwrap_or_else(|| Diagnosis::Unknown { in_common: in_common(&self.samples) })
    }

    /// Records that an interrupt ended the work, which is then the reason for any doubt.
    pub fn mark_interrupted(&mut self) {
        self.is_incomplete |= matches!(self.diagnosis(), Diagnosis::Undecided(_));
    }

    /// Whether the first failure is so long that small cases should thin out the models before it
    /// is compared with them.
    pub fn is_first_costly(&self) -> bool {
        !self.knows(&self.first.case) && solve(&self.first.case).answer > LONG_GAME
    }

    /// Observes the first failure if that has not been done, and makes it the one to shrink.
    pub fn observe_first(&mut self, progress: &dyn Progress) {
        if !self.knows(&self.first.case) {
            let first = self.first.clone();
            self.smallest = first.clone();
            self.observe(&first.case, &first.run, progress);
        }
    }

    /// Adds the result of one more run.
    pub fn observe(&mut self, case: &Case, run: &RunResult, progress: &dyn Progress) {
        self.observed_cases.insert(digest(case));
        if run.verdict != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.unwrap_or_default().cpu);
        }

        if !(self.has_debug_prints && may_come_from_debug_prints(run)) {
            let predictions = Arc::new(Predictions::of(case.clone()));
            let features = Features::of(case, predictions.answer);
            if let Some(sample) = Sample::of(run, predictions.answer, features) {
                self.candidates.observe(&predictions, sample.observed, progress);
                self.samples.push(sample);
            }
        }
        if run.verdict.shows_a_bug() {
            self.keep_failure(FailedCase::unnamed(case.clone(), run.clone()));
        }
    }

    /// Keeps a failure in each role that it suits better than those before it.
    pub(super) fn keep_failure(&mut self, failure: FailedCase) {
        // A counterexample should show a wrong answer, and not only the debug prints around it.
        if is_cosmetic_failure(&self.first.run)
            && failure.run.verdict == self.first.run.verdict
            && matches!(
                Observed::of(&failure.run, solve(&failure.case).answer),
                Some(Observed::Modelled(_))
            )
            && !is_cosmetic_failure(&failure.run)
        {
            self.first = failure.clone();
            self.smallest = failure.clone();
            self.smallest_secret = None;
            self.early_failures.clear();
        }

        if !fails_alike(&failure.run, &self.first.run) {
            let candidates = self.hidden.iter().chain([&failure]).map(|failure| &failure.run);
            let hidden = hidden_failure(&self.first.run, candidates);
            if hidden.is_some_and(|run| std::ptr::eq(run, &failure.run)) {
                self.hidden = Some(failure);
            }
            return;
        }
        if self.early_failures.len() < EARLY_FAILURES {
            self.early_failures.push(failure.clone());
        }
        let is_smaller = |secret: &Case| CaseSize::of(&failure.case) < CaseSize::of(secret);
        if !self.may_show(&failure.case) && self.smallest_secret.as_ref().is_none_or(is_smaller) {
            self.smallest_secret = Some(failure.case.clone());
        }
        let rank = |case| (!self.may_show(case), CaseSize::of(case));
        if rank(&failure.case) < rank(&self.smallest.case) {
            self.smallest = failure;
        }
    }

    /// Forgets the runs since `earlier`, whose time-outs were under a short limit. Their times still
    /// count if they show a slow solver.
    pub fn revert_to(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        if !Growth::of(&later.samples).is_empty() {
            self.samples = later.samples;
        }
    }

    pub fn knows(&self, case: &Case) -> bool {
        self.observed_cases.contains(&digest(case))
    }

    /// Whether a further result could rule out a model that might be named.
    pub fn has_open_models(&self) -> bool {
        self.candidates.are_open() && self.needs_a_model()
    }

    pub fn has_matching_model(&self) -> bool {
        self.candidates.best().is_some()
    }

    /// Whether a pass on this case would rule out a model.
    pub fn pass_would_refute(&self, case: &Case) -> bool {
        let predictions = Predictions::of(case.clone());
        self.candidates.can_afford(&predictions) && self.candidates.would_surely_fail(&predictions)
    }

    /// Whether the remaining models leave it possible that the solver fails this case as it failed
    /// the first.
    pub fn models_allow_failure(&self, case: &Case) -> bool {
        if !self.has_matching_model() || is_cosmetic_failure(&self.first.run) {
            return true;
        }
        let predictions = Predictions::of(case.clone());
        let like = Observed::of(&self.first.run, predictions.answer);
        !self.candidates.can_afford(&predictions)
            || like.is_none_or(|like| self.candidates.would_fail(&predictions, like))
    }

    pub fn challenger(&self, depth: TestDepth) -> Challenger {
        Challenger::new(self.limits, depth)
    }

    /// Returns the next case that tests the models. The caller runs it and observes the result.
    pub fn next_test(
        &mut self,
        challenger: &mut Challenger,
        progress: &dyn Progress,
    ) -> Option<Case> {
        if !self.needs_a_model() {
            return None;
        }
        challenger.next_case(&mut self.candidates, progress)
    }

    /// Returns the work of shrinking the smallest failure. It borrows nothing, so that its
    /// predicate can add each run to this evidence.
    pub fn shrinker<P: Predicate>(&self) -> impl FnOnce(&mut P) + use<P> {
        let start = self.smallest.case.clone();
        let limits = self.limits;
        let features: Vec<_> = self.wrong_samples().filter_map(|sample| sample.features).collect();
        move |predicate| drop(shrink(start, &features, limits, predicate))
    }

    /// Whether a student may see this case.
    pub fn may_show(&self, case: &Case) -> bool {
        self.secrets.is_none_or(|secrets| secrets.allow_showing(case))
    }

    /// Returns cases to try in place of a failure that is too close to a secret case: the samples,
    /// the same moves on other boards, and unrelated small games. Each would be a better one to show.
    pub fn stand_ins(&self) -> Vec<Case> {
        let Some(secret) = &self.smallest_secret else {
            return Vec::new();
        };
        let mut cases = Vec::from(samples());
        if is_small(secret) {
            cases.extend(probes::moved_along(secret, self.limits));
        }
        if self.may_show(&self.smallest.case) {
            cases.retain(|case| case.lines() < self.smallest.case.lines());
        } else {
            let walks = probes::all().iter().rev().take(STAND_IN_PROBES);
            cases.extend(walks.map(|probe| probe.case.clone()));
        }
        cases.retain(|case| case.is_within(self.limits) && self.may_show(case));
        cases
    }

    /// Finds where in its game the smallest failure begins. `fails` runs the solver on a case, and
    /// returns `None` if it cannot tell.
    pub fn first_wrong_second(&self, fails: impl FnMut(&Case) -> Option<bool>) -> Option<Pattern> {
        let FailedCase { case, run, .. } = &self.smallest;
        let printed = Observed::of(run, solve(case).answer).and_then(Observed::printed);
        first_wrong_second(case, printed, self.limits, fails)
    }

    /// In C, a mistake that a model plays as a crash is a read outside an array, after which
    /// anything may happen. This tests such models on a build with sanitizers, which does stop
    /// there. `run_sanitized` returns `None` if it cannot run a case.
    pub fn mistake_behind_bad_access(
        &self,
        mut run_sanitized: impl FnMut(&Case) -> Option<RunResult>,
        progress: &dyn Progress,
    ) -> Option<Diagnosis> {
        let mut candidates = self.candidates.crashing_on_every_failure();
        let mut challenger = self.challenger(TestDepth::WithoutSearch);
        let mut known_cases = self.candidates.telling_cases().into_iter().cloned();
        while candidates.are_open()
            && let Some(case) =
                known_cases.next().or_else(|| challenger.next_case(&mut candidates, progress))
        {
            let run = run_sanitized(&case)?;
            let predictions = Arc::new(Predictions::of(case));
            candidates.observe(&predictions, Observed::of(&run, predictions.answer)?, progress);
        }
        candidates.diagnosis().filter(Diagnosis::names_a_cause)
    }

    /// Returns the smallest failure, unless it may not be shown.
    pub fn counterexample(&self) -> Option<Counterexample> {
        let FailedCase { case, run, .. } = &self.smallest;
        self.may_show(case).then(|| Counterexample {
            answer: solve(case).answer,
            case: case.clone(),
            run: run.clone(),
            lines_before: self.first.case.lines(),
        })
    }

    /// Whether no plainer cause explains the failures so far.
    fn needs_a_model(&self) -> bool {
        PlainCause::blocking(&self.first.run).is_none()
            && self.only_cosmetic_cause().is_none()
            && Diagnosis::if_constant(&self.samples).is_none()
    }

    /// Returns the cosmetic cause of the first failure, if every answer so far was right.
    fn only_cosmetic_cause(&self) -> Option<PlainCause> {
        let cause = PlainCause::of(&self.first.run).filter(|cause| cause.is_cosmetic());
        cause.filter(|_| !self.samples.is_empty() && self.wrong_samples().next().is_none())
    }

    fn wrong_samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| !sample.is_pass())
    }
}
