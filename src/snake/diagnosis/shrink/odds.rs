//! Ranks *proposals*, the smaller cases that shrinking could try next, by how likely the solver is
//! to still fail on each.
//!
//! A *feature* is a property of a case, such as "the snake hits its tail". For each feature, this
//! module estimates the probability that the solver fails only on cases with that feature, in other
//! words that the feature is *needed*. The estimate rises when a case without the feature passes,
//! and falls to zero when a case without the feature fails.
//!
//! The module also counts the *successes* of each kind of edit. An edit succeeds if the solver
//! still fails on the edited case.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::CaseSize;
use crate::snake::diagnosis::{Fact, Features, Measure};
use crate::snake::game::Case;

/// The initial probability that a feature is needed, if every known failure has it.
const NEEDED_IF_SHARED: f64 = 0.15;
/// The initial probability that any other feature is needed.
const NEEDED_OTHERWISE: f64 = 0.02;
/// The cap on the probability that a feature is needed, so that no proposal is ruled out entirely.
const MAX_NEEDED_PROBABILITY: f64 = 0.97;
/// A `Feature::Magnitude` gets [`NEEDED_IF_SHARED`] only if its power of 2 is below this. If every
/// known failure has a larger value, such as a board size of 16 or more, that is more often chance
/// than a sign that the bug needs such a value.
const MAX_SHARED_POWER: u32 = 4;
/// The highest estimate of how often an edited case still fails. Every kind of edit starts with
/// this estimate.
const MAX_SUCCESS_RATE: f64 = 0.8;
/// Removing a fraction of a case's lines is worth this many times as much as lowering one of its
/// numbers, such as the board size, by the same fraction.
const WEIGHT_OF_LINES: f64 = 20.0;

/// A way to make a case smaller.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CaseEdit {
    /// Removes the turns that are never reached, or the apples that are never eaten.
    DropUnusedLines,
    DropApples,
    DropTurns,
    /// Moves the last turn, or all turns that are never reached, to earlier seconds.
    LowerLastTurn,
    /// Makes the board smaller, and drops the apples that are then outside it.
    ShrinkBoard,
    /// Removes the start of the head's path.
    CutStart,
    /// Removes some straight sections from the middle of the path.
    CutMiddle,
    /// Replaces some straight sections by the shortest way between their ends.
    Shortcut,
    /// Removes rows or columns from the board and the path.
    RemoveRowsOrColumns,
    /// Shortens one straight section of the path.
    ShortenRun,
}

/// A property of a case that its failure may depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    /// A yes-or-no property, such as that the snake hits a wall.
    Fact(Fact),
    /// The measure, a number such as the board size, is at least 2 to this power.
    Magnitude(Measure, u32),
    /// The measure is as high as in the case that is being shrunk.
    NotReduced(Measure),
}

/// A smaller case that may be worth running.
pub struct Proposal {
    pub case: Case,
    edit: CaseEdit,
    /// The features of the current case that this one lacks.
    lost_features: Vec<Feature>,
    /// How much smaller this case is than the current case, from 0 to about 1.
    gain: f64,
}

impl Proposal {
    /// Returns `None` unless `case` is smaller than the current case, which has the size `old` and
    /// the features `old_features`.
    pub fn new(
        edit: CaseEdit,
        case: Case,
        old: CaseSize,
        old_features: Option<Features>,
    ) -> Option<Self> {
        let new = CaseSize::of(&case);
        if new >= old {
            return None;
        }

        let fraction_saved = |old: u32, new: u32| 1.0 - f64::from(new.min(old)) / f64::from(old);
        let saved_in_lines = fraction_saved(old.lines as u32, new.lines as u32);
        let saved_in_numbers = fraction_saved(old.size, new.size)
            + fraction_saved(old.answer.0, new.answer.0)
            + fraction_saved(old.last_turn.0, new.last_turn.0);

        let lost_features = match (old_features, Features::of(&case, new.answer)) {
            (Some(old), Some(new)) => lost_features(&old, &new),
            _ => Vec::new(),
        };
        let gain = saved_in_lines + saved_in_numbers / WEIGHT_OF_LINES;
        Some(Self { case, edit, lost_features, gain })
    }
}

/// Returns the features that the `old` case has and the `new` case lacks.
fn lost_features(old: &Features, new: &Features) -> Vec<Feature> {
    let mut lost = Vec::new();
    for &fact in Fact::VARIANTS {
        if old.has(fact) && !new.has(fact) {
            lost.push(Feature::Fact(fact));
        }
    }
    for &measure in Measure::VARIANTS {
        // For example, if a measure drops from 20 to 5, the case loses "at least 8", "at least 16"
        // and "not reduced".
        let lost_values = new.get(measure) + 1..=old.get(measure);
        let lost_powers = (0..u32::BITS).filter(|power| lost_values.contains(&(1 << power)));
        lost.extend(lost_powers.map(|power| Feature::Magnitude(measure, power)));
        if !lost_values.is_empty() {
            lost.push(Feature::NotReduced(measure));
        }
    }
    lost
}

/// The current estimates of which features the failure needs, and which edits preserve it.
pub struct FailureEstimates {
    /// The probability that each feature is needed. A feature without an entry has the probability
    /// [`NEEDED_OTHERWISE`].
    needed: FxHashMap<Feature, f64>,
    records: FxHashMap<CaseEdit, EditRecord>,
}

/// How well one kind of edit has worked so far.
#[derive(Clone, Copy, Default)]
struct EditRecord {
    /// The number of proposals from this edit that still failed.
    successes: f64,
    /// The number of successes that would be expected if only the lost features decided whether a
    /// proposal fails.
    expected: f64,
}

impl FailureEstimates {
    /// Creates the initial estimates. A feature that all known `failures` share is more likely to
    /// be needed.
    pub fn new(failures: &[Features]) -> Self {
        let mut needed = FxHashMap::default();
        for &fact in Fact::VARIANTS {
            if failures.iter().all(|failure| failure.has(fact)) {
                needed.insert(Feature::Fact(fact), NEEDED_IF_SHARED);
            }
        }
        for &measure in Measure::VARIANTS {
            let min = failures.iter().map(|failure| failure.get(measure)).min().unwrap_or(0);
            for power in (0..MAX_SHARED_POWER).filter(|power| min >= 1 << power) {
                needed.insert(Feature::Magnitude(measure, power), NEEDED_IF_SHARED);
            }
        }
        Self { needed, records: FxHashMap::default() }
    }

    /// Sorts `proposals` by their chance to fail times how much smaller they are, so that the best
    /// can be popped from the end.
    pub fn sort_best_last(&self, proposals: &mut [Proposal]) {
        // Use the bits as the key, because `f64` is not `Ord` and positive floats sort in bit
        // order.
        proposals.sort_by_cached_key(|proposal| {
            (self.chance_to_fail(proposal) * proposal.gain).to_bits()
        });
    }

    /// Updates the estimates with the result of running the solver on `proposal`.
    pub fn learn(&mut self, proposal: &Proposal, still_fails: bool) {
        let chance_to_keep_needed = self.chance_to_keep_needed_features(proposal);
        let chance_to_pass = 1.0 - self.chance_to_fail(proposal);

        for &feature in &proposal.lost_features {
            let needed = self.needed.entry(feature).or_insert(NEEDED_OTHERWISE);
            // A case without a needed feature always passes. So a failure proves that the feature
            // is not needed. After a pass, Bayes' rule gives P(needed | pass) = P(needed) /
            // P(pass).
            *needed = if still_fails {
                0.0
            } else {
                (*needed / chance_to_pass).min(MAX_NEEDED_PROBABILITY)
            };
        }

        let record = self.records.entry(proposal.edit).or_default();
        record.successes += f64::from(still_fails);
        record.expected += chance_to_keep_needed;
    }

    /// Estimates the probability that the solver still fails on `proposal`.
    fn chance_to_fail(&self, proposal: &Proposal) -> f64 {
        let record = self.records.get(&proposal.edit).copied().unwrap_or_default();
        // The rate is `successes / expected`. The two added terms act as one imaginary success, and
        // make the rate equal `MAX_SUCCESS_RATE` for an edit that has not been tried yet.
        let success_rate = (record.successes + 1.0) / (record.expected + 1.0 / MAX_SUCCESS_RATE);
        success_rate.min(MAX_SUCCESS_RATE) * self.chance_to_keep_needed_features(proposal)
    }

    /// Estimates the probability that none of the features that `proposal` lost is needed.
    fn chance_to_keep_needed_features(&self, proposal: &Proposal) -> f64 {
        proposal
            .lost_features
            .iter()
            .map(|feature| 1.0 - self.needed.get(feature).unwrap_or(&NEEDED_OTHERWISE))
            .product()
    }
}
