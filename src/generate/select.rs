//! Greedy set cover: choosing, from many candidate cases, the few that together meet the most
//! coverage goals.
//!
//! All weights are integers, so that every machine makes the same choice.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{GenerateError, Generator};
use crate::coverage::{Coverage, Details, ExamineError, Goal, GoalId, Tally};
use crate::files::{AtPath, FileError};
use crate::game::{Case, Limits};
use crate::progress::{Phase, Progress, WorkError, in_parallel};

/// How many cases should catch each mistake, since a real solver differs from its model.
const CATCHES_WANTED: usize = 3;
const AMPLE_CATCHES: usize = 150;
/// A pool counts at most this many catching candidates for each case that is chosen from it.
const CATCHES_PER_CHOSEN_CASE: usize = 8;

/// The weight of a goal that still needs cases, before a bonus for being rare.
const OPEN_GOAL: u64 = 2_000;
const RARITY_BONUS: u64 = 200_000;
/// The weight of a goal's second case. Each further one weighs less.
const SECOND_CASE: u64 = 100;
const NEW_DETAIL: u64 = 8;
/// The weight of each percent of the apples, and of the turns, that decide the answer.
const DECIDING_PERCENT: u64 = 4;

/// The weights for choosing from all groups together. A suite of few cases must first catch each
/// mistake, then reach each bound.
const UNCAUGHT_MISTAKE: u64 = 1_000_000;
const UNREACHED_BOUND: u64 = 50_000;
/// Each group is there for a kind of play, which shows faults that no goal names.
const FIRST_OF_GROUP: u64 = 30_000;
const WITHIN_SHARE_OF_GROUP: u64 = 4_000;

/// A case that may be chosen.
pub struct Candidate {
    pub generator: Generator,
    pub seed: u64,
    pub coverage: Coverage,
    pub case_size: usize,
    fingerprint: [u8; 32],
}

/// Candidates drawn from some generators in rotation.
pub struct SeedRange<'a> {
    pub generators: &'a [Generator],
    pub seeds: Range<u64>,
}

impl SeedRange<'_> {
    pub fn draws(&self) -> impl Iterator<Item = (Generator, u64)> + use<> {
        let generators = self.generators.to_vec();
        generators.into_iter().cycle().zip(self.seeds.clone())
    }

    /// Generates each case and examines it for `goals`. Errors name `recipe`.
    pub fn examine(
        &self,
        goals: &[GoalId],
        limits: Limits,
        recipe: &Path,
        progress: &dyn Progress,
    ) -> Result<Vec<Candidate>, WorkError> {
        self.examine_with(recipe, progress, |generator, seed, case| {
            Ok(Candidate {
                generator,
                seed,
                coverage: Coverage::of(case, limits, goals.iter().copied())?,
                case_size: case_size(case),
                fingerprint: Sha256::digest(case.to_string()).into(),
            })
        })
    }

    pub fn examine_with<T: Send>(
        &self,
        recipe: &Path,
        progress: &dyn Progress,
        examine: impl Fn(Generator, u64, &Case) -> Result<T, ExamineError> + Sync,
    ) -> Result<Vec<T>, WorkError> {
        let draws: Vec<_> = self.draws().collect();
        let examined = in_parallel(Phase::Searching, &draws, progress, |&(generator, seed)| {
            let (family, case) = (generator.name(), generator.case(seed).at(recipe)?);
            let failed = |cause| GenerateError::NotExamined { family, seed, cause };
            examine(generator, seed, &case).map_err(failed).at(recipe)
        })?;
        Ok(examined.into_iter().collect::<Result<_, FileError>>()?)
    }
}

/// N plus the number of lines: how much a person has to read.
pub fn case_size(case: &Case) -> usize {
    case.size() as usize + case.lines()
}

/// The candidates of one group, of which `count` are to be chosen.
#[derive(Default)]
pub struct Pool {
    candidates: Vec<Candidate>,
    count: u32,
    supply: Tally,
}

impl Pool {
    pub fn new(count: u32) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn add(&mut self, candidates: Vec<Candidate>) {
        for candidate in &candidates {
            self.supply.add(&candidate.coverage);
        }
        self.candidates.extend(candidates);
    }

    pub fn supply_of(&self, id: GoalId) -> usize {
        self.supply.of_goal(id).cases
    }
}

/// Simulating mistakes is most of the cost, so each is dropped once enough candidates catch it.
pub fn goals_to_examine(pools: &[Pool]) -> Vec<GoalId> {
    let is_ample = |id: GoalId| {
        let usable =
            |pool: &Pool| pool.supply_of(id).min(CATCHES_PER_CHOSEN_CASE * pool.count as usize);
        matches!(id.goal(), Goal::Mistake(..))
            && pools.iter().map(usable).sum::<usize>() >= AMPLE_CATCHES
    };
    GoalId::all().filter(|&id| !is_ample(id)).collect()
}

/// The cases that are chosen from some pools.
#[derive(Default)]
pub struct SetCover<'a> {
    pub chosen: Vec<&'a Candidate>,
    fingerprints: HashSet<[u8; 32]>,
    tally: Tally,
    details: Details,
}

impl<'a> SetCover<'a> {
    /// Each pool chooses in turn, so the first ones take all the goals that they can.
    pub fn from(pools: &'a [Pool]) -> Self {
        let mut selection = Self::default();
        for (index, pool) in pools.iter().enumerate() {
            selection.choose(pool, &pools[index + 1..]);
        }
        selection
    }

    /// Takes the candidate that adds the most, until the pool has its count. A duplicate of a
    /// chosen case is taken only when no other is left.
    fn choose(&mut self, pool: &'a Pool, later: &[Pool]) {
        let mut left: Vec<_> = pool.candidates.iter().collect();
        for _ in 0..pool.count {
            let weights: Vec<u64> = GoalId::all().map(|id| self.worth(id, pool, later)).collect();
            let score = |&index: &usize| {
                let candidate: &Candidate = left[index];
                (self.is_new(candidate), self.gain(&candidate.coverage, &weights))
            };
            let Some(best) = (0..left.len()).max_by_key(score) else {
                return;
            };
            self.take(left.swap_remove(best));
        }
    }

    /// Up to `count` different cases: those of `first`, and then the best of any pool.
    pub fn best(first: &'a Pool, pools: &'a [Pool], count: usize) -> Self {
        let (mut selection, mut taken) = (Self::default(), vec![0; pools.len()]);
        (first.candidates.iter().take(count)).for_each(|it| selection.take(it));
        let all = pools.iter().enumerate();
        let mut left: Vec<_> = all
            .flat_map(|(index, pool)| pool.candidates.iter().map(move |it| (index, it)))
            .collect();
        while selection.chosen.len() < count {
            left.retain(|(_, it)| selection.is_new(it));
            let weights: Vec<_> = GoalId::all().map(|id| selection.priority(id)).collect();
            let best = left.par_iter().max_by_key(|&&(pool, candidate)| {
                let share = (pools[pool].count as usize * count).div_ceil(100);
                let variety = match taken[pool] {
                    0 if share > 0 => FIRST_OF_GROUP,
                    taken if taken < share => WITHIN_SHARE_OF_GROUP,
                    _ => 0,
                };
                let mut met = candidate.coverage.met.iter();
                let adds_a_goal = met.any(|&id| selection.tally.of_goal(id).cases == 0);
                let gain = selection.gain(&candidate.coverage, &weights) + variety;
                (adds_a_goal, gain, Reverse(candidate.case_size), candidate.fingerprint, pool)
            });
            let Some(&(pool, best)) = best else {
                break;
            };
            taken[pool] += 1;
            selection.take(best);
        }
        selection
    }

    fn is_new(&self, candidate: &Candidate) -> bool {
        !self.fingerprints.contains(&candidate.fingerprint)
    }

    fn take(&mut self, candidate: &'a Candidate) {
        self.tally.add(&candidate.coverage);
        self.details.add(&candidate.coverage.details);
        self.fingerprints.insert(candidate.fingerprint);
        self.chosen.push(candidate);
    }

    fn priority(&self, id: GoalId) -> u64 {
        match (id.goal(), self.tally.of_goal(id).cases) {
            (Goal::Mistake(..), 0) => UNCAUGHT_MISTAKE,
            (Goal::Bound(_), 0) => UNREACHED_BOUND,
            (Goal::Mistake(..), 1..CATCHES_WANTED) => 2 * OPEN_GOAL,
            (_, 0) => OPEN_GOAL,
            (_, cases) => SECOND_CASE / (cases as u64).pow(2),
        }
    }

    /// The goals that no case meets.
    pub fn unmet(&self) -> impl Iterator<Item = GoalId> {
        self.tally.missing()
    }

    /// The goals that too few cases meet.
    pub fn shortfall(&self) -> impl Iterator<Item = GoalId> {
        GoalId::all().filter(|&id| self.tally.of_goal(id).cases < cases_wanted(id))
    }

    fn worth(&self, id: GoalId, pool: &Pool, later: &[Pool]) -> u64 {
        let cases = self.tally.of_goal(id).cases;
        if cases >= cases_wanted(id) {
            return SECOND_CASE / (cases as u64).pow(2);
        }
        let to_come: usize = later.iter().map(|pool| pool.supply_of(id)).sum();
        let premium = |supply: usize| RARITY_BONUS / (1 + supply as u64);
        OPEN_GOAL + premium(to_come) + premium(to_come + pool.supply_of(id))
    }

    fn gain(&self, coverage: &Coverage, weights: &[u64]) -> u64 {
        let goals: u64 = coverage.met.iter().map(|id| weights[id.index()]).sum();
        let deciding = (coverage.apples.percent() + coverage.turns.percent()) as u64;
        let details = u64::from(coverage.details.count_new(&self.details));
        goals + NEW_DETAIL * details + DECIDING_PERCENT * deciding
    }
}

fn cases_wanted(id: GoalId) -> usize {
    match id.goal() {
        Goal::Mistake(..) => CATCHES_WANTED,
        Goal::Situation(_) | Goal::Bound(_) => 1,
    }
}
