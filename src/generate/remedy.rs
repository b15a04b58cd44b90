//! Searching for cases that would meet the coverage goals that a suite misses, for `audit` to
//! suggest.

use std::cmp::Reverse;
use std::path::Path;

use super::select::{Candidate, SeedRange};
use super::{Generator, Ranges, Recipe, Span, open_recipe};
use crate::coverage::{Bound, Goal, GoalId};
use crate::game::Limits;
use crate::progress::{Progress, WorkError};

/// Enough for the rarest situation, many times over.
const MAX_ROUNDS: u64 = 8;
/// Each family that aims at a bound reaches it with a good share of its seeds.
const SEEDS_FOR_A_BOUND: u64 = 40;

/// A case, and the missing goals that it is listed for.
pub struct Remedy {
    pub generator: Generator,
    pub seed: u64,
    pub supplies: Vec<GoalId>,
}

/// Each goal is listed under at most one remedy. Tight limits can make a goal unreachable.
pub fn remedies(
    mut missing: Vec<GoalId>,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<Remedy>, WorkError> {
    let mut remedies = Vec::new();
    let mut search = |source: SeedRange, missing: &mut Vec<GoalId>| -> Result<(), WorkError> {
        if !missing.is_empty() {
            let found = source.examine(missing, limits, Path::new(Recipe::DEFAULT), progress)?;
            remedies.extend(std::iter::from_fn(|| take_best(&found, missing)));
        }
        Ok(())
    };
    let aimed = missing.iter().filter_map(|&id| match id.goal() {
        Goal::Bound(bound) if limits != Limits::BOJ => Some((id, aimed_at(bound, limits)?)),
        _ => None,
    });
    for (id, generator) in aimed.collect::<Vec<_>>() {
        for seed in 0..SEEDS_FOR_A_BOUND {
            if missing.contains(&id) {
                let source = SeedRange {
                    generators: &[generator],
                    seeds: seed..seed + 1,
                };
                search(source, &mut missing)?;
            }
        }
    }
    let contest = open_recipe(Path::new(Recipe::DEFAULT), None)?;
    for round in 0..MAX_ROUNDS {
        for (source, _) in contest.pools(Recipe::DEFAULT_SEED, round) {
            let generators = source.generators.iter();
            let generators: Vec<_> = generators.filter_map(|it| it.within(limits)).collect();
            search(
                SeedRange {
                    generators: &generators,
                    ..source
                },
                &mut missing,
            )?;
        }
    }
    Ok(remedies)
}

/// The candidate that meets the most goals of `missing`; those are removed from it.
fn take_best(candidates: &[Candidate], missing: &mut Vec<GoalId>) -> Option<Remedy> {
    let supplied = |candidate: &Candidate| -> Vec<GoalId> {
        let met = candidate.coverage.met.iter().copied();
        met.filter(|id| missing.binary_search(id).is_ok()).collect()
    };
    let best = (candidates.iter()).max_by_key(|it| (supplied(it).len(), Reverse(it.case_size)))?;
    let supplies = supplied(best);
    missing.retain(|id| !supplies.contains(id));
    (!supplies.is_empty()).then_some(Remedy {
        generator: best.generator,
        seed: best.seed,
        supplies,
    })
}

/// A generator for a bound that depends on the limits. Its other fields stay small where they can.
fn aimed_at(bound: Bound, limits: Limits) -> Option<Generator> {
    let exactly = |max| Some(Span { min: max, max });
    let few = |min, max: u32| {
        Some(Span {
            min,
            max: max.min(10),
        })
    };
    let (apples, turns) = (limits.max_apples(), limits.turns());
    let (family, k, l) = match bound {
        Bound::MaxSize | Bound::LastRow | Bound::LastColumn => {
            ("max-n", few(0, apples), few(1, turns))
        }
        Bound::MaxApples | Bound::MaxLength => ("dense-apples", None, None),
        Bound::MaxTurns => ("many-turns", few(0, apples), None),
        Bound::MaxOfAll => ("max-n", exactly(apples), exactly(turns)),
        Bound::LastSecond => ("walls", few(0, apples), few(1, turns)),
        Bound::LongestGame => ("longest", few(0, apples), None),
        _ => return None,
    };
    Generator::named(family, Ranges { n: None, k, l }, limits).ok()
}
