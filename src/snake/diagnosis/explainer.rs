//! Snake's `Explainer`, which works out why one solver fails. It holds the solver's results and the
//! candidate *models* that match them. A model is a simulated solver with known mistakes.

use std::any::Any;
use std::sync::Arc;

use super::cut_down::first_wrong_second;
use super::results::Observation;
use super::shrink::shrink;
use super::{
    CandidateModels, Doubt, Features, GameFinding, Growth, Observed, Predictions, RunSummary,
    TestSelector, in_common,
};
use crate::judge::RunResult;
use crate::problem::{Explainer, Finding, Input, Limits, Predicate, TestDepth};
use crate::progress::Progress;
use crate::snake::game::{Case, Second, solve};

/// A game that is longer than this counts as costly, because simulating every model on it would
/// take seconds.
const LONG_GAME: Second = Second(100_000);

#[derive(Clone)]
pub struct GameExplainer {
    pub(super) candidates: CandidateModels,
    /// A summary of each of the solver's runs.
    pub(super) samples: Vec<RunSummary>,
    /// Whether an interrupt came before the models were compared with all results.
    pub(super) is_incomplete: bool,
    /// Chooses the new cases that test the models. It is set by `begin_testing`.
    selector: Option<TestSelector>,
    limits: Limits,
}

impl GameExplainer {
    pub fn new(limits: Limits) -> Self {
        Self {
            candidates: CandidateModels::default(),
            samples: Vec::new(),
            is_incomplete: false,
            selector: None,
            limits,
        }
    }

    /// Shrinks a failing case. `known` has the solver's results so far. If it is a `GameExplainer`,
    /// the shrinker first tries the edits that preserve what the solver's failing cases have in
    /// common.
    pub fn shrink(
        start: &Case,
        limits: Limits,
        known: &dyn Explainer,
        predicate: &mut dyn Predicate,
    ) {
        let failures = Self::downcast(known).into_iter().flat_map(Self::failing_samples);
        let features: Vec<_> = failures.filter_map(|sample| sample.features).collect();
        shrink(start.clone(), &features, limits, predicate);
    }

    fn downcast(explainer: &dyn Explainer) -> Option<&Self> {
        (explainer as &dyn Any).downcast_ref()
    }

    /// Returns the first finding that applies, in this order: a constant output, an interrupt,
    /// known mistakes, slowness, too little evidence, and what the failures have in common.
    fn game_finding(&self) -> GameFinding {
        if let Some(constant) = GameFinding::if_constant(&self.samples) {
            return constant;
        }
        if self.is_incomplete {
            return GameFinding::Undecided(Doubt::Interrupted);
        }

        let from_models = self.candidates.diagnosis();
        if let Some(known @ GameFinding::Known { .. }) = from_models {
            return known;
        }
        let growth = Growth::of(&self.samples);
        if !growth.is_empty() {
            return GameFinding::Slow(growth);
        }
        from_models.unwrap_or_else(|| GameFinding::Unknown {
            in_common: in_common(&self.samples),
            guesses: Vec::new(),
        })
    }

    /// Returns false if the solver always prints the same number, which already explains its
    /// failures.
    fn needs_a_model(&self) -> bool {
        GameFinding::if_constant(&self.samples).is_none()
    }

    fn failing_samples(&self) -> impl Iterator<Item = &RunSummary> {
        self.samples.iter().filter(|sample| !sample.is_pass())
    }
}

impl Explainer for GameExplainer {
    fn boxed_clone(&self) -> Box<dyn Explainer> {
        Box::new(self.clone())
    }

    fn observe(&mut self, input: &Input, run: &RunResult, progress: &dyn Progress) {
        let predictions = Arc::new(predictions_on(input));
        let features = Features::of(&predictions.case, predictions.answer);
        if let Some(sample) = RunSummary::of(run, predictions.answer, features) {
            self.candidates.observe(&predictions, sample.observed, progress);
            self.samples.push(sample);
        }
    }

    fn has_only_right_answers(&self) -> bool {
        !self.samples.is_empty() && self.failing_samples().next().is_none()
    }

    fn finding(&self) -> Option<Arc<dyn Finding>> {
        Some(Arc::new(self.game_finding()))
    }

    /// Makes an undecided finding give the interrupt as its reason. Any other finding still stands.
    fn mark_interrupted(&mut self) {
        self.is_incomplete |= matches!(self.game_finding(), GameFinding::Undecided(_));
    }

    /// Takes over the runs that `later` has seen, but only if their running times show that the
    /// solver is slow.
    fn copy_timings_from(&mut self, later: &dyn Explainer) {
        if let Some(later) = Self::downcast(later)
            && !Growth::of(&later.samples).is_empty()
        {
            self.samples = later.samples.clone();
        }
    }

    fn is_ordinary_failure(&self, input: &Input, run: &RunResult) -> bool {
        matches!(Observed::of(run, answer_of(input)), Some(Observed::Modelled(_)))
    }

    fn is_costly(&self, input: &Input) -> bool {
        answer_of(input) > LONG_GAME
    }

    fn has_candidate_models(&self) -> bool {
        self.candidates.can_be_narrowed() && self.needs_a_model()
    }

    fn has_matching_model(&self) -> bool {
        self.candidates.best().is_some()
    }

    fn pass_would_refute(&self, input: &Input) -> bool {
        let predictions = predictions_on(input);
        self.candidates.can_afford(&predictions) && self.candidates.would_surely_fail(&predictions)
    }

    fn models_allow_failure(&self, input: &Input, failure: &RunResult) -> bool {
        if !self.has_matching_model() {
            return true;
        }
        let predictions = predictions_on(input);
        let failure = Observed::of(failure, predictions.answer);
        !self.candidates.can_afford(&predictions)
            || failure.is_none_or(|failure| self.candidates.would_fail(&predictions, failure))
    }

    fn begin_testing(&mut self, depth: TestDepth) {
        self.selector = Some(TestSelector::new(self.limits, depth));
    }

    fn next_test(&mut self, progress: &dyn Progress) -> Option<Input> {
        if !self.needs_a_model() {
            return None;
        }
        self.selector.as_mut()?.next_case(&mut self.candidates, progress).map(Input::new)
    }

    /// Finds the first second of the game that the solver gets wrong, and guesses its mistake.
    fn locate_failure(
        &self,
        input: &Input,
        run: &RunResult,
        fails: &mut dyn FnMut(&Input) -> Option<bool>,
    ) -> Option<Arc<dyn Finding>> {
        let predictions = Arc::new(predictions_on(input));
        let observed = Observed::of(run, predictions.answer)?;
        let counterexample = Observation { predictions, observed };

        let finding = match self.game_finding() {
            GameFinding::Unknown { in_common, .. } => {
                let case = Case::of_input(input);
                let fails = |case: &Case| fails(&Input::new(case.clone()));
                let location = first_wrong_second(case, observed.printed(), self.limits, fails);
                GameFinding::Unknown {
                    in_common: location.into_iter().chain(in_common).collect(),
                    guesses: self.candidates.guesses_for(&counterexample),
                }
            }
            GameFinding::Undecided(Doubt::FewResults) => {
                GameFinding::Guessed(self.candidates.guesses_for(&counterexample))
            }
            _ => return None,
        };
        Some(Arc::new(finding))
    }

    /// Looks for a known mistake that causes an out-of-bounds read.
    ///
    /// A model predicts a crash at such a read, but an ordinary C build may do anything there, and
    /// so does not match the model. The sanitizer build reliably crashes, so the models are
    /// compared with that build instead.
    fn mistake_behind_bad_access(
        &self,
        run_sanitized: &mut dyn FnMut(&Input) -> Option<RunResult>,
        progress: &dyn Progress,
    ) -> Option<Arc<dyn Finding>> {
        let mut candidates = self.candidates.crashing_on_every_failure();
        let mut selector = TestSelector::new(self.limits, TestDepth::WithoutSearch);
        let mut known_cases = self.candidates.cases_to_rerun().into_iter().cloned();
        while candidates.can_be_narrowed()
            && let Some(case) =
                known_cases.next().or_else(|| selector.next_case(&mut candidates, progress))
        {
            let input = Input::new(case);
            let run = run_sanitized(&input)?;
            let predictions = Arc::new(Predictions::of(Case::from_input(input)));
            candidates.observe(&predictions, Observed::of(&run, predictions.answer)?, progress);
        }
        Some(Arc::new(candidates.diagnosis().filter(GameFinding::names_a_cause)?))
    }
}

fn predictions_on(input: &Input) -> Predictions {
    Predictions::of(Case::of_input(input).clone())
}

fn answer_of(input: &Input) -> Second {
    solve(Case::of_input(input)).answer
}
