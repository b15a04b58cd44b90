//! Searches for a model that explains a solver's results, when no single mistake does.
//!
//! A *model* is a simulated solver with known mistakes, and each mistake is a *part* of it. The
//! search tries a part that applies only under a condition, a part with a numeric *threshold* such
//! as the size of an array, and pairs of parts.
//!
//! There are millions of pairs, which is too many to try. But if a solver has two mistakes, each
//! usually explains some failures by itself, so only the parts that explain the most failures are
//! paired with every other part.

use std::cmp::Reverse;

use super::predictions::WorkBudget;
use super::results::Observation;
use super::thresholds::parts_with_likely_thresholds;
use crate::progress::Progress;
use crate::snake::game::Second;
use crate::snake::mistakes::{Model, ModelPart, conditional_parts, unconditional_parts};

/// A game up to this length is cheap enough to simulate for every part.
const SHORT_GAME: Second = Second(100);
/// Single parts are ranked on this many failures and this many passes, all from short games.
const RANKING_FAILURES: usize = 16;
const RANKING_PASSES: usize = 8;
/// The number of top-ranked parts that are paired with every other part.
const MAX_FIRST_PARTS: usize = 40;
/// A failure rules out about this many times as many models as a pass.
const FAILURE_WEIGHT: u64 = 4;

/// A model that no result has ruled out.
#[derive(Debug, Clone, Copy)]
pub struct CandidateModel {
    pub model: Model,
    /// The number of the solver's failures that the model predicted exactly.
    pub matched_failures: usize,
}

/// A search over the results of one solver. Once its budget is spent, it finds no more models.
pub struct ModelSearch<'a> {
    /// The results, starting with those that rule out the most models for the least work.
    results: Vec<&'a Observation>,
    failure_count: usize,
    pub budget: WorkBudget,
    progress: &'a dyn Progress,
}

impl<'a> ModelSearch<'a> {
    pub fn new(results: &'a [Observation], budget: WorkBudget, progress: &'a dyn Progress) -> Self {
        let mut results: Vec<_> = results.iter().collect();
        results.sort_by_key(|result| {
            let is_long_pass = !result.is_failure() && !is_short(result);
            // Treat a pass as more expensive, since it rules out fewer models for the same work.
            let weight = if result.is_failure() { 1 } else { FAILURE_WEIGHT };
            (is_long_pass, result.predictions.work() * weight)
        });
        let failure_count = results.iter().filter(|result| result.is_failure()).count();
        Self { results, failure_count, budget, progress }
    }

    /// Returns the models that match the results. It tries models of one part first, and pairs only
    /// if no single part matches.
    ///
    /// `refuted` is the best model of the previous search, which newer results have ruled out.
    /// Often only its threshold was wrong, so that model is tried with other thresholds first.
    pub fn run(&mut self, refuted: Option<Model>) -> Vec<CandidateModel> {
        let threshold_parts = parts_with_likely_thresholds(&self.results);
        if let Some(refuted) = refuted {
            let adjusted = with_other_thresholds(refuted, &threshold_parts);
            let found = self.matching(adjusted.into_iter(), None);
            if !found.is_empty() {
                return found;
            }
        }

        let mut parts = unconditional_parts().to_vec();
        parts.extend(threshold_parts);
        parts.extend(conditional_parts());
        let found = self.matching(parts.iter().map(|&part| part.into()), None);
        if !found.is_empty() {
            return found;
        }
        self.matching_pairs(&parts)
    }

    /// Returns the `models` that match all results. `check_first` is a result to check before the
    /// others, which saves work if it rules out most models.
    pub fn matching(
        &mut self,
        models: impl Iterator<Item = Model>,
        check_first: Option<&Observation>,
    ) -> Vec<CandidateModel> {
        let progress = self.progress;
        models
            .take_while(|_| !progress.is_interrupted())
            .filter_map(|model| self.check(model, check_first))
            .collect()
    }

    /// Compares `model` with the results, and returns `None` if they rule it out.
    ///
    /// A mismatch is tolerated if the simulated solver lost track of its tail, because a real
    /// solver could do anything after that. The model must still predict at least half of the
    /// failures.
    fn check(&mut self, model: Model, check_first: Option<&Observation>) -> Option<CandidateModel> {
        if let Some(result) = check_first {
            let run = self.budget.play(&result.predictions, model)?;
            if !run.lost_tail && !result.observed.matches(run.predicted) {
                return None;
            }
        }

        let mut unmatched_failures = 0;
        for result in &self.results {
            let run = self.budget.play(&result.predictions, model)?;
            if result.observed.matches(run.predicted) {
                continue;
            }
            unmatched_failures += usize::from(result.is_failure());
            if !run.lost_tail || 2 * unmatched_failures > self.failure_count {
                return None;
            }
        }
        Some(CandidateModel { model, matched_failures: self.failure_count - unmatched_failures })
    }

    /// Pairs the most promising of `parts` with all others, until some pair matches.
    fn matching_pairs(&mut self, parts: &[ModelPart]) -> Vec<CandidateModel> {
        for first in self.rank(parts).into_iter().take(MAX_FIRST_PARTS) {
            let mut found = self.matching_pairs_with(first, parts);
            let models = found.iter().map(|candidate| candidate.model);
            let Some(simplest) = models.min_by_key(|model| model.complexity()) else {
                continue;
            };
            // The simplest match pairs `first` with some part `second`. Also pair `second` with
            // every other part, because another part may fit just as well in place of `first`.
            for &second in simplest.parts().iter().filter(|&&part| part != first) {
                found.extend(self.matching_pairs_with(second, parts));
            }
            return found;
        }
        Vec::new()
    }

    /// Returns the pairs of `first` and another of `parts` that match all results.
    fn matching_pairs_with(
        &mut self,
        first: ModelPart,
        parts: &[ModelPart],
    ) -> Vec<CandidateModel> {
        // Find a result that `first` alone gets wrong. Few second parts can correct that, so
        // checking this result first rules out most pairs quickly.
        let unexplained =
            self.results.iter().copied().filter(|result| is_short(result)).find(|result| {
                let output = result.predictions.certain_output(first.into());
                output.is_some_and(|output| !result.observed.matches(output))
            });
        let pairs =
            parts.iter().filter(|&&part| part != first).map(|&part| Model::pair(first, part));
        self.matching(pairs, unexplained)
    }

    /// Returns the parts that explain some failure by themselves, with the most promising first. A
    /// part scores one point for each failure that it predicts, and two points for each pass that
    /// it predicts.
    fn rank(&mut self, parts: &[ModelPart]) -> Vec<ModelPart> {
        let (failures, passes): (Vec<&Observation>, Vec<&Observation>) = self
            .results
            .iter()
            .copied()
            .filter(|result| is_short(result))
            .partition(|result| result.is_failure());
        let failures = spread_sample(failures, RANKING_FAILURES);
        let passes = spread_sample(passes, RANKING_PASSES);

        let mut scored = Vec::new();
        for &part in parts {
            let matched_failures = self.count_matches(part.into(), &failures);
            if matched_failures > 0 {
                let score = matched_failures + 2 * self.count_matches(part.into(), &passes);
                scored.push((score, part));
            }
        }
        scored
            .sort_by_cached_key(|&(score, part)| (Reverse(score), Model::from(part).complexity()));
        scored.into_iter().map(|(_, part)| part).collect()
    }

    fn count_matches(&mut self, model: Model, results: &[&Observation]) -> usize {
        results
            .iter()
            .filter(|result| {
                let run = self.budget.play(&result.predictions, model);
                run.is_some_and(|run| result.observed.matches(run.predicted))
            })
            .count()
    }
}

fn is_short(result: &Observation) -> bool {
    result.predictions.answer <= SHORT_GAME
}

/// Picks up to `count` of `results`, evenly spaced over the first half. `results` must be sorted by
/// the cost of simulating them. Taking only the very cheapest would give games that hardly differ.
fn spread_sample(results: Vec<&Observation>, count: usize) -> Vec<&Observation> {
    let step = (results.len() / (2 * count)).max(1);
    results.into_iter().step_by(step).take(count).collect()
}

/// Returns the models in which a part of `model` is replaced by one of `threshold_parts` that has a
/// threshold on the same quantity, such as the number of turns.
fn with_other_thresholds(model: Model, threshold_parts: &[ModelPart]) -> Vec<Model> {
    let mut models = Vec::new();
    for (index, &part) in model.parts().iter().enumerate() {
        for &replacement in threshold_parts {
            if replacement.limits_same_quantity_as(part) {
                models.push(model.replacing(index, Some(replacement)));
            }
        }
    }
    models
}
