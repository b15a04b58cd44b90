//! The results that a solver has given so far, and how much they say for a model that fits them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Observed, Predictions};
use crate::mistakes::{Model, Predicted};

/// A plain mistake is named only if chance would fit the results about once in 2 to this power. Some
/// 300 are tried, which takes eight of these bits.
const MIN_EVIDENCE_BITS: f64 = 12.0;
/// Each of these multiplies the number of models that were tried.
const BITS_PER_CONDITION: f64 = 4.0;
const BITS_PER_FURTHER_SLIP: f64 = 8.0;
/// Wrong answers are mostly near the right one, so predicting one is worth little.
const BITS_PER_WRONG_NUMBER: f64 = 3.0;
/// Passes show that the solver plays the game at all. So do many different numbers.
const MIN_PASSES: usize = 2;
const WRONG_NUMBERS_FOR_NO_PASS: usize = 8;
/// The results that each part and each condition must be needed for.
const MIN_SUPPORT: usize = 3;
/// How many lines of input are kept, of the passes and of the failures.
const MAX_KEPT_LINES: usize = 100_000;

#[derive(Clone)]
pub struct Observation {
    pub predictions: Arc<Predictions>,
    pub observed: Observed,
}

impl Observation {
    pub fn is_failure(&self) -> bool {
        !self.observed.is_right(self.predictions.answer)
    }
}

#[derive(Clone, Default)]
pub struct Results {
    pub count: usize,
    pub failures: usize,
    /// The different wrong numbers that the solver has printed.
    wrong_numbers: BTreeSet<u32>,
    /// Those that there was room for.
    pub kept: Vec<Observation>,
    kept_lines: [usize; 2],
}

impl Results {
    pub fn add(&mut self, result: &Observation) {
        let failed = result.is_failure();
        self.count += 1;
        self.failures += usize::from(failed);
        if let (true, Observed::Modelled(Predicted::Prints(number))) = (failed, result.observed) {
            self.wrong_numbers.insert(number);
        }
        let (kept, lines) =
            (&mut self.kept_lines[usize::from(failed)], result.predictions.case.lines());
        if *kept + lines <= MAX_KEPT_LINES {
            *kept += lines;
            self.kept.push(result.clone());
        }
    }

    pub fn are_all_kept(&self) -> bool {
        self.kept.len() == self.count
    }

    pub fn show_a_game(&self) -> bool {
        self.count - self.failures >= MIN_PASSES
            || self.wrong_numbers.len() >= WRONG_NUMBERS_FOR_NO_PASS
    }

    /// A model that fits has predicted which cases fail, and what is printed on `matched` of them.
    pub fn are_enough_for(&self, model: Model, matched: usize) -> bool {
        let (passes, numbers) = (self.count - self.failures, self.wrong_numbers.len().min(matched));
        let ways_to_place_failures = (1..=matched).map(|it| (passes + it) as f64 / it as f64);
        let bits = ways_to_place_failures.map(f64::log2).sum::<f64>()
            + BITS_PER_WRONG_NUMBER * numbers as f64;
        let size = model.size();
        let needed = MIN_EVIDENCE_BITS
            + BITS_PER_CONDITION * size.conditions as f64
            + BITS_PER_FURTHER_SLIP * size.parts.saturating_sub(1) as f64;
        bits >= needed
            && (passes >= MIN_PASSES || numbers >= WRONG_NUMBERS_FOR_NO_PASS)
            && (model.is_plain() || self.need_all_of(model))
    }

    /// One odd result can be fitted by many a further part or condition.
    fn need_all_of(&self, model: Model) -> bool {
        model.simplified().into_iter().all(|simpler| {
            let mut support = self.kept.iter().filter(|it| {
                !it.observed.is(it.predictions.played(simpler).predicted)
                    && it.observed.is(it.predictions.played(model).predicted)
            });
            support.nth(MIN_SUPPORT - 1).is_some()
        })
    }
}
