//! Searching for models beyond the plain mistakes: a part with a condition or a number, or two slips.
//!
//! There are millions of pairs. But each part of a true pair explains some failures alone, so only the
//! slips that explain the most are tried with every other.

use std::cmp::Reverse;

use super::predictions::WorkBudget;
use super::results::Observation;
use super::thresholds::slips_with_numbers;
use crate::game::Second;
use crate::mistakes::{Model, ModelPart, conditional_parts, unconditional_parts};
use crate::progress::Progress;

const SHORT_GAME: Second = Second(100);
/// How many short games rank the single slips.
const RANKING_FAILURES: usize = 16;
const RANKING_PASSES: usize = 8;
const MAX_FIRST_SLIPS: usize = 40;
/// A failure rules out about this many times as many models as a pass.
const FAILURE_WEIGHT: u64 = 4;

#[derive(Debug, Clone, Copy)]
pub struct Hypothesis {
    pub model: Model,
    /// The failures that it predicted exactly.
    pub matched_failures: usize,
}

pub struct ModelSearch<'a> {
    /// Those that rule out the most for the least work come first.
    results: Vec<&'a Observation>,
    failures: usize,
    pub budget: WorkBudget,
    progress: &'a dyn Progress,
}

impl<'a> ModelSearch<'a> {
    pub fn new(results: &'a [Observation], budget: WorkBudget, progress: &'a dyn Progress) -> Self {
        let mut results: Vec<_> = results.iter().collect();
        results.sort_by_key(|it| match (it.is_failure(), it.predictions.work()) {
            (true, work) => (false, work),
            (false, work) => (it.predictions.answer > SHORT_GAME, work * FAILURE_WEIGHT),
        });
        Self {
            failures: results.iter().filter(|it| it.is_failure()).count(),
            results,
            budget,
            progress,
        }
    }

    /// The models of the simplest kind that fit. `refuted` fitted until the latest result, so that
    /// another number in it is tried first.
    pub fn run(&mut self, refuted: Option<Model>) -> Vec<Hypothesis> {
        let numbered = slips_with_numbers(&self.results);
        let renumbered = refuted.iter().flat_map(|&model| {
            let slips = model.parts().to_vec().into_iter().enumerate();
            let numbered = &numbered;
            slips.flat_map(move |(index, part)| {
                let alike = numbered.iter().filter(move |it| it.limits_same_quantity_as(part));
                alike.map(move |&other| model.replacing(index, Some(other)))
            })
        });
        let found = self.fitting(renumbered, None);
        if !found.is_empty() {
            return found;
        }
        let plain = unconditional_parts().iter().copied();
        let slips: Vec<_> = plain.chain(numbered).chain(conditional_parts()).collect();
        match self.fitting(slips.iter().map(|&part| part.into()), None) {
            found if found.is_empty() => self.pairs(&slips),
            found => found,
        }
    }

    /// `first` is a result that rules out most of them.
    pub fn fitting(
        &mut self,
        models: impl Iterator<Item = Model>,
        first: Option<&Observation>,
    ) -> Vec<Hypothesis> {
        let progress = self.progress;
        let models = models.take_while(|_| !progress.is_interrupted());
        models.filter_map(|model| self.fit(model, first)).collect()
    }

    /// A model that has lost its tail matches any result, but must predict half of the failures.
    fn fit(&mut self, model: Model, first: Option<&Observation>) -> Option<Hypothesis> {
        if let Some(first) = first {
            let played = self.budget.play(&first.predictions, model)?;
            (played.lost_tail || first.observed.is(played.predicted)).then_some(())?;
        }
        let mut unpredicted = 0;
        for result in &self.results {
            let played = self.budget.play(&result.predictions, model)?;
            if !result.observed.is(played.predicted) {
                unpredicted += usize::from(result.is_failure());
                (played.lost_tail && 2 * unpredicted <= self.failures).then_some(())?;
            }
        }
        let matched_failures = self.failures - unpredicted;
        Some(Hypothesis { model, matched_failures })
    }

    fn pairs(&mut self, slips: &[ModelPart]) -> Vec<Hypothesis> {
        let mut found = Vec::new();
        for first in self.ranked(slips).into_iter().take(MAX_FIRST_SLIPS) {
            found = self.pairs_with(first, slips);
            // The first part may have rivals too.
            if let Some(simplest) = found.iter().map(|it| it.model).min_by_key(|it| it.complexity())
            {
                for &second in simplest.parts().iter().filter(|&&it| it != first) {
                    found.extend(self.pairs_with(second, slips));
                }
                break;
            }
        }
        found
    }

    fn pairs_with(&mut self, first: ModelPart, slips: &[ModelPart]) -> Vec<Hypothesis> {
        let mut short = self.results.iter().filter(|it| it.predictions.answer <= SHORT_GAME);
        let unexplained = short.find(|it| {
            let predicted = it.predictions.certain(first.into());
            predicted.is_some_and(|predicted| !it.observed.is(predicted))
        });
        let others = slips.iter().filter(|&&part| part != first);
        self.fitting(others.map(|&part| Model::pair(first, part)), unexplained.copied())
    }

    /// The slips that explain a failure, with those first that explain the most and spoil the fewest passes.
    fn ranked(&mut self, slips: &[ModelPart]) -> Vec<ModelPart> {
        let short = |failed, count: usize| {
            let all = self.results.iter().filter(|it| it.predictions.answer <= SHORT_GAME);
            let all: Vec<_> = all.copied().filter(|it| it.is_failure() == failed).collect();
            // The very shortest games hardly differ.
            let step = (all.len() / (2 * count)).max(1);
            Vec::from_iter(all.into_iter().step_by(step).take(count))
        };
        let (failures, passes) = (short(true, RANKING_FAILURES), short(false, RANKING_PASSES));
        let mut explained = |results: &[&Observation], part: ModelPart| {
            let each = results.iter().filter(|it| {
                let played = self.budget.play(&it.predictions, part.into());
                played.is_some_and(|played| it.observed.is(played.predicted))
            });
            each.count()
        };
        let scored = slips.iter().filter_map(|&part| {
            let failures = Some(explained(&failures, part)).filter(|&count| count > 0)?;
            Some((failures + 2 * explained(&passes, part), part))
        });
        let mut scored: Vec<_> = scored.collect();
        scored
            .sort_by_cached_key(|&(score, part)| (Reverse(score), Model::from(part).complexity()));
        scored.into_iter().map(|(_, part)| part).collect()
    }
}
