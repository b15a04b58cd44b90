//! Chooses, from many candidate cases, the few that together meet the most coverage goals.
//!
//! A *goal* is something that a case of a suite should do: catch a known mistake, include a
//! *situation* such as a left turn while eating, reach a *bound* such as the largest board, or give
//! a slow algorithm a lot of work. The candidates come in *pools*, one for each group of cases in
//! the *recipe* that describes the suite.
//!
//! The algorithm is a greedy set cover. Each goal has a weight, which falls as the chosen cases
//! meet it, and each step takes the candidate with the highest total. All weights are integers, so
//! that every machine makes the same choice.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::memo::CaseMemo;
use super::{GenerateError, Generator};
use crate::files::{AtPath, FileError};
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::snake::coverage::{Coverage, Details, ExamineError, Goal, GoalId, SlowMethod, Tally};
use crate::snake::game::{Case, Limits};

/// How many cases should catch each mistake. One is not enough, because a real solver never behaves
/// exactly like the simulation of its mistake.
const CATCHES_WANTED: usize = 3;

/// Once this many candidates catch a mistake, later candidates are no longer examined for it.
const ENOUGH_CATCHES: usize = 150;

/// A pool's catches count towards [`ENOUGH_CATCHES`] only up to this many for each case that will
/// be chosen from the pool. Otherwise all the known catches could be in one pool, from which too
/// few cases are chosen to catch every mistake.
const CATCHES_PER_CHOSEN_CASE: usize = 8;

/// The weights that make up the score of a candidate.
mod weight {
    /// The base weight of a goal that still needs more cases.
    pub const UNSATISFIED_GOAL: u64 = 2_000;
    /// A bonus that favours rare goals. It is divided by the number of candidates that meet the
    /// goal.
    pub const RARITY_BONUS: u64 = 200_000;
    /// The weight of a goal that enough chosen cases already meet. It is divided by the square of
    /// the number of those cases.
    pub const SATISFIED_GOAL: u64 = 100;
    /// The weight of each detail that the candidate has and no chosen case has. A detail is finer
    /// than a goal, such as a turn in one particular row.
    pub const NEW_DETAIL: u64 = 8;
    /// The weight of each percent of the candidate's apples that affect its answer. Its turns are
    /// counted likewise.
    pub const DECIDING_PERCENT: u64 = 4;

    // The remaining weights are used only when cases are chosen from all pools together. Such a
    // suite may be very small, so the weights set priorities: first make the slow algorithms exceed
    // the time limit, then catch every mistake, and then reach every bound.

    /// The weight of a slow algorithm to which no chosen case gives enough work yet.
    pub const UNREACHED_WORK: u64 = 100_000_000;
    /// The weight of a mistake that no chosen case catches yet.
    pub const UNCAUGHT_MISTAKE: u64 = 1_000_000;
    /// The weight of a bound that no chosen case reaches yet.
    pub const UNREACHED_BOUND: u64 = 50_000;
    /// The bonus for the first case chosen from a pool. Each pool has its own style of game, which
    /// may expose bugs that no goal describes.
    pub const FIRST_OF_POOL: u64 = 30_000;
    /// The bonus for a candidate whose pool has fewer chosen cases than its share of the suite.
    pub const POOL_BELOW_SHARE: u64 = 4_000;
}

/// A generated case that may be chosen. The case itself is not kept, because it can be generated
/// again.
pub struct Candidate {
    pub generator: Generator,
    pub seed: u64,
    pub coverage: Arc<Coverage>,
    /// How hard the case is for a person to follow, as [`case_size`] measures it. Smaller cases are
    /// preferred, and are listed first.
    pub case_size: usize,
    /// Whether the case comes near the limits, as [`is_large`] decides.
    pub is_large: bool,
    /// A hash of the case's text, used to detect duplicates.
    fingerprint: [u8; 32],
}

/// A range of seeds, assigned to the generators round-robin.
pub struct SeedRange<'a> {
    pub generators: &'a [Generator],
    pub seeds: Range<u64>,
}

impl SeedRange<'_> {
    /// Returns each seed with its generator.
    pub fn draws(&self) -> impl Iterator<Item = (Generator, u64)> + use<> {
        let generators = self.generators.to_vec();
        generators.into_iter().cycle().zip(self.seeds.clone())
    }

    /// Generates each case and finds out which of `goals` it meets. `recipe` is used in error
    /// messages.
    pub fn examine(
        &self,
        goals: &[GoalId],
        limits: Limits,
        recipe: &Path,
        progress: &dyn Progress,
    ) -> Result<Vec<Candidate>, WorkError> {
        let memo = CaseMemo::new();
        self.examine_with(recipe, progress, |generator, seed, case| {
            let examine = || Coverage::of(case, limits, goals.iter().copied()).map(Arc::new);
            let coverage = memo.get_or_examine(case, examine)?;
            Ok(Candidate {
                generator,
                seed,
                is_large: is_large(case, &coverage, limits),
                coverage,
                case_size: case_size(case),
                fingerprint: Sha256::digest(case.to_string()).into(),
            })
        })
    }

    /// Generates the cases in parallel, and returns what `examine` gives for each, in order of
    /// seed.
    pub fn examine_with<T: Send>(
        &self,
        recipe: &Path,
        progress: &dyn Progress,
        examine: impl Fn(Generator, u64, &Case) -> Result<T, ExamineError> + Sync,
    ) -> Result<Vec<T>, WorkError> {
        let draws: Vec<_> = self.draws().collect();
        let results = in_parallel(Phase::Searching, &draws, progress, |&(generator, seed)| {
            let case = generator.case(seed).at(recipe)?;
            examine(generator, seed, &case)
                .map_err(|cause| GenerateError::NotExamined {
                    family: generator.name(),
                    seed,
                    cause,
                })
                .at(recipe)
        })?;
        Ok(results.into_iter().collect::<Result<_, FileError>>()?)
    }
}

/// Measures how hard a case is for a person to follow, as N plus the number of lines.
pub fn case_size(case: &Case) -> usize {
    case.size() as usize + case.lines()
}

/// Returns whether a case comes near the limits. Its board must have at least half of the maximum
/// size. It must also either have a long input, or give a lot of work to a solver that scans a list
/// every second.
///
/// An input is long if its apples and turns together are at least half of the limit on apples or on
/// turns, whichever is larger.
fn is_large(case: &Case, coverage: &Coverage, limits: Limits) -> bool {
    let max_list_length = limits.max_apples().max(limits.turns()) as usize;
    let has_long_input = 2 * (case.apples().len() + case.turns().len()) >= max_list_length;
    let is_heavy = coverage.met.iter().any(
        |goal_id| matches!(goal_id.goal(), Goal::Work(method) if method != SlowMethod::WholeBoard),
    );
    2 * case.size() >= limits.size() && (has_long_input || is_heavy)
}

/// How many cases to choose from all pools together.
#[derive(Clone, Copy)]
pub struct Quota {
    pub total: usize,
    /// How many of the cases should come near the limits.
    pub large: usize,
}

/// The candidates of one group of a recipe.
#[derive(Default)]
pub struct Pool {
    candidates: Vec<Candidate>,
    /// How many of the candidates the group asks for. When cases are chosen from all pools
    /// together, this is the pool's percentage of the suite instead.
    count: u32,
    /// How many of the candidates meet each goal.
    tally: Tally,
}

impl Pool {
    /// Creates an empty pool for a group that asks for `count` cases.
    pub fn new(count: u32) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn add(&mut self, candidates: Vec<Candidate>) {
        for candidate in &candidates {
            self.tally.add(&candidate.coverage);
        }
        self.candidates.extend(candidates);
    }

    /// Returns how many candidates are known to meet the goal.
    pub fn candidates_meeting(&self, goal_id: GoalId) -> usize {
        self.tally.of_goal(goal_id).cases
    }
}

/// Returns the goals for which further candidates should be examined.
///
/// Simulating the mistakes is most of the cost, so a mistake is left out once enough candidates in
/// `pools` catch it.
pub fn goals_to_examine(pools: &[Pool]) -> Vec<GoalId> {
    let has_enough_catches = |goal_id| {
        let catches: usize = pools
            .iter()
            .map(|pool| {
                pool.candidates_meeting(goal_id).min(CATCHES_PER_CHOSEN_CASE * pool.count as usize)
            })
            .sum();
        catches >= ENOUGH_CATCHES
    };
    GoalId::all().filter(|&goal_id| !(is_mistake(goal_id) && has_enough_catches(goal_id))).collect()
}

/// Returns whether the goal is to catch a mistake, rather than any other kind of goal.
pub fn is_mistake(goal_id: GoalId) -> bool {
    matches!(goal_id.goal(), Goal::Mistake(..))
}

/// The cases chosen so far, and what they cover together.
#[derive(Default)]
pub struct SetCover<'a> {
    pub chosen: Vec<&'a Candidate>,
    fingerprints: HashSet<[u8; 32]>,
    tally: Tally,
    details: Details,
}

impl<'a> SetCover<'a> {
    /// Chooses `count` cases from each pool, one pool after the other.
    pub fn pool_by_pool(pools: &'a [Pool]) -> Self {
        let mut cover = Self::default();
        for (index, pool) in pools.iter().enumerate() {
            cover.choose_from(pool, &pools[index + 1..]);
        }
        cover
    }

    /// Repeatedly takes the candidate with the best score, until `pool.count` cases have been
    /// taken. A duplicate of a chosen case is taken only if nothing else is left.
    fn choose_from(&mut self, pool: &'a Pool, later_pools: &[Pool]) {
        let mut remaining: Vec<_> = pool.candidates.iter().collect();
        for _ in 0..pool.count {
            let weights: Vec<u64> = GoalId::all()
                .map(|goal_id| self.weight_in_pool(goal_id, pool, later_pools))
                .collect();
            let best = remaining.iter().enumerate().max_by_key(|(_, candidate)| {
                (self.is_new(candidate), self.score(&candidate.coverage, &weights))
            });
            let Some((index, _)) = best else {
                return;
            };
            self.take(remaining.swap_remove(index));
        }
    }

    /// Chooses up to `quota.total` cases from all pools together.
    ///
    /// It first takes the candidates of `required`, but leaves `quota.large` places free. Then it
    /// takes the best large cases from `pools` until it has `quota.large` of them, and then the
    /// best cases of any size. It takes no duplicates from `pools`.
    ///
    /// Here the `count` of a pool means the percentage of the suite that should come from the pool.
    /// That share is only a preference.
    pub fn across_pools(required: &'a Pool, pools: &'a [Pool], quota: Quota) -> Self {
        let count = quota.total;
        let mut cover = Self::default();
        for candidate in required.candidates.iter().take(count - quota.large) {
            cover.take(candidate);
        }

        let mut taken_from_pool = vec![0; pools.len()];
        let mut remaining = Vec::new();
        for (pool_index, pool) in pools.iter().enumerate() {
            remaining.extend(pool.candidates.iter().map(|candidate| (pool_index, candidate)));
        }

        while cover.chosen.len() < count {
            remaining.retain(|(_, candidate)| cover.is_new(candidate));
            let weights: Vec<_> =
                GoalId::all().map(|goal_id| cover.weight_across_pools(goal_id)).collect();
            let large_count = cover.chosen.iter().filter(|candidate| candidate.is_large).count();
            let needs_large = large_count < quota.large;

            let best = remaining.par_iter().max_by_key(|&&(pool_index, candidate)| {
                let share = (pools[pool_index].count as usize * count).div_ceil(100);
                let variety_bonus = match taken_from_pool[pool_index] {
                    0 if share > 0 => weight::FIRST_OF_POOL,
                    taken if taken < share => weight::POOL_BELOW_SHARE,
                    _ => 0,
                };
                let meets_new_goal =
                    candidate.coverage.met.iter().any(|&goal_id| cover.cases_meeting(goal_id) == 0);
                let score = cover.score(&candidate.coverage, &weights) + variety_bonus;

                // Tuples are compared field by field, so these are the criteria in order of
                // priority. The last two only break ties, so that the choice is reproducible.
                (
                    needs_large && candidate.is_large,
                    meets_new_goal,
                    score,
                    Reverse(candidate.case_size),
                    candidate.fingerprint,
                    pool_index,
                )
            });
            let Some(&(pool_index, candidate)) = best else {
                break;
            };

            taken_from_pool[pool_index] += 1;
            cover.take(candidate);
        }
        cover
    }

    /// Returns the goals under `limits` that no chosen case meets.
    pub fn unmet_goals(&self, limits: Limits) -> impl Iterator<Item = GoalId> {
        self.tally.missing(limits)
    }

    /// Returns the goals that are met by fewer chosen cases than `cases_wanted` requires.
    pub fn goals_short_of_cases(&self, limits: Limits) -> impl Iterator<Item = GoalId> {
        GoalId::under(limits).filter(|&goal_id| self.cases_meeting(goal_id) < cases_wanted(goal_id))
    }

    /// Returns whether `candidate` differs from every chosen case.
    fn is_new(&self, candidate: &Candidate) -> bool {
        !self.fingerprints.contains(&candidate.fingerprint)
    }

    fn cases_meeting(&self, goal_id: GoalId) -> usize {
        self.tally.of_goal(goal_id).cases
    }

    /// Adds `candidate` to the chosen cases.
    fn take(&mut self, candidate: &'a Candidate) {
        self.tally.add(&candidate.coverage);
        self.details.add(&candidate.coverage.details);
        self.fingerprints.insert(candidate.fingerprint);
        self.chosen.push(candidate);
    }

    /// Returns the weight of a goal while cases are chosen from `pool`.
    ///
    /// A goal that still needs cases gets two bonuses. The first is large if few candidates in
    /// later pools meet the goal, so that this pool may be the last chance. The second is large if
    /// the goal is rare in this pool too.
    fn weight_in_pool(&self, goal_id: GoalId, pool: &Pool, later_pools: &[Pool]) -> u64 {
        let cases = self.cases_meeting(goal_id);
        if cases >= cases_wanted(goal_id) {
            return weight::SATISFIED_GOAL / (cases as u64).pow(2);
        }

        let later_candidates: usize =
            later_pools.iter().map(|later| later.candidates_meeting(goal_id)).sum();
        let all_candidates = later_candidates + pool.candidates_meeting(goal_id);
        let rarity_bonus = |count: usize| weight::RARITY_BONUS / (1 + count as u64);
        weight::UNSATISFIED_GOAL + rarity_bonus(later_candidates) + rarity_bonus(all_candidates)
    }

    /// Returns the weight of a goal while cases are chosen from all pools together.
    fn weight_across_pools(&self, goal_id: GoalId) -> u64 {
        match (goal_id.goal(), self.cases_meeting(goal_id)) {
            (Goal::Work(_), 0) => weight::UNREACHED_WORK,
            (Goal::Mistake(..), 0) => weight::UNCAUGHT_MISTAKE,
            (Goal::Bound(_), 0) => weight::UNREACHED_BOUND,
            (Goal::Mistake(..), 1..CATCHES_WANTED) => 2 * weight::UNSATISFIED_GOAL,
            (_, 0) => weight::UNSATISFIED_GOAL,
            (_, cases) => weight::SATISFIED_GOAL / (cases as u64).pow(2),
        }
    }

    /// Returns how much a candidate with this `coverage` would add. `weights` is indexed by goal.
    fn score(&self, coverage: &Coverage, weights: &[u64]) -> u64 {
        let goal_score: u64 = coverage.met.iter().map(|goal_id| weights[goal_id.index()]).sum();
        let new_details = u64::from(coverage.details.count_new(&self.details));
        let deciding_percent = (coverage.apples.percent() + coverage.turns.percent()) as u64;
        goal_score + weight::NEW_DETAIL * new_details + weight::DECIDING_PERCENT * deciding_percent
    }
}

/// Returns how many cases of a suite should meet the goal.
fn cases_wanted(goal_id: GoalId) -> usize {
    match goal_id.goal() {
        Goal::Mistake(..) => CATCHES_WANTED,
        Goal::Situation(_) | Goal::Bound(_) | Goal::Work(_) => 1,
    }
}
