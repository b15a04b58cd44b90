//! Collects the evidence about one failing solver, and decides which of the possible causes takes
//! precedence.
//!
//! Terms used here:
//! - A *plain cause* is a problem-independent cause. It is *blocking* if it keeps the solver from
//!   answering at all, as a missing module does. It is *cosmetic* if the answer is right, and only
//!   the output format or the exit code is wrong.
//! - Two failures are of the *same kind* if they have the same verdict and the same plain cause.
//! - A *model* is a simulated solver with known mistakes. The problem's `Explainer` compares the
//!   real solver's results with those of the models.
//! - A *secret* case is one that students may not see.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::plain::{has_debug_prints, may_come_from_debug_prints};
use super::{
    Counterexample, Diagnosis, FailedCase, PlainCause, fails_in_same_way, hidden_failure,
    is_cosmetic_failure,
};
use crate::judge::{RunResult, Verdict};
use crate::problem::{Explainer, Finding, Input, Limits, Problem, Secrets};
use crate::progress::Progress;

/// The number of early failures that are kept for running under sanitizers. The smallest failure is
/// kept in addition.
pub(super) const MAX_EARLY_FAILURES: usize = 4;

/// Everything that is known so far about why one solver fails.
#[derive(Clone)]
pub struct Evidence<'a> {
    pub problem: &'a dyn Problem,
    /// The limits that every newly generated case must satisfy.
    pub limits: Limits,
    /// The problem-specific analysis of the results. Add results with `Evidence::observe`, and
    /// never to the explainer directly.
    pub explainer: Box<dyn Explainer>,
    /// The failure that is being investigated.
    pub first: FailedCase,
    /// The smallest failure of the same kind as `first`. A case that students may see is preferred
    /// over a secret one.
    pub smallest: FailedCase,
    /// The earliest failures of the same kind as `first`, up to `MAX_EARLY_FAILURES`.
    pub early_failures: Vec<FailedCase>,
    /// A failure of another kind that reporting only `first` would hide, such as a crash.
    pub hidden: Option<FailedCase>,
    /// The longest CPU time among the runs that did not time out.
    pub slowest: Duration,
    /// Whether the solver is nondeterministic: it gave different results on the same input.
    pub is_unsteady: bool,
    /// Whether undefined behaviour was shown to cause the solver's failures.
    pub is_undefined: bool,
    /// The known mistake that was confirmed on a build with sanitizers.
    pub sanitized_mistake: Option<Arc<dyn Finding>>,
    /// Whether the solver has debug prints, which means that its output has an answer among other
    /// text. Only the earliest failure is checked. Otherwise a solver that merely echoes its input
    /// would be counted too, as soon as one input happened to contain the right number.
    pub(super) has_debug_prints: bool,
    /// The hashes of the cases whose results have been added.
    pub(super) observed_cases: FxHashSet<u64>,
    /// The smallest secret case that fails in the same way as `first`.
    smallest_secret: Option<Input>,
    /// Decides which cases students may see. If `None`, every case may be shown.
    pub(super) secrets: Option<&'a dyn Secrets>,
}

/// The explainer for a problem that has none of its own. It only tracks whether any answer was
/// wrong.
#[derive(Clone)]
pub(super) struct FallbackExplainer {
    has_results: bool,
    has_wrong_answer: bool,
}

impl<'a> Evidence<'a> {
    /// Creates the evidence from one failure. The models are not compared with that failure until
    /// `observe_first` is called.
    pub fn new(first: FailedCase, problem: &'a dyn Problem, limits: Limits) -> Self {
        let explainer = problem
            .explainer(limits)
            .unwrap_or_else(|| Box::new(FallbackExplainer::of(std::iter::empty())));
        Self::with_explainer(first, problem, limits, explainer)
    }

    pub(super) fn with_explainer(
        first: FailedCase,
        problem: &'a dyn Problem,
        limits: Limits,
        explainer: Box<dyn Explainer>,
    ) -> Self {
        Self {
            problem,
            limits,
            explainer,
            smallest: first.clone(),
            has_debug_prints: has_debug_prints(&first.run),
            first,
            early_failures: Vec::new(),
            hidden: None,
            slowest: Duration::ZERO,
            is_unsteady: false,
            is_undefined: false,
            sanitized_mistake: None,
            observed_cases: FxHashSet::default(),
            smallest_secret: None,
            secrets: None,
        }
    }

    /// Returns the diagnosis, or `None` if there is neither a general cause nor a finding from the
    /// problem. This is the only place that decides which cause takes precedence when there are
    /// several.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        // Check blocking causes first, because a solver that never reads its input can give the
        // same results as a model by chance.
        if let Some(cause) = PlainCause::blocking(&self.first.run) {
            return Some(Diagnosis::Plain(cause));
        }
        if let Some(mistake) = &self.sanitized_mistake {
            return Some(Diagnosis::OfProblem(Arc::clone(mistake)));
        }
        if self.is_unsteady {
            return Some(Diagnosis::Unsteady);
        }
        if let Some(cause) = self.only_cosmetic_cause() {
            return Some(Diagnosis::Plain(cause));
        }

        let finding = self.explainer.finding();
        if self.is_undefined && !finding.as_deref().is_some_and(Finding::names_a_cause) {
            return Some(Diagnosis::Undefined);
        }
        finding.map(Diagnosis::OfProblem)
    }

    /// Whether the diagnosis identifies a cause.
    pub fn names_a_cause(&self) -> bool {
        self.diagnosis().is_some_and(|diagnosis| diagnosis.names_a_cause())
    }

    /// Whether the diagnosis identifies a model that explains the solver's results.
    pub fn names_a_model(&self) -> bool {
        let diagnosis = self.diagnosis();
        diagnosis.as_ref().and_then(Diagnosis::finding).is_some_and(Finding::names_a_model)
    }

    /// Whether the models have yet to be simulated on the case of `first`, and doing so would be
    /// slow. If so, the caller should rule out models on small cases before it calls
    /// `observe_first`.
    pub fn is_first_costly(&self) -> bool {
        !self.has_observed(&self.first.case) && self.explainer.is_costly(&self.first.case)
    }

    /// Compares the models with the first failure, and makes that failure the starting point for
    /// shrinking. Does nothing if the failure was already observed.
    pub fn observe_first(&mut self, progress: &dyn Progress) {
        if !self.has_observed(&self.first.case) {
            let first = self.first.clone();
            self.smallest = first.clone();
            self.observe(&first.case, first.answer, &first.run, progress);
        }
    }

    /// Adds the result of one more run, on a case whose right answer is `answer`.
    pub fn observe(
        &mut self,
        case: &Input,
        answer: String,
        run: &RunResult,
        progress: &dyn Progress,
    ) {
        self.observed_cases.insert(case.digest());
        if run.verdict != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.unwrap_or_default().cpu);
        }
        if !(self.has_debug_prints && may_come_from_debug_prints(run)) {
            self.explainer.observe(case, run, progress);
        }
        if run.verdict.shows_a_bug() {
            self.keep_failure(FailedCase::unnamed(case.clone(), answer, run.clone()));
        }
    }

    /// Makes `failure` the new `first`, `smallest` or `hidden` wherever it is a better example than
    /// the current one. Also adds it to `early_failures` if it belongs there and the list has room.
    pub(super) fn keep_failure(&mut self, failure: FailedCase) {
        // Replace a cosmetic first failure with a real one, so that the counterexample shows a
        // wrong answer and not just debug prints.
        if is_cosmetic_failure(&self.first.run)
            && failure.run.verdict == self.first.run.verdict
            && self.explainer.is_ordinary_failure(&failure.case, &failure.run)
            && !is_cosmetic_failure(&failure.run)
        {
            self.first = failure.clone();
            self.smallest = failure.clone();
            self.smallest_secret = None;
            self.early_failures.clear();
        }

        if !fails_in_same_way(&failure.run, &self.first.run) {
            let candidates = self.hidden.iter().chain([&failure]).map(|failure| &failure.run);
            let hidden = hidden_failure(&self.first.run, candidates);
            if hidden.is_some_and(|run| std::ptr::eq(run, &failure.run)) {
                self.hidden = Some(failure);
            }
            return;
        }
        if self.early_failures.len() < MAX_EARLY_FAILURES {
            self.early_failures.push(failure.clone());
        }
        let is_smaller = |secret: &Input| failure.case.size() < secret.size();
        if !self.may_show(&failure.case) && self.smallest_secret.as_ref().is_none_or(is_smaller) {
            self.smallest_secret = Some(failure.case.clone());
        }
        // Prefer a case that may be shown, and then a smaller case.
        let rank = |case: &Input| (!self.may_show(case), case.size());
        if rank(&failure.case) < rank(&self.smallest.case) {
            self.smallest = failure;
        }
    }

    /// Restores `snapshot`, and discards the runs that were observed after it was taken. Those runs
    /// had a reduced time limit, so their time-outs are unreliable. The explainer may still keep
    /// their running times, as evidence that the solver is slow.
    pub fn revert_to(&mut self, snapshot: Self) {
        let discarded = std::mem::replace(self, snapshot);
        self.explainer.copy_timings_from(&*discarded.explainer);
    }

    pub fn has_observed(&self, case: &Input) -> bool {
        self.observed_cases.contains(&case.digest())
    }

    /// Whether any candidate model remains that another result could rule out.
    pub fn has_candidate_models(&self) -> bool {
        self.needs_a_model() && self.explainer.has_candidate_models()
    }

    /// Whether the solver might fail `case` in the same way as it failed `first`, judging by the
    /// remaining models. Models cannot predict a cosmetic failure, so this is always true if
    /// `first` is cosmetic.
    pub fn models_allow_failure(&self, case: &Input) -> bool {
        is_cosmetic_failure(&self.first.run)
            || self.explainer.models_allow_failure(case, &self.first.run)
    }

    /// Returns the next case that could rule out a model. The caller runs the solver on that case,
    /// and passes the result to `observe`.
    pub fn next_test(&mut self, progress: &dyn Progress) -> Option<Input> {
        if !self.needs_a_model() {
            return None;
        }
        self.explainer.next_test(progress)
    }

    /// Whether a student may see this case.
    pub fn may_show(&self, case: &Input) -> bool {
        self.secrets.is_none_or(|secrets| secrets.may_show(case))
    }

    /// Returns cases that a student may see, and that the solver might fail too. They are tried as
    /// substitutes for a failing case that must stay secret.
    pub fn substitute_inputs(&self) -> Vec<Input> {
        let Some((secrets, secret)) = self.secrets.zip(self.smallest_secret.as_ref()) else {
            return Vec::new();
        };
        let shown = Some(&self.smallest.case).filter(|case| self.may_show(case));
        secrets.substitute_inputs(secret, shown, self.limits)
    }

    /// Returns the smallest failure, or `None` if a student may not see it.
    pub fn counterexample(&self) -> Option<Counterexample> {
        let FailedCase { case, answer, run, .. } = &self.smallest;
        self.may_show(case).then(|| Counterexample {
            case: case.clone(),
            answer: answer.clone(),
            run: run.clone(),
            lines_before: self.first.case.lines(),
            has_replay: self.problem.has_replays(),
        })
    }

    /// Whether a model is needed to explain the failures, because no plain cause explains them.
    fn needs_a_model(&self) -> bool {
        PlainCause::blocking(&self.first.run).is_none() && self.only_cosmetic_cause().is_none()
    }

    /// Returns the cosmetic cause of the first failure, if every answer so far was right.
    fn only_cosmetic_cause(&self) -> Option<PlainCause> {
        let cause = PlainCause::of(&self.first.run).filter(|cause| cause.is_cosmetic());
        cause.filter(|_| self.explainer.has_only_right_answers())
    }
}

impl FallbackExplainer {
    pub fn of<'a>(runs: impl Iterator<Item = &'a RunResult>) -> Self {
        let mut explainer = Self { has_results: false, has_wrong_answer: false };
        for run in runs {
            explainer.add(run);
        }
        explainer
    }

    fn add(&mut self, run: &RunResult) {
        self.has_results = true;
        self.has_wrong_answer |= run.verdict.shows_a_bug() && !is_cosmetic_failure(run);
    }
}

impl Explainer for FallbackExplainer {
    fn boxed_clone(&self) -> Box<dyn Explainer> {
        Box::new(self.clone())
    }

    fn observe(&mut self, _: &Input, run: &RunResult, _: &dyn Progress) {
        self.add(run);
    }

    fn has_only_right_answers(&self) -> bool {
        self.has_results && !self.has_wrong_answer
    }
}
