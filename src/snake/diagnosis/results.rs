//! Holds the results that a solver has given so far, and decides whether they are enough evidence
//! to report a model.
//!
//! A *model* is a simulated solver with known mistakes. Each mistake is a *part* of the model, and
//! may apply only under a condition. A model is *plain* if it has one part and no condition, and
//! otherwise *composed*.
//!
//! Hundreds of models are tried, so one of them may match a few results by chance. Evidence is
//! therefore measured in bits: a match that chance would give once in 2^n times is worth n bits.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Observed, Predictions};
use crate::snake::mistakes::{Model, Predicted};

/// The minimum evidence for reporting a plain model. About 300 models are tried, which is roughly
/// 2^8, so some model is expected to reach 8 bits by chance. The other 4 bits are the safety
/// margin.
const MIN_EVIDENCE_BITS: f64 = 12.0;
/// The extra evidence that is needed for each condition. Allowing a condition multiplies the number
/// of models that are tried, and so the chance of a false match.
const BITS_PER_CONDITION: f64 = 4.0;
/// The extra evidence that is needed for each part after the first, for the same reason.
const BITS_PER_FURTHER_PART: f64 = 8.0;
/// The evidence from predicting exactly which wrong number the solver prints. It is small, because
/// most wrong answers are near the right one.
const BITS_PER_WRONG_NUMBER: f64 = 3.0;
/// The number of passed cases needed to conclude that a solver really simulates the game.
const MIN_PASSES: usize = 2;
/// The number of distinct wrong answers needed to conclude that a solver simulates the game, if it
/// has fewer than `MIN_PASSES` passes.
const MIN_WRONG_NUMBERS: usize = 8;
/// Removing any part or condition from a composed model must make it mispredict at least this many
/// results.
const MIN_SUPPORTING_RESULTS: usize = 3;
/// The maximum total number of input lines in the cases that are kept in memory. The limit applies
/// separately to passing cases and to failing cases.
const MAX_KEPT_LINES: usize = 100_000;

/// What the solver did on one case.
#[derive(Clone)]
pub struct Observation {
    /// The case, with the cached predictions of the models.
    pub predictions: Arc<Predictions>,
    pub observed: Observed,
}

impl Observation {
    pub fn is_failure(&self) -> bool {
        !self.observed.is_right(self.predictions.answer)
    }

    fn is_predicted_by(&self, model: Model) -> bool {
        self.observed.matches(self.predictions.run_of(model).predicted)
    }
}

/// The results of one solver. All are counted, but not all of them may fit in `kept`.
#[derive(Clone, Default)]
pub struct Results {
    pub count: usize,
    pub failures: usize,
    /// The different wrong numbers that the solver has printed.
    wrong_numbers: BTreeSet<u32>,
    /// The results that fit within `MAX_KEPT_LINES`.
    pub kept: Vec<Observation>,
    kept_lines_of_passes: usize,
    kept_lines_of_failures: usize,
}

impl Results {
    pub fn add(&mut self, result: &Observation) {
        self.count += 1;
        let kept_lines = if result.is_failure() {
            self.failures += 1;
            if let Observed::Modelled(Predicted::Prints(number)) = result.observed {
                self.wrong_numbers.insert(number);
            }
            &mut self.kept_lines_of_failures
        } else {
            &mut self.kept_lines_of_passes
        };

        let lines = result.predictions.case.lines();
        if *kept_lines + lines <= MAX_KEPT_LINES {
            *kept_lines += lines;
            self.kept.push(result.clone());
        }
    }

    pub fn are_all_kept(&self) -> bool {
        self.kept.len() == self.count
    }

    /// Returns whether the solver has shown that it plays the game at all. A solver that always
    /// crashes or always prints 1 would match many models without making their mistakes.
    pub fn solver_simulates_game(&self) -> bool {
        self.pass_count() >= MIN_PASSES || self.wrong_numbers.len() >= MIN_WRONG_NUMBERS
    }

    /// Returns whether there is enough evidence to report `model`. The caller has checked that no
    /// result rules the model out. `matched_failures` is the number of failures that it predicted
    /// exactly.
    pub fn has_enough_evidence_for(&self, model: Model, matched_failures: usize) -> bool {
        let pass_count = self.pass_count();
        let matched_numbers = self.wrong_numbers.len().min(matched_failures);

        // The model has predicted which cases fail. With `f` failures and `p` passes, a random
        // guess would do that once in `C(p + f, f)` times. This sum is the base-2 logarithm of that
        // binomial coefficient.
        let bits_for_placement: f64 = (1..=matched_failures)
            .map(|count| ((pass_count + count) as f64 / count as f64).log2())
            .sum();
        let bits = bits_for_placement + BITS_PER_WRONG_NUMBER * matched_numbers as f64;

        let size = model.size();
        let needed_bits = MIN_EVIDENCE_BITS
            + BITS_PER_CONDITION * size.conditions as f64
            + BITS_PER_FURTHER_PART * size.parts.saturating_sub(1) as f64;

        bits >= needed_bits
            && (pass_count >= MIN_PASSES || matched_numbers >= MIN_WRONG_NUMBERS)
            && (model.is_plain() || self.is_every_part_needed(model))
    }

    fn pass_count(&self) -> usize {
        self.count - self.failures
    }

    /// Returns whether each part and each condition of `model` is needed to explain several
    /// results. A single odd result could be explained by almost any addition to a model.
    fn is_every_part_needed(&self, model: Model) -> bool {
        model.simplified().into_iter().all(|simpler| {
            let support = self
                .kept
                .iter()
                .filter(|result| !result.is_predicted_by(simpler) && result.is_predicted_by(model));
            support.take(MIN_SUPPORTING_RESULTS).count() == MIN_SUPPORTING_RESULTS
        })
    }
}
