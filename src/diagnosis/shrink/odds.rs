//! Ranking shrinking candidates by how likely each is to still fail.
//!
//! Each feature of a case has a probability of being needed for the failure. It rises when a case
//! without the feature passes, and falls to zero when one fails.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::CaseSize;
use crate::diagnosis::{Fact, Features, Measure};
use crate::game::Case;

/// The chance that a feature is needed, if every known failure has it; and if some lack it.
const SHARED: f64 = 0.15;
const NOT_SHARED: f64 = 0.02;
/// A case is more often large by chance than because the bug needs it, so only these magnitudes
/// count as shared.
const SMALL_POWERS: u32 = 4;
const NEARLY_CERTAIN: f64 = 0.97;

/// A way of making a case smaller. Each has its own record of success.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    DropIdleLines,
    DropApples,
    DropTurns,
    LowerLastTurn,
    CutBoard,
    CutStart,
    CutStretch,
    Shortcut,
    Squeeze,
    CloseGap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Fact(Fact),
    /// The measure is at least this power of two.
    Magnitude(Measure, u32),
    /// The measure is as high as in the current case.
    Undiminished(Measure),
}

pub struct Proposal {
    pub case: Case,
    edit: Edit,
    lost: Vec<Feature>,
    /// How much smaller the candidate is, from 0 to about 1.
    gain: f64,
}

impl Proposal {
    /// None unless it is smaller than the case `before`.
    pub fn new(edit: Edit, case: Case, before: (CaseSize, Option<Features>)) -> Option<Self> {
        let (old, new) = (before.0, CaseSize::of(&case));
        if new >= old {
            return None;
        }
        let saved = |old: u32, new: u32| 1.0 - f64::from(new.min(old)) / f64::from(old);
        let rest = saved(old.size, new.size)
            + saved(old.answer.0, new.answer.0)
            + saved(old.last_turn.0, new.last_turn.0);
        let features = before.1.zip(Features::of(&case, new.answer));
        Some(Self {
            case,
            edit,
            lost: features.map_or(Vec::new(), |(old, new)| lost(&old, &new)),
            gain: saved(old.lines as u32, new.lines as u32) + rest / 20.0,
        })
    }
}

fn lost(old: &Features, new: &Features) -> Vec<Feature> {
    let facts = Fact::VARIANTS.iter().copied().filter(|&fact| old.has(fact) && !new.has(fact));
    let mut lost: Vec<_> = facts.map(Feature::Fact).collect();
    for &measure in Measure::VARIANTS {
        let (old, new) = (old.get(measure), new.get(measure));
        let powers = (0..u32::BITS).filter(|power| (new + 1..=old).contains(&(1 << power)));
        lost.extend(powers.map(|power| Feature::Magnitude(measure, power)));
        lost.extend((new < old).then_some(Feature::Undiminished(measure)));
    }
    lost
}

pub struct Odds {
    /// A feature that is not listed has the probability `NOT_SHARED`.
    needed: FxHashMap<Feature, f64>,
    /// How often each edit kept the failure, and how often it was expected to.
    records: FxHashMap<Edit, (f64, f64)>,
}

impl Odds {
    pub fn new(failures: &[Features]) -> Self {
        let facts =
            Fact::VARIANTS.iter().copied().filter(|&it| failures.iter().all(|all| all.has(it)));
        let mut shared: Vec<_> = facts.map(Feature::Fact).collect();
        for &measure in Measure::VARIANTS {
            let min = failures.iter().map(|it| it.get(measure)).min();
            let powers = (0..SMALL_POWERS).filter(|power| min >= Some(1 << power));
            shared.extend(powers.map(|power| Feature::Magnitude(measure, power)));
        }
        Self {
            needed: shared.into_iter().map(|it| (it, SHARED)).collect(),
            records: FxHashMap::default(),
        }
    }

    pub fn sort_best_last(&self, candidates: &mut [Proposal]) {
        // Positive floats sort in the order of their bits.
        candidates.sort_by_cached_key(|it| (self.chance(it) * it.gain).to_bits());
    }

    pub fn learn(&mut self, candidate: &Proposal, still_fails: bool) {
        let (kept_all, chance) = (self.keeps_what_is_needed(candidate), self.chance(candidate));
        for &feature in &candidate.lost {
            let needed = self.needed.entry(feature).or_insert(NOT_SHARED);
            *needed = match still_fails {
                true => 0.0,
                false => (*needed / (1.0 - chance)).min(NEARLY_CERTAIN),
            };
        }
        let record = self.records.entry(candidate.edit).or_default();
        *record = (record.0 + f64::from(still_fails), record.1 + kept_all);
    }

    fn chance(&self, candidate: &Proposal) -> f64 {
        let record = self.records.get(&candidate.edit);
        let (kept, expected) = record.copied().unwrap_or_default();
        ((kept + 1.0) / (expected + 1.25)).min(0.8) * self.keeps_what_is_needed(candidate)
    }

    fn keeps_what_is_needed(&self, candidate: &Proposal) -> f64 {
        let needed = candidate.lost.iter().map(|it| self.needed.get(it));
        needed.map(|it| 1.0 - it.unwrap_or(&NOT_SHARED)).product()
    }
}
