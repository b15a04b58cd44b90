//! Chooses the best suite of any size under any limits.
//!
//! A *recipe* describes a suite as groups of cases, and each group draws from *families*, which are
//! generators of one kind of case. The built-in `contest` recipe is written for 100 cases under the
//! default limits. When a user asks for another count or other limits, its groups only supply
//! *pools* of candidate cases, and the suite is chosen from all pools together.
//!
//! The best cases are those that together meet the most coverage *goals*, such as catching a known
//! mistake or using the largest board.

use std::collections::BTreeSet;
use std::path::Path;

use super::Generator;
use super::group::Group;
use super::remedy::Gaps;
use super::select::{Candidate, Pool, Quota, SeedRange, SetCover, is_mistake};
use crate::progress::{Progress, WorkError};
use crate::snake::coverage::{Goal, GoalId, situations_and_bounds};
use crate::snake::game::{Limits, samples};
use crate::text::messages;

/// The most cases that can be chosen this way. The time grows with the square of the count, because
/// each choice compares all candidates and a larger count needs more candidates.
pub const MAX_COUNT: u32 = 2000;

/// At least this many candidates are generated for each case that is wanted.
const CANDIDATES_PER_CASE: u32 = 3;

messages! {
    /// Something that a suite lacks, compared with the `contest` suite under the default limits.
    pub enum Shortfall {
        /// Some official samples are not valid under the limits.
        Samples { samples: usize, limits: Limits },
        /// Some families cannot generate cases within the limits.
        Families { families: Vec<&'static str>, limits: Limits },
        /// Fewer different cases were found than were requested.
        FewerCases { cases: usize, limits: Limits },
        /// The suite has too few cases to meet all the goals that the candidates meet. `mistakes`
        /// counts those that can still pass, and `others` counts the other missed goals.
        Goals { cases: usize, mistakes: usize, others: usize },
    }
}

/// A request for the best `count` cases under `limits`.
pub struct BestCases<'a> {
    /// The groups of the `contest` recipe, not yet adapted to `limits`.
    pub contest_groups: &'a [Group],
    pub limits: Limits,
    pub count: u32,
    /// Whether the suite starts with the official samples.
    pub has_samples: bool,
    /// The recipe file, for error messages.
    pub recipe: &'a Path,
    pub progress: &'a dyn Progress,
}

/// The cases that were chosen, and what the user should be told about them.
pub struct ChosenCases {
    /// The generator and the seed of each case: first the samples, then the rest from small to
    /// large.
    pub draws: Vec<(Generator, u64)>,
    pub shortfalls: Vec<Shortfall>,
}

impl BestCases<'_> {
    /// Generates the candidates for `seed`, and chooses among them.
    pub fn choose(&self, seed: u64) -> Result<ChosenCases, WorkError> {
        let sample_pool = self.sample_pool()?;
        let groups: Vec<_> =
            self.contest_groups.iter().map(|group| group.within(self.limits)).collect();
        let mut pools = self.group_pools(&groups, seed)?;
        pools.push(self.pool_for_missing_goals(&pools)?);

        let quota = self.quota();
        let mut cover = SetCover::across_pools(&sample_pool, &pools, quota);

        // To save time, the large candidates were not checked for the mistakes that they catch. If
        // some mistake seems uncaught, check the chosen large cases now. Then choose again, keeping
        // those large cases and the samples.
        let mut required = Pool::new(self.count);
        if quota.large > 0 && self.unmet_goals(&cover, &pools).into_iter().any(is_mistake) {
            let large_cases = cover
                .chosen
                .iter()
                .filter(|case| case.is_large && !case.generator.is_samples())
                .take(quota.large);
            let samples = cover.chosen.iter().filter(|case| case.generator.is_samples());
            for case in samples.chain(large_cases) {
                required.add(self.examine_one(case.generator, case.seed)?);
            }
            cover = SetCover::across_pools(&required, &pools, Quota { large: 0, ..quota });
        }
        let shortfalls = self.shortfalls(&groups, &pools, &cover);

        // The sort is stable, so the samples keep their order at the front.
        let mut chosen = cover.chosen;
        chosen.sort_by_key(
            |candidate| if candidate.generator.is_samples() { 0 } else { candidate.case_size },
        );
        let draws = chosen.iter().map(|candidate| (candidate.generator, candidate.seed)).collect();
        Ok(ChosenCases { draws, shortfalls })
    }

    /// Returns how many cases to choose, and how many of them should be *large*, which means near
    /// the limits.
    ///
    /// If the limits exceed the default, half of the cases should be large. Even the smallest suite
    /// needs two large cases, since no single game is the worst case for every slow algorithm.
    fn quota(&self) -> Quota {
        let total = self.count as usize;
        let large =
            if self.limits.exceeds_default() { total.div_ceil(2).max(2).min(total) } else { 0 };
        Quota { total, large }
    }

    /// Returns a pool of the official samples that are valid under the limits. It is empty if the
    /// suite is to have no samples.
    fn sample_pool(&self) -> Result<Pool, WorkError> {
        let mut pool = Pool::new(self.count);
        if self.has_samples
            && let Ok(generator) = Generator::samples(self.limits)
        {
            for (number, sample) in (1..).zip(samples()) {
                if sample.is_within(self.limits) {
                    pool.add(self.examine_one(generator, number)?);
                }
            }
        }
        Ok(pool)
    }

    /// Returns a pool of candidates for each of `groups`. Limits that are tighter or larger than
    /// the default get further pools, with cases that are designed for such limits.
    fn group_pools(&self, groups: &[Group], seed: u64) -> Result<Vec<Pool>, WorkError> {
        let mut groups = groups.to_vec();
        groups.extend(Group::for_tight_limits(self.limits));
        let first_large_group = groups.len();
        groups.extend(Group::for_large_limits(self.limits));
        if self.limits.exceeds_default() {
            groups.push(Group::of_heavy_games(self.limits, self.quota().large as u32));
        }

        let candidates_per_round: u32 = groups.iter().filter_map(|group| group.candidates).sum();
        let rounds = (CANDIDATES_PER_CASE * self.count).div_ceil(candidates_per_round);

        let mut pools = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            // Large cases are not checked for the mistakes that they catch, because simulating
            // every mistake on them would take minutes.
            let goals = if index < first_large_group {
                GoalId::all().collect()
            } else {
                situations_and_bounds(self.limits)
            };

            let mut pool = Pool::new(group.count);
            for round in 0..rounds {
                pool.add(self.examine(group.seed_range(index, seed, round.into()), &goals)?);
            }
            pools.push(pool);
        }
        Ok(pools)
    }

    /// Searches for extra cases to cover the goals that no candidate in `pools` meets.
    fn pool_for_missing_goals(&self, pools: &[Pool]) -> Result<Pool, WorkError> {
        let missing =
            GoalId::under(self.limits).filter(|&goal_id| !is_met_by_any_candidate(goal_id, pools));
        let gaps = Gaps::of(missing, self.contest_groups, self.limits, self.progress)?;

        let mut pool = Pool::new(0);
        for remedy in gaps.remedies {
            pool.add(self.examine_one(remedy.generator, remedy.seed)?);
        }
        Ok(pool)
    }

    /// Lists what the chosen cases lack. `groups` are the contest groups under the requested
    /// limits.
    fn shortfalls(&self, groups: &[Group], pools: &[Pool], cover: &SetCover) -> Vec<Shortfall> {
        let limits = self.limits;
        let cases = cover.chosen.len();
        let mut shortfalls = Vec::new();

        let invalid_samples = samples().iter().filter(|sample| !sample.is_within(limits)).count();
        if self.has_samples && invalid_samples > 0 {
            shortfalls.push(Shortfall::Samples { samples: invalid_samples, limits });
        }

        let families: Vec<_> =
            family_names(self.contest_groups).difference(&family_names(groups)).copied().collect();
        if !families.is_empty() {
            shortfalls.push(Shortfall::Families { families, limits });
        }

        if cases < self.count as usize {
            shortfalls.push(Shortfall::FewerCases { cases, limits });
        }

        // Each variant of a mistake is a goal of its own, but the mistake counts only once.
        let mut mistakes = BTreeSet::new();
        let mut others = 0;
        for goal_id in self.unmet_goals(cover, pools) {
            if let Goal::Mistake(mistake, _) = goal_id.goal() {
                mistakes.insert(&mistake.name);
            } else {
                others += 1;
            }
        }
        if !mistakes.is_empty() || others > 0 {
            shortfalls.push(Shortfall::Goals { cases, mistakes: mistakes.len(), others });
        }
        shortfalls
    }

    /// Returns the goals that no chosen case meets, although some candidate does.
    fn unmet_goals(&self, cover: &SetCover, pools: &[Pool]) -> Vec<GoalId> {
        let unmet = cover.unmet_goals(self.limits);
        unmet.filter(|&goal_id| is_met_by_any_candidate(goal_id, pools)).collect()
    }

    /// Generates the cases of `seeds`, and finds out which of `goals` each meets.
    fn examine(&self, seeds: SeedRange, goals: &[GoalId]) -> Result<Vec<Candidate>, WorkError> {
        seeds.examine(goals, self.limits, self.recipe, self.progress)
    }

    /// Examines a single case for all goals.
    fn examine_one(&self, generator: Generator, seed: u64) -> Result<Vec<Candidate>, WorkError> {
        let goals: Vec<_> = GoalId::all().collect();
        self.examine(SeedRange { generators: &[generator], seeds: seed..seed + 1 }, &goals)
    }
}

/// Returns whether some candidate in `pools` meets the goal.
fn is_met_by_any_candidate(goal_id: GoalId, pools: &[Pool]) -> bool {
    pools.iter().any(|pool| pool.candidates_meeting(goal_id) > 0)
}

fn family_names(groups: &[Group]) -> BTreeSet<&'static str> {
    groups.iter().flat_map(|group| &group.generators).map(Generator::name).collect()
}
