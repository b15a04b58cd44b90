//! Searches for composed models: a mistake with a condition or a threshold, or two mistakes.
//!
//! There are millions of pairs, which is too many to try. But each part of the true pair explains
//! some failures by itself, so only the parts that explain the most are paired with every other.

use std::cmp::Reverse;

use super::predictions::WorkBudget;
use super::results::Observation;
use super::thresholds::parts_with_likely_thresholds;
use crate::progress::Progress;
use crate::snake::game::Second;
use crate::snake::mistakes::{Model, ModelPart, conditional_parts, unconditional_parts};

/// A game up to this length is cheap enough to simulate for every part.
const SHORT_GAME: Second = Second(100);
/// The numbers of short failures and passes on which single parts are ranked.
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
            let weight = if result.is_failure() { 1 } else { FAILURE_WEIGHT };
            (is_long_pass, result.predictions.work() * weight)
        });
        let failure_count = results.iter().filter(|result| result.is_failure()).count();
        Self { results, failure_count, budget, progress }
    }

    /// Returns the matching models of the simplest kind that has any.
    ///
    /// `refuted` is a model that matched until recently. Often only its threshold was wrong, so it
    /// is tried with other thresholds first.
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
    /// A mismatch is tolerated if the simulation set `lost_tail`, because its result is then
    /// undefined. The model must still predict half of the failures.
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
            // Also pair the partner of `first` with every part, because others may match as well as
            // `first` does.
            for &second in simplest.parts().iter().filter(|&&part| part != first) {
                found.extend(self.matching_pairs_with(second, parts));
            }
            return found;
        }
        Vec::new()
    }

    fn matching_pairs_with(
        &mut self,
        first: ModelPart,
        parts: &[ModelPart],
    ) -> Vec<CandidateModel> {
        // Check a result that `first` alone mispredicts before the others, because it rules out
        // most pairs.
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
    /// part scores for each failure that it predicts, and twice for each pass.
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

/// Picks up to `count` of `results`, spread over the cheaper half. Taking the very cheapest would
/// give games that hardly differ.
fn spread_sample(results: Vec<&Observation>, count: usize) -> Vec<&Observation> {
    let step = (results.len() / (2 * count)).max(1);
    results.into_iter().step_by(step).take(count).collect()
}

/// Returns the models in which a part of `model` is replaced by one of `threshold_parts` that
/// limits the same quantity.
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
