//! Narrowing down which models still match every result of a solver.

use std::sync::Arc;

use super::predictions::WorkBudget;
use super::results::{Observation, Results};
use super::search::{Hypothesis, ModelSearch};
use super::{Diagnosis, Doubt, Fit, Observed, Predictions, Sample};
use crate::game::Case;
use crate::mistakes::{Model, Predicted, ModelPart, unconditional_parts};
use crate::progress::Progress;

/// The simulated seconds that a solver's diagnosis may take: about a second of work. Each result
/// adds the second number, and twice its own game.
const BASE_BUDGET: u64 = 20_000_000;
const BUDGET_PER_RESULT: u64 = 100_000;
/// What one search for composed models may take of that.
const SEARCH_BUDGET: WorkBudget = WorkBudget(8_000_000);
/// Of the models that a search finds, the simplest are kept.
const MAX_FOUND: usize = 48;
const MAX_NAMED: usize = 4;
/// How many failures, and how many passes, are run again on another build.
const TELLING_CASES: usize = 12;

#[derive(Clone)]
pub struct Hypotheses {
    left: Vec<Hypothesis>,
    results: Results,
    /// None once a result could not be compared.
    budget: Option<WorkBudget>,
    /// How many results there were at the last search, and its best model.
    searched: (usize, Option<Model>),
    /// Whether cases were run that were made to refute the best model.
    pub(super) is_tested: bool,
}

impl Default for Hypotheses {
    fn default() -> Self {
        Self::of(unconditional_parts().iter().map(|&part| part.into()))
    }
}

impl Hypotheses {
    pub fn of(models: impl Iterator<Item = Model>) -> Self {
        let matched_failures = 0;
        Self {
            left: models.map(|model| Hypothesis { model, matched_failures }).collect(),
            results: Results::default(),
            budget: Some(WorkBudget(BASE_BUDGET)),
            searched: (0, None),
            is_tested: false,
        }
    }

    /// The plain mistakes. If most failures are of a kind that few predict, such as time-outs, only those.
    pub fn that_may_fit(samples: &[Sample]) -> Self {
        let failures = samples.iter().filter(|it| !it.observed.is_right(it.answer));
        let (modelled, others): (Vec<&Sample>, Vec<_>) =
            failures.partition(|it| matches!(it.observed, Observed::Modelled(_) | Observed::Blank));
        let mut hypotheses = Self::default();
        (hypotheses.left).retain(|it| modelled.len() >= others.len() || it.model.can_hang());
        hypotheses
    }

    /// Drops the models that predict another result. A failure drops the most, so observe one first.
    pub fn observe(
        &mut self,
        predictions: &Arc<Predictions>,
        observed: Observed,
        progress: &dyn Progress,
    ) {
        let result = Observation { predictions: Arc::clone(predictions), observed };
        self.results.add(&result);
        let budget = &mut self.budget;
        *budget = budget.map(|it| WorkBudget(it.0 + BUDGET_PER_RESULT + 2 * predictions.work()));
        self.left.retain_mut(|hypothesis| {
            let affordable = budget.as_mut().filter(|_| !progress.is_interrupted());
            let Some(played) = affordable.and_then(|it| it.play(predictions, hypothesis.model))
            else {
                *budget = None;
                return true;
            };
            let is_exact = observed.is(played.predicted);
            hypothesis.matched_failures += usize::from(result.is_failure() && is_exact);
            is_exact || played.lost_tail
        });
    }

    /// If no model fits, looks for composed ones that do.
    pub fn search(&mut self, progress: &dyn Progress) {
        if self.results.are_all_kept() {
            self.search_kept_results(progress);
        }
    }

    /// Where there were too many results to keep: the composed models that fit those that were kept.
    /// They have yet to observe every result.
    pub fn search_in_part(&self, progress: &dyn Progress) -> Option<Self> {
        let mut part =
            (!self.results.are_all_kept() && self.best().is_none()).then(|| self.clone())?;
        part.search_kept_results(progress);
        part.best().map(|_| Self::of(part.models()))
    }

    /// Adds the models that fit and differ from the best in one condition, or have one of `further` too.
    pub(super) fn add_rivals(&mut self, further: &[ModelPart], progress: &dyn Progress) {
        let Some(best) = self.best().filter(|_| self.results.are_all_kept()) else {
            return;
        };
        let slips = best.parts().iter().enumerate();
        let rivals = slips.flat_map(|(index, part)| {
            (part.under_each_condition()).map(move |other| best.replacing(index, Some(other)))
        });
        let larger = further.iter().filter_map(|&part| match best.parts() {
            &[own] if own != part => Some(Model::pair(own, part)),
            _ => None,
        });
        let new: Vec<_> =
            rivals.chain(larger).filter(|&rival| self.models().all(|it| it != rival)).collect();
        let found = self.with_search(progress, |search| search.fitting(new.into_iter(), None));
        self.left.extend(found);
    }

    /// Whether a further result could rule out a model.
    pub fn are_open(&self) -> bool {
        !self.left.is_empty() && self.budget.is_some()
    }

    /// Whether a further result could change anything.
    pub fn can_use_results(&self) -> bool {
        self.budget.is_some() && (!self.left.is_empty() || self.may_be_composed())
    }

    pub fn has_result_on(&self, case: &Case) -> bool {
        self.results.kept.iter().any(|it| it.predictions.case == *case)
    }

    /// The failing cases that were kept, the shortest games first.
    pub fn failing_cases(&self) -> Vec<&Case> {
        let mut failures: Vec<_> = self.results.kept.iter().filter(|it| it.is_failure()).collect();
        failures.sort_by_key(|it| it.predictions.answer);
        failures.into_iter().map(|it| &it.predictions.case).collect()
    }

    /// Returns a few of the shortest failures and passes, for running another build on.
    pub fn telling_cases(&self) -> Vec<&Case> {
        let mut passes: Vec<_> =
            self.results.kept.iter().filter(|result| !result.is_failure()).collect();
        passes.sort_by_key(|result| result.predictions.answer);
        let passes = passes.into_iter().map(|result| &result.predictions.case);
        let failures = self.failing_cases().into_iter();
        failures.take(TELLING_CASES).chain(passes.take(TELLING_CASES)).collect()
    }

    /// Returns the plain mistakes that crash wherever the solver fails, and give no wrong answer
    /// where it passes. They have yet to observe any result.
    pub fn crashing_on_every_failure(&self) -> Self {
        let mut budget = SEARCH_BUDGET;
        let mut results: Vec<_> = self.results.kept.iter().collect();
        results.sort_by_key(|result| (!result.is_failure(), result.predictions.answer));
        let models = unconditional_parts().iter().map(|&part| Model::from(part)).filter(|&model| {
            results.iter().all(|result| {
                budget.play(&result.predictions, model).is_some_and(|played| {
                    played.predicted == Predicted::Crashes
                        || (!result.is_failure() && result.observed.is(played.predicted))
                })
            })
        });
        Self::of(models.filter(|_| self.results.failures > 0))
    }

    /// Whether the remaining models can all be simulated on the case within the budget.
    pub fn can_afford(&self, predictions: &Predictions) -> bool {
        let work = self.left.len() as u64 * predictions.work();
        (self.budget).is_some_and(|budget| work <= budget.0.min(BASE_BUDGET) / 4)
    }

    /// Whether the result of this case would rule out one model and leave another.
    pub fn are_told_apart_by(&self, predictions: &Predictions) -> bool {
        let mut outputs = self.certain_outputs(predictions);
        self.left.len() > 1 && {
            let first = outputs.next();
            outputs.any(|predicted| Some(predicted) != first)
        }
    }

    /// Whether a remaining model would fail the case with a result of the same kind as `like`.
    pub fn would_fail(&self, predictions: &Predictions, like: Observed) -> bool {
        self.models().any(|model| match predictions.played(model).predicted {
            predicted if predicted == predictions.right() => false,
            predicted @ (Predicted::Crashes | Predicted::NeverEnds) => like.is(predicted),
            _ => !like.is(Predicted::Crashes) && !like.is(Predicted::NeverEnds),
        })
    }

    /// Whether a pass on this case would rule out a remaining model.
    pub fn would_surely_fail(&self, predictions: &Predictions) -> bool {
        (self.certain_outputs(predictions)).any(|predicted| predicted != predictions.right())
    }

    /// The simplest of the models that explain the most failures.
    pub fn best(&self) -> Option<Model> {
        self.fitting().first().map(|it| it.model)
    }

    /// None if no model explains every result.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        if self.budget.is_none() {
            return Some(Diagnosis::Undecided(Doubt::LongGames));
        }
        let fitting = self.fitting();
        let Hypothesis { model: best, matched_failures } = *fitting.first()?;
        if !self.results.are_enough_for(best, matched_failures) {
            return Some(Diagnosis::Undecided(Doubt::FewResults));
        }
        let mut fits: Vec<Fit> = Vec::new();
        // Only new cases can rule out a rarer mistake that fits as well.
        let is_untested = !best.is_plain() && !self.is_tested;
        let simplest = fitting.iter().take_while(|it| match is_untested {
            true => it.model.size() == best.size(),
            false => it.model.complexity() == best.complexity(),
        });
        for &Hypothesis { model, .. } in simplest {
            match fits.iter_mut().find(|it| it.model.has_same_mistakes_as(model)) {
                Some(earlier) => earlier.is_only_form = false,
                None => fits.push(Fit { model, is_only_form: true }),
            }
        }
        if is_untested && fits.len() > MAX_NAMED {
            return Some(Diagnosis::Undecided(Doubt::FewResults));
        }
        fits.truncate(MAX_NAMED);
        Some(Diagnosis::Known {
            fits,
            results: self.results.count,
            failures: self.results.failures,
            is_untested,
        })
    }

    /// A model that has lost its tail matches any result, so that alone is no evidence for it.
    fn fitting(&self) -> Vec<Hypothesis> {
        let most = self.left.iter().map(|it| it.matched_failures).max();
        let most = most.filter(|&it| it > 0 && 2 * it >= self.results.failures);
        let mut fitting = self.left.clone();
        fitting.retain(|it| Some(it.matched_failures) == most);
        fitting.sort_by_cached_key(|it| it.model.complexity());
        fitting
    }

    fn may_be_composed(&self) -> bool {
        self.results.kept.iter().all(|it| it.observed.is_modelled())
    }

    fn search_kept_results(&mut self, progress: &dyn Progress) {
        let (searched_at, refuted) = self.searched;
        if self.best().is_some()
            || searched_at == self.results.count
            || !(self.may_be_composed() && self.results.show_a_game())
        {
            return;
        }
        let mut found = self.with_search(progress, |search| search.run(refuted));
        found.sort_by_cached_key(|it| (it.model.complexity(), it.model.labelled_part_count()));
        self.left.clear();
        for hypothesis in found {
            if self.left.len() < MAX_FOUND && self.models().all(|it| it != hypothesis.model) {
                let unkept = self.results.failures - self.failing_cases().len();
                let matched_failures = hypothesis.matched_failures + unkept;
                self.left.push(Hypothesis { matched_failures, ..hypothesis });
            }
        }
        (self.searched, self.is_tested) = ((self.results.count, self.best()), false);
    }

    fn with_search(
        &mut self,
        progress: &dyn Progress,
        work: impl FnOnce(&mut ModelSearch) -> Vec<Hypothesis>,
    ) -> Vec<Hypothesis> {
        let Some(budget) = &mut self.budget else {
            return Vec::new();
        };
        // Some is held back for the results that test what is found.
        let allowed = SEARCH_BUDGET.min(WorkBudget(budget.0 / 2));
        let mut search = ModelSearch::new(&self.results.kept, allowed, progress);
        let found = work(&mut search);
        budget.0 -= allowed.0 - search.budget.0;
        found
    }

    fn models(&self) -> impl Iterator<Item = Model> {
        self.left.iter().map(|it| it.model)
    }

    fn certain_outputs(&self, predictions: &Predictions) -> impl Iterator<Item = Predicted> {
        self.models().filter_map(|model| predictions.certain(model))
    }
}
