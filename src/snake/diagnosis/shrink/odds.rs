//! Ranks the proposals for a smaller case by how likely each is to still fail.
//!
//! Each feature of a case has a probability of being needed for the failure. It rises when a case
//! without the feature passes, and falls to zero when such a case fails. Each kind of edit also has
//! a record of how often it kept the failure.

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
/// Only `Feature::Magnitude`s with a power below this can count as shared by the known failures.
/// Failing cases are more often large by chance than because the bug requires it.
const MAX_SHARED_POWER: u32 = 4;
/// The initial and also the maximum estimate of how often an edit preserves the failure.
const MAX_SUCCESS_RATE: f64 = 0.8;
/// Saving lines is worth this many times as much as lowering the numbers in them.
const WEIGHT_OF_LINES: f64 = 20.0;

/// A way to make a case smaller.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Removes the turns that are never reached, or the apples that are never eaten.
    DropIdleLines,
    DropApples,
    DropTurns,
    LowerLastTurn,
    /// Makes the board smaller, and drops the apples that are then outside it.
    CutBoard,
    /// Removes the start of the head's path.
    CutStart,
    /// Removes some straight runs from the middle of the path.
    CutStretch,
    /// Replaces some straight runs by the shortest way between their ends.
    Shortcut,
    /// Removes rows or columns from the board and the path.
    Squeeze,
    /// Shortens one straight run.
    CloseGap,
}

/// A property of a case that its failure may depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Fact(Fact),
    /// The measure is at least 2 to this power.
    Magnitude(Measure, u32),
    /// The measure is as high as in the case that is being shrunk.
    NotReduced(Measure),
}

/// A smaller case that may be worth running.
pub struct Proposal {
    pub case: Case,
    edit: Edit,
    /// The features of the current case that this one lacks.
    lost_features: Vec<Feature>,
    /// How much smaller this case is, from 0 to about 1.
    gain: f64,
}

impl Proposal {
    /// Returns `None` unless `case` is smaller than the current case, which has the size `old` and
    /// the features `old_features`.
    pub fn new(
        edit: Edit,
        case: Case,
        old: CaseSize,
        old_features: Option<Features>,
    ) -> Option<Self> {
        let new = CaseSize::of(&case);
        if new >= old {
            return None;
        }

        let share_saved = |old: u32, new: u32| 1.0 - f64::from(new.min(old)) / f64::from(old);
        let saved_in_lines = share_saved(old.lines as u32, new.lines as u32);
        let saved_in_numbers = share_saved(old.size, new.size)
            + share_saved(old.answer.0, new.answer.0)
            + share_saved(old.last_turn.0, new.last_turn.0);

        let lost_features = match (old_features, Features::of(&case, new.answer)) {
            (Some(old), Some(new)) => lost_features(&old, &new),
            _ => Vec::new(),
        };
        let gain = saved_in_lines + saved_in_numbers / WEIGHT_OF_LINES;
        Some(Self { case, edit, lost_features, gain })
    }
}

fn lost_features(old: &Features, new: &Features) -> Vec<Feature> {
    let mut lost = Vec::new();
    for &fact in Fact::VARIANTS {
        if old.has(fact) && !new.has(fact) {
            lost.push(Feature::Fact(fact));
        }
    }
    for &measure in Measure::VARIANTS {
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
pub struct Odds {
    /// The probability that each feature is needed. It is [`NEEDED_OTHERWISE`] if there is no entry.
    needed: FxHashMap<Feature, f64>,
    records: FxHashMap<Edit, EditRecord>,
}

#[derive(Clone, Copy, Default)]
struct EditRecord {
    /// The number of times that the edit kept the failure.
    successes: f64,
    /// The expected number of successes, estimated from the lost features alone.
    expected: f64,
}

impl Odds {
    /// Starts from the features of the failures that are already known.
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

    /// Sorts `proposals` by their expected gain, so that the best can be popped from the end.
    pub fn sort_best_last(&self, proposals: &mut [Proposal]) {
        // Use the bits as the key, because `f64` is not `Ord` and positive floats sort in bit
        // order.
        proposals.sort_by_cached_key(|proposal| {
            (self.chance_to_fail(proposal) * proposal.gain).to_bits()
        });
    }

    /// Updates the odds with the result of running `proposal`.
    pub fn learn(&mut self, proposal: &Proposal, still_fails: bool) {
        let chance_to_keep_needed = self.chance_to_keep_needed_features(proposal);
        let chance_to_pass = 1.0 - self.chance_to_fail(proposal);

        for &feature in &proposal.lost_features {
            let needed = self.needed.entry(feature).or_insert(NEEDED_OTHERWISE);
            // This is Bayes' rule, given that a case without a needed feature is sure to pass.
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

    fn chance_to_fail(&self, proposal: &Proposal) -> f64 {
        let record = self.records.get(&proposal.edit).copied().unwrap_or_default();
        // A prior of one success makes an untried edit start at the maximum rate.
        let success_rate = (record.successes + 1.0) / (record.expected + 1.0 / MAX_SUCCESS_RATE);
        success_rate.min(MAX_SUCCESS_RATE) * self.chance_to_keep_needed_features(proposal)
    }

    fn chance_to_keep_needed_features(&self, proposal: &Proposal) -> f64 {
        proposal
            .lost_features
            .iter()
            .map(|feature| 1.0 - self.needed.get(feature).unwrap_or(&NEEDED_OTHERWISE))
            .product()
    }
}
