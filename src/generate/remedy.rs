//! Deciding, for each coverage goal that a suite misses, whether its limits allow it, and finding a
//! case that meets it.

use std::cmp::Reverse;
use std::path::Path;

use super::families::extremes_may_reach;
use super::group::Group;
use super::select::{SeedRange, case_size};
use super::{Generator, Ranges};
use crate::coverage::{Goal, GoalId, decide_by_every_case, goals_met};
use crate::game::Limits;
use crate::progress::{Progress, WorkError};

/// Enough for the rarest situation, many times over.
const MAX_ROUNDS: u64 = 8;
/// `extremes` has reached each of its aims by then.
const SEEDS_FOR_BOUNDS: u64 = 40;

/// A case, and the missing goals that it is listed for.
pub struct Remedy {
    pub generator: Generator,
    pub seed: u64,
    pub supplies: Vec<GoalId>,
}

/// What is known of the goals that a suite misses. Each is in one of the lists.
#[derive(Default)]
pub struct Gaps {
    pub remedies: Vec<Remedy>,
    /// Shown by reasoning, or by examining every case.
    pub impossible: Vec<GoalId>,
    /// No case was found, which shows nothing.
    pub undecided: Vec<GoalId>,
}

impl Gaps {
    /// The cases that are tried do not depend on what is missing. So a suite that is given these
    /// remedies leaves nothing for a second search to find.
    pub fn of(
        missing: impl Iterator<Item = GoalId>,
        contest: &[Group],
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let mut gaps = Self::default();
        (gaps.undecided, gaps.impossible) =
            missing.partition(|id| id.goal().needs(limits).fit(limits));
        if limits != Limits::BOJ {
            let extremes = Generator::named("extremes", Ranges::default(), limits);
            let generators = &Vec::from_iter(extremes);
            // Large cases are slow to make, so each thread makes one. They count one by one.
            let threads = rayon::current_num_threads();
            for first in (0..SEEDS_FOR_BOUNDS).step_by(threads) {
                let mut bounds = gaps.undecided.clone();
                bounds.retain(
                    |id| matches!(id.goal(), Goal::Bound(it) if extremes_may_reach(it, limits)),
                );
                let seeds = first..SEEDS_FOR_BOUNDS.min(first + threads as u64);
                let source = SeedRange { generators, seeds };
                for found in search(source, &bounds, limits, progress)?.chunks(1) {
                    gaps.take_remedies(found);
                }
            }
        }
        let steered = contest.iter().map(|group| group.within(limits));
        let groups: Vec<_> = steered.chain(Group::flexible(limits)).collect();
        for round in 0..MAX_ROUNDS {
            for (index, group) in groups.iter().enumerate() {
                // Under tight limits the steered families soon have nothing new.
                if index >= contest.len() || round < 2 || limits.allow(Limits::BOJ) {
                    let source = group.draws(index, 0, round);
                    gaps.take_remedies(&search(source, &gaps.undecided, limits, progress)?);
                }
            }
            if round == 0 {
                let decided = decide_by_every_case(&gaps.undecided, limits, progress)?;
                let impossible = decided.into_iter().filter(|(_, is_met)| !is_met);
                gaps.impossible.extend(impossible.map(|(id, _)| id));
                gaps.undecided.retain(|id| !gaps.impossible.contains(id));
            }
        }
        gaps.impossible.sort();
        Ok(gaps)
    }

    fn take_remedies(&mut self, found: &[(Remedy, usize)]) {
        let best = std::iter::from_fn(|| take_best(found, &mut self.undecided));
        self.remedies.extend(best);
    }
}

/// Each case with those of `goals` that it meets, and with its size.
fn search(
    source: SeedRange,
    goals: &[GoalId],
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<(Remedy, usize)>, WorkError> {
    if goals.is_empty() {
        return Ok(Vec::new());
    }
    source.examine_with(Path::new("contest"), progress, |generator, seed, case| {
        let supplies = goals_met(case, limits, goals)?;
        let remedy = Remedy { generator, seed, supplies };
        Ok((remedy, case_size(case)))
    })
}

/// The case that meets the most goals of `missing`, and then the smallest; those are removed from it.
fn take_best(sized: &[(Remedy, usize)], missing: &mut Vec<GoalId>) -> Option<Remedy> {
    let supplied = |found: &Remedy| -> Vec<GoalId> {
        let met = found.supplies.iter().copied();
        met.filter(|id| missing.binary_search(id).is_ok()).collect()
    };
    let (best, _) = (sized.iter()).max_by_key(|(it, size)| (supplied(it).len(), Reverse(size)))?;
    let supplies = supplied(best);
    missing.retain(|id| !supplies.contains(id));
    (!supplies.is_empty()).then_some(Remedy { supplies, ..*best })
}
