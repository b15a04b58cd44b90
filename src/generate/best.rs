//! Choosing any number of cases under any limits, from the candidates of `contest`.

use std::collections::BTreeSet;
use std::path::Path;

use super::Generator;
use super::group::Group;
use super::remedy::Gaps;
use super::select::{Pool, SeedRange, SetCover};
use crate::coverage::{Goal, GoalId, situations_and_bounds};
use crate::game::{Limits, samples};
use crate::progress::{Progress, WorkError};
use crate::text::messages;

/// Each choice compares all candidates, and a larger count needs more of them.
pub const MAX_COUNT: u32 = 2000;
const CANDIDATES_PER_CASE: u32 = 3;

messages! {
    /// How a suite differs from what `contest` gives under the limits of BOJ.
    pub enum Shortfall {
        Samples { samples: usize, limits: Limits },
        Families { families: Vec<&'static str>, limits: Limits },
        FewerCases { cases: usize, limits: Limits },
        Goals { cases: usize, mistakes: usize, others: usize },
    }
}

pub struct Best<'a> {
    /// Those of `contest`, under its own limits.
    pub groups: &'a [Group],
    pub limits: Limits,
    pub count: u32,
    pub has_samples: bool,
}

pub struct Chosen {
    /// The samples, then from small to large.
    pub draws: Vec<(Generator, u64)>,
    pub shortfalls: Vec<Shortfall>,
}

impl Best<'_> {
    /// Errors name `recipe`.
    pub fn choose(
        &self,
        seed: u64,
        recipe: &Path,
        progress: &dyn Progress,
    ) -> Result<Chosen, WorkError> {
        let (limits, all_goals) = (self.limits, &GoalId::all().collect::<Vec<_>>());
        let examine =
            |source: SeedRange, goals: &[GoalId]| source.examine(goals, limits, recipe, progress);
        let examine_one = |generator, seed| {
            let (generators, seeds) = (&[generator], seed..seed + 1);
            examine(SeedRange { generators, seeds }, all_goals)
        };
        let numbers = (1..).zip(samples()).filter(|(_, it)| it.is_within(limits));
        let fitting: Vec<u64> = numbers.map(|(number, _)| number).collect();
        let mut sample_pool = Pool::new(self.count);
        for generator in Generator::samples(limits).iter().filter(|_| self.has_samples) {
            for &number in &fitting {
                sample_pool.add(examine_one(*generator, number)?);
            }
        }

        let mut groups: Vec<_> = self.groups.iter().map(|it| it.within(limits)).collect();
        let left_out = &family_names(self.groups) - &family_names(&groups);
        groups.extend(Group::flexible(limits));
        let usual = groups.len();
        groups.extend(Group::at_the_limits(limits));
        // Simulating each mistake on a very long game would take minutes.
        let others = situations_and_bounds();
        let in_one_round: u32 = groups.iter().filter_map(|it| it.candidates).sum();
        let mut pools = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let mut pool = Pool::new(group.count);
            let goals = if index < usual { all_goals } else { &others };
            for round in 0..(CANDIDATES_PER_CASE * self.count).div_ceil(in_one_round) {
                pool.add(examine(group.draws(index, seed, round.into()), goals)?);
            }
            pools.push(pool);
        }
        let unsupplied = GoalId::all().filter(|&id| pools.iter().all(|it| it.supply_of(id) == 0));
        let mut remedies = Pool::new(0);
        for remedy in Gaps::of(unsupplied, self.groups, limits, progress)?.remedies {
            remedies.add(examine_one(remedy.generator, remedy.seed)?);
        }
        pools.push(remedies);

        let selection = SetCover::best(&sample_pool, &pools, self.count as usize);
        let mut chosen = selection.chosen.clone();
        chosen.sort_by_key(|it| (!it.generator.is_samples()).then_some(it.case_size));
        let unmet = selection.unmet().filter(|&id| pools.iter().any(|it| it.supply_of(id) > 0));
        let (mistakes, others): (Vec<_>, Vec<_>) =
            unmet.partition(|id| matches!(id.goal(), Goal::Mistake(..)));
        let (cases, mistakes, others) = (chosen.len(), mistakes.len(), others.len());
        let (samples, families) = (samples().len() - fitting.len(), Vec::from_iter(left_out));
        let shortfalls = [
            (self.has_samples && samples > 0).then_some(Shortfall::Samples { samples, limits }),
            (!families.is_empty()).then_some(Shortfall::Families { families, limits }),
            (cases < self.count as usize).then_some(Shortfall::FewerCases { cases, limits }),
            (mistakes + others > 0).then_some(Shortfall::Goals { cases, mistakes, others }),
        ];
        Ok(Chosen {
            draws: chosen.iter().map(|it| (it.generator, it.seed)).collect(),
            shortfalls: shortfalls.into_iter().flatten().collect(),
        })
    }
}

fn family_names(groups: &[Group]) -> BTreeSet<&'static str> {
    let generators = groups.iter().flat_map(|group| &group.generators);
    generators.map(Generator::name).collect()
}
