//! Narrows down the models that could explain a solver, as its results come in.
//!
//! A *model* is a simulated solver with known mistakes, and each of its mistakes is a *part*. A
//! part may apply only under a *condition*, such as "after the last turn", or beyond a *threshold*,
//! such as the size of an array.
//!
//! The candidates start as all *plain* models, which have one part and no condition. Each result
//! drops the candidates that predict a different result. If none is left, a search looks for
//! *composed* models, which have a condition, a threshold or a second part.

use std::sync::Arc;

use super::guesses::guess_mistakes;
use super::predictions::WorkBudget;
use super::results::{Observation, Results};
use super::search::{CandidateModel, ModelSearch};
use super::{Doubt, GameFinding, NamedModel, Observed, Predictions, RunSummary};
use crate::progress::Progress;
use crate::snake::game::Case;
use crate::snake::mistakes::{Model, ModelPart, Predicted, unconditional_parts};

/// The number of game seconds that may be simulated for one solver. Simulating them takes about one
/// second of CPU time.
const BASE_BUDGET: u64 = 20_000_000;
/// Each result increases the budget by this amount, plus twice the cost of simulating its game.
const BUDGET_PER_RESULT: u64 = 100_000;
/// The maximum budget for one search for composed models.
const SEARCH_BUDGET: WorkBudget = WorkBudget(8_000_000);
/// The maximum number of models that are kept from one search. The simplest are preferred.
const MAX_MODELS_PER_SEARCH: usize = 48;
/// The maximum number of alternative models that a diagnosis names.
const MAX_REPORTED_MODELS: usize = 4;
/// The number of failing cases, and also of passing cases, to rerun on a sanitizer build.
const CASES_TO_RERUN: usize = 12;

/// The models that no result of one solver has ruled out yet.
#[derive(Clone)]
pub struct CandidateModels {
    remaining: Vec<CandidateModel>,
    results: Results,
    /// The remaining simulation budget. It becomes `None` if the budget runs out, or an interrupt
    /// comes, before a result has been compared with every candidate. No model can be reported
    /// then.
    budget: Option<WorkBudget>,
    last_search: LastSearch,
    /// Whether the solver has been run on all the new cases that could refute the best model.
    pub(super) is_tested: bool,
}

#[derive(Clone, Copy, Default)]
struct LastSearch {
    /// The number of results when the search ran. The search is repeated only if there are new
    /// results.
    result_count: usize,
    /// The best model that the search found.
    best: Option<Model>,
}

impl Default for CandidateModels {
    fn default() -> Self {
        Self::of(plain_models())
    }
}

fn plain_models() -> impl Iterator<Item = Model> {
    unconditional_parts().iter().map(|&part| Model::from(part))
}

impl CandidateModels {
    pub fn of(models: impl Iterator<Item = Model>) -> Self {
        Self {
            remaining: models.map(|model| CandidateModel { model, matched_failures: 0 }).collect(),
            results: Results::default(),
            budget: Some(WorkBudget(BASE_BUDGET)),
            last_search: LastSearch::default(),
            is_tested: false,
        }
    }

    /// Starts with the plain models that are worth simulating for a solver with these results.
    ///
    /// If most failures are unusual, which means neither a wrong number, nor no output, nor a
    /// crash, then only the models that can loop forever are tried. They may explain time-outs, and
    /// no model gives any other unusual result.
    pub fn worth_trying_for(samples: &[RunSummary]) -> Self {
        let (ordinary, unusual): (Vec<&RunSummary>, Vec<&RunSummary>) = samples
            .iter()
            .filter(|sample| !sample.is_pass())
            .partition(|sample| matches!(sample.observed, Observed::Modelled(_) | Observed::Blank));
        if unusual.len() > ordinary.len() {
            Self::of(plain_models().filter(|model| model.can_hang()))
        } else {
            Self::default()
        }
    }

    /// Adds a result, and drops the models that predict a different result.
    ///
    /// A failure drops far more models than a pass, so callers save work by observing a failure
    /// first.
    pub fn observe(
        &mut self,
        predictions: &Arc<Predictions>,
        observed: Observed,
        progress: &dyn Progress,
    ) {
        let result = Observation { predictions: Arc::clone(predictions), observed };
        self.results.add(&result);
        if let Some(budget) = &mut self.budget {
            budget.0 += BUDGET_PER_RESULT + 2 * predictions.work();
        }

        self.remaining.retain_mut(|candidate| {
            let run = match &mut self.budget {
                Some(budget) if !progress.is_interrupted() => {
                    budget.play(predictions, candidate.model)
                }
                _ => None,
            };
            let Some(run) = run else {
                self.budget = None;
                return true;
            };
            let is_match = observed.matches(run.predicted);
            if is_match && result.is_failure() {
                candidate.matched_failures += 1;
            }
            // If the simulated solver lost track of its tail, a real one could do anything from
            // there on. So a mismatch does not rule the model out.
            is_match || run.lost_tail
        });
    }

    /// Searches for composed models if no candidate matches and all results were kept in memory.
    pub fn search(&mut self, progress: &dyn Progress) {
        if self.results.are_all_kept() {
            self.search_kept_results(progress);
        }
    }

    /// Searches like [`Self::search`] for a solver that had too many results to keep them all.
    ///
    /// Returns the models that match the results that were kept in memory. The returned
    /// `CandidateModels` has no results yet, so the caller must pass every result to its `observe`.
    pub fn search_partial_results(&self, progress: &dyn Progress) -> Option<Self> {
        if self.results.are_all_kept() || self.best().is_some() {
            return None;
        }
        let mut searched = self.clone();
        searched.search_kept_results(progress);
        searched.best().is_some().then(|| Self::of(searched.models()))
    }

    /// Adds close variations of the best model that also match all results, so that new cases can
    /// decide between them. A variation changes the condition of one part, or adds one of
    /// `extra_parts` as a second part.
    pub(super) fn add_similar_models(
        &mut self,
        extra_parts: &[ModelPart],
        progress: &dyn Progress,
    ) {
        if !self.results.are_all_kept() {
            return;
        }
        let Some(best) = self.best() else {
            return;
        };

        let mut rivals = Vec::new();
        for (index, part) in best.parts().iter().enumerate() {
            rivals.extend(
                part.under_each_condition().map(|other| best.replacing(index, Some(other))),
            );
        }
        if let &[only_part] = best.parts() {
            let others = extra_parts.iter().filter(|&&part| part != only_part);
            rivals.extend(others.map(|&part| Model::pair(only_part, part)));
        }
        rivals.retain(|&rival| !self.contains(rival));

        let found = self.with_search(progress, |search| search.matching(rivals.into_iter(), None));
        self.remaining.extend(found);
    }

    /// Returns whether a further result could rule out a model.
    pub fn can_be_narrowed(&self) -> bool {
        !self.remaining.is_empty() && self.budget.is_some()
    }

    /// Returns whether a further result could rule out a model, or help a later search.
    pub fn can_use_results(&self) -> bool {
        self.budget.is_some() && (!self.remaining.is_empty() || self.are_all_results_modelled())
    }

    pub fn has_result_on(&self, case: &Case) -> bool {
        self.results.kept.iter().any(|result| result.predictions.case == *case)
    }

    /// Returns a few of the shortest failing and passing cases, to rerun on a sanitizer build.
    pub fn cases_to_rerun(&self) -> Vec<&Case> {
        let (mut failures, mut passes): (Vec<&Observation>, Vec<&Observation>) =
            self.results.kept.iter().partition(|result| result.is_failure());
        for results in [&mut failures, &mut passes] {
            results.sort_by_key(|result| result.predictions.answer);
            results.truncate(CASES_TO_RERUN);
        }
        failures.into_iter().chain(passes).map(|result| &result.predictions.case).collect()
    }

    /// Returns the plain models that crash on every case that the solver fails. On the cases that
    /// the solver passes, they must either pass or crash. The returned `CandidateModels` has no
    /// results yet.
    pub fn crashing_on_every_failure(&self) -> Self {
        if self.results.failures == 0 {
            return Self::of(std::iter::empty());
        }
        let mut budget = SEARCH_BUDGET;
        let mut results: Vec<_> = self.results.kept.iter().collect();
        results.sort_by_key(|result| (!result.is_failure(), result.predictions.answer));

        Self::of(plain_models().filter(|&model| {
            results.iter().all(|result| {
                budget.play(&result.predictions, model).is_some_and(|run| {
                    run.predicted == Predicted::Crashes
                        || (!result.is_failure() && result.observed.matches(run.predicted))
                })
            })
        }))
    }

    /// Returns whether simulating all candidates on the case takes at most a quarter of the
    /// remaining budget, and at most a quarter of `BASE_BUDGET`.
    pub fn can_afford(&self, predictions: &Predictions) -> bool {
        let work = self.remaining.len() as u64 * predictions.work();
        self.budget.is_some_and(|budget| work <= budget.0.min(BASE_BUDGET) / 4)
    }

    /// Returns whether two candidates predict different results on the case.
    pub fn disagree_on(&self, predictions: &Predictions) -> bool {
        if self.remaining.len() < 2 {
            return false;
        }
        let mut outputs = self.certain_outputs(predictions);
        let first = outputs.next();
        outputs.any(|output| Some(output) != first)
    }

    /// Returns whether a candidate would fail the case in the same way as `failure`: by crashing,
    /// by looping forever, or with a wrong output.
    pub fn would_fail(&self, predictions: &Predictions, failure: Observed) -> bool {
        self.models().any(|model| match predictions.run_of(model).predicted {
            predicted if predicted == predictions.right_output() => false,
            predicted @ (Predicted::Crashes | Predicted::NeverEnds) => failure.matches(predicted),
            _ => !failure.matches(Predicted::Crashes) && !failure.matches(Predicted::NeverEnds),
        })
    }

    /// Returns whether some candidate is certain to fail the case, so that a pass by the solver
    /// would rule that candidate out.
    pub fn would_surely_fail(&self, predictions: &Predictions) -> bool {
        self.certain_outputs(predictions).any(|output| output != predictions.right_output())
    }

    /// Returns the simplest of the models that explain the most failures.
    pub fn best(&self) -> Option<Model> {
        self.top_candidates().first().map(|candidate| candidate.model)
    }

    /// Returns a finding with the best models, or with the reason why none can be reported yet.
    /// Returns `None` if no model explains the results.
    pub fn diagnosis(&self) -> Option<GameFinding> {
        if self.budget.is_none() {
            return Some(GameFinding::Undecided(Doubt::LongGames));
        }
        let top_candidates = self.top_candidates();
        let CandidateModel { model: best, matched_failures } = *top_candidates.first()?;
        if !self.results.has_enough_evidence_for(best, matched_failures) {
            return Some(GameFinding::Undecided(Doubt::FewResults));
        }

        // The best model is only the likeliest of those that match, and it takes new cases to rule
        // out the others. So until a composed model has been tested on new cases, every matching
        // model with as many parts and conditions is reported with it.
        let is_untested = !best.is_plain() && !self.is_tested;
        let ties_with_best = |model: &Model| {
            if is_untested {
                model.size() == best.size()
            } else {
                model.complexity() == best.complexity()
            }
        };

        // Of several models that make the same mistakes in slightly different ways, report only the
        // first.
        let mut models: Vec<NamedModel> = Vec::new();
        for model in
            top_candidates.iter().map(|candidate| candidate.model).take_while(ties_with_best)
        {
            match models.iter_mut().find(|named| named.model.has_same_mistakes_as(model)) {
                Some(named) => named.is_only_variant = false,
                None => models.push(NamedModel { model, is_only_variant: true }),
            }
        }
        if is_untested && models.len() > MAX_REPORTED_MODELS {
            return Some(GameFinding::Undecided(Doubt::FewResults));
        }
        models.truncate(MAX_REPORTED_MODELS);

        Some(GameFinding::Known {
            models,
            results: self.results.count,
            failures: self.results.failures,
            is_untested,
        })
    }

    /// Returns unconfirmed mistakes that would give the solver's result on `counterexample`.
    pub fn guesses_for(&self, counterexample: &Observation) -> Vec<Model> {
        guess_mistakes(counterexample, &self.results)
    }

    /// Returns the candidates that predicted the most failures exactly, with the simplest first.
    ///
    /// A simulation in which the solver loses track of its tail has an undefined result, and never
    /// rules out its model. So a model can remain a candidate although it predicts little. A
    /// candidate is therefore returned only if it predicted at least half of the failures.
    fn top_candidates(&self) -> Vec<CandidateModel> {
        let most_matched =
            self.remaining.iter().map(|candidate| candidate.matched_failures).max().unwrap_or(0);
        if most_matched == 0 || 2 * most_matched < self.results.failures {
            return Vec::new();
        }
        let mut top_candidates = self.remaining.clone();
        top_candidates.retain(|candidate| candidate.matched_failures == most_matched);
        top_candidates.sort_by_cached_key(|candidate| candidate.model.complexity());
        top_candidates
    }

    /// Returns whether every kept result is of a kind that a model can give, such as a number or a
    /// crash.
    fn are_all_results_modelled(&self) -> bool {
        self.results.kept.iter().all(|result| result.observed.is_modelled())
    }

    /// Replaces the candidates with the composed models that match the kept results. Does nothing
    /// if a candidate still explains the results, or if a search cannot succeed.
    fn search_kept_results(&mut self, progress: &dyn Progress) {
        let is_worth_searching = self.best().is_none()
            && self.last_search.result_count != self.results.count
            && self.are_all_results_modelled()
            && self.results.solver_simulates_game();
        if !is_worth_searching {
            return;
        }

        let refuted = self.last_search.best;
        let mut found = self.with_search(progress, |search| search.run(refuted));
        found.sort_by_cached_key(|candidate| {
            (candidate.model.complexity(), candidate.model.labelled_part_count())
        });

        // The search has not seen the failures that were not kept in memory. Assume that the models
        // match those failures.
        let kept_failures = self.results.kept.iter().filter(|result| result.is_failure()).count();
        let unkept_failures = self.results.failures - kept_failures;
        self.remaining.clear();
        for mut candidate in found {
            if self.remaining.len() < MAX_MODELS_PER_SEARCH && !self.contains(candidate.model) {
                candidate.matched_failures += unkept_failures;
                self.remaining.push(candidate);
            }
        }
        self.last_search = LastSearch { result_count: self.results.count, best: self.best() };
        self.is_tested = false;
    }

    /// Calls `work` with a search over the kept results, and deducts the cost from the budget.
    fn with_search(
        &mut self,
        progress: &dyn Progress,
        work: impl FnOnce(&mut ModelSearch) -> Vec<CandidateModel>,
    ) -> Vec<CandidateModel> {
        let Some(budget) = &mut self.budget else {
            return Vec::new();
        };
        // Reserve half of the budget for testing the models that the search finds.
        let allowed = SEARCH_BUDGET.min(WorkBudget(budget.0 / 2));
        let mut search = ModelSearch::new(&self.results.kept, allowed, progress);
        let found = work(&mut search);
        budget.0 -= allowed.0 - search.budget.0;
        found
    }

    fn models(&self) -> impl Iterator<Item = Model> {
        self.remaining.iter().map(|candidate| candidate.model)
    }

    fn contains(&self, model: Model) -> bool {
        self.models().any(|candidate| candidate == model)
    }

    /// Returns each candidate's output on the case, skipping the candidates whose output is
    /// undefined.
    fn certain_outputs(&self, predictions: &Predictions) -> impl Iterator<Item = Predicted> {
        self.models().filter_map(|model| predictions.certain_output(model))
    }
}
