//! A recipe describes which cases make up a suite. This module expands a recipe and a seed into the
//! list of those cases.
//!
//! A recipe consists of *groups*. A group takes its cases from *families*, which are baem's
//! built-in generators, or from the problem setter's own files or generator programs. A group of
//! families may generate more *candidates* than it needs. The cases are then chosen by the coverage
//! *goals* that they meet, such as catching a known mistake. A suite *passes the audit* if it meets
//! every goal.

use std::path::{Path, PathBuf};

use super::best_cases::{BestCases, ChosenCases, Shortfall};
use super::group::Group;
use super::own_cases::{OwnCase, OwnGroup, PlannedCase};
use super::rng::Rng;
use super::select::{Pool, SeedRange, SetCover, goals_to_examine};
use super::{CaseSpec, GenerateError, Generator};
use crate::files::FileError;
use crate::progress::{Progress, WorkError};
use crate::snake::game::{Limits, samples};
use crate::subtask::SubtaskDefinition;
use crate::text::{Message, messages};

/// The maximum number of rounds of candidates. A suite that must pass the audit gets another round
/// whenever the chosen cases do not pass it.
const MAX_ROUNDS: u64 = 8;

messages! {
    enum RecipeRemark {
        /// A note on what the cases of one subtask lack.
        InSubtask { name: String, remark: Shortfall },
    }
}

/// A validated description of a suite.
pub struct Recipe {
    /// The path of the recipe's file, or the name of a built-in recipe. Error messages show it.
    pub(super) path: PathBuf,
    /// The cases that belong to no subtask.
    pub(super) top_level: RecipePart,
    /// The name, the points and the limits of each subtask, with its cases.
    pub(super) subtasks: Vec<(SubtaskDefinition, RecipePart)>,
}

/// The part of a recipe that fills one folder: either the top level of the suite, or one subtask.
pub(super) struct RecipePart {
    pub limits: Limits,
    /// Whether the part starts with the official samples.
    pub has_samples: bool,
    pub groups: Vec<Group>,
    /// The setter's own files and generators. Their cases come last.
    pub own_groups: Vec<OwnGroup>,
    pub strategy: SelectionStrategy,
}

/// How the cases of a [`RecipePart`] are chosen from its candidates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SelectionStrategy {
    /// From each group, the number of cases that the group asks for is chosen.
    ByGroup,
    /// As with `ByGroup`, but more candidates are generated until the choice passes the audit.
    UntilAuditPasses,
    /// This many cases are chosen from all groups together.
    Best(u32),
}

/// The list of cases that a recipe gives for one seed.
pub struct SuitePlan<'a> {
    /// The cases in order. The list is lazy, because a suite can have a million of them.
    pub specs: Box<dyn Iterator<Item = PlannedCase> + 'a>,
    /// The number of cases in `specs`.
    pub count: u64,
    /// Notes for the user on what the suite lacks.
    pub remarks: Vec<Message>,
}

impl Recipe {
    /// The name of the built-in recipe that is used if none is given.
    pub const DEFAULT: &'static str = "contest";
    pub const DEFAULT_SEED: u64 = 0;
    pub const DEFAULT_COUNT: u32 = 100;
    /// The most cases in one suite.
    pub const MAX_CASES: u32 = 1_000_000;

    /// Returns the name, the points and the limits of each subtask.
    pub fn subtasks(&self) -> Vec<SubtaskDefinition> {
        self.subtasks.iter().map(|(subtask, _)| subtask.clone()).collect()
    }

    /// Whether any case comes from the setter's own files or generators.
    pub fn has_own_cases(&self) -> bool {
        self.own_groups().next().is_some()
    }

    /// Returns the path of the generator's source file for each group that has a command.
    pub fn generator_paths(&self) -> impl Iterator<Item = &Path> {
        self.own_groups().filter_map(|group| match group {
            OwnGroup::Command { program, .. } => Some(program.as_path()),
            OwnGroup::Files(_) => None,
        })
    }

    /// Returns the path of each case that was made by hand.
    pub fn case_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.own_groups().flat_map(|group| match group {
            OwnGroup::Command { .. } => &[][..],
            OwnGroup::Files(files) => files,
        })
    }

    fn own_groups(&self) -> impl Iterator<Item = &OwnGroup> {
        let subtask_parts = self.subtasks.iter().map(|(_, part)| part);
        subtask_parts.chain([&self.top_level]).flat_map(|part| &part.own_groups)
    }

    /// Lists the cases that this recipe gives for `seed`: those of the top level, then those of
    /// each subtask.
    pub fn plan(&self, seed: u64, progress: &dyn Progress) -> Result<SuitePlan<'_>, WorkError> {
        let mut plan = self.plan_part(&self.top_level, None, seed, progress)?;

        for (subtask, part) in &self.subtasks {
            // The seed depends on the subtask's name and not on its position, so that a subtask
            // keeps its cases when others are added.
            let subtask_seed = Rng::new(&subtask.name, seed).below(u64::MAX);
            let subtask_plan = self.plan_part(part, Some(&subtask.name), subtask_seed, progress)?;

            plan.specs = Box::new(plan.specs.chain(subtask_plan.specs));
            plan.count += subtask_plan.count;
            plan.remarks.extend(subtask_plan.remarks);
        }
        Ok(plan)
    }

    /// Lists the cases of one folder. The samples come first, then the chosen cases from small to
    /// large, then the cases of the groups without candidates, and last the setter's own cases.
    fn plan_part<'a>(
        &self,
        part: &'a RecipePart,
        subtask: Option<&str>,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<SuitePlan<'a>, WorkError> {
        let chosen = self.choose(part, seed, progress)?;
        let remarks = chosen
            .shortfalls
            .into_iter()
            .map(|remark| match subtask {
                Some(name) => {
                    Message::from(RecipeRemark::InSubtask { name: name.to_owned(), remark })
                }
                None => Message::from(remark),
            })
            .collect();

        // Groups without candidates contribute their first cases directly, with no selection.
        let direct_groups =
            part.groups.iter().enumerate().filter(|(_, group)| group.candidates.is_none());
        let direct_count: u64 =
            direct_groups.clone().map(|(_, group)| u64::from(group.count)).sum();
        let direct_draws =
            direct_groups.flat_map(move |(index, group)| group.seed_range(index, seed, 0).draws());
        let family_count = chosen.draws.len() as u64 + direct_count;
        let own_groups = part.own_groups.iter().enumerate();
        let own_sources: Vec<_> =
            own_groups.flat_map(|(index, group)| group.sources(index, seed)).collect();
        let count = family_count + own_sources.len() as u64;

        // The names start with zero-padded numbers, so that every tool sorts them in the same way.
        let folder = subtask.map(|name| format!("{name}/")).unwrap_or_default();
        let width = count.to_string().len().max(3);
        let name = move |number: u64, label: &str| format!("{folder}{number:0width$}-{label}");

        let own_cases: Vec<_> = (family_count + 1..)
            .zip(own_sources)
            .map(|(number, source)| {
                let name = name(number, &source.label());
                PlannedCase::Own(OwnCase { name, source, limits: part.limits })
            })
            .collect();
        let draws = chosen.draws.into_iter().chain(direct_draws);
        let family_cases = (1..).zip(draws).map(move |(number, (generator, seed))| {
            let name = name(number, generator.name());
            PlannedCase::OfFamily(CaseSpec { name, generator, seed })
        });

        Ok(SuitePlan { specs: Box::new(family_cases.chain(own_cases)), count, remarks })
    }

    /// Returns the samples of `part` and the cases that are chosen from its candidates.
    fn choose(
        &self,
        part: &RecipePart,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<ChosenCases, WorkError> {
        match part.strategy {
            SelectionStrategy::Best(count) => {
                let request = BestCases {
                    contest_groups: &part.groups,
                    limits: part.limits,
                    count,
                    has_samples: part.has_samples,
                    recipe: &self.path,
                    progress,
                };
                request.choose(seed)
            }
            SelectionStrategy::ByGroup | SelectionStrategy::UntilAuditPasses => {
                let draws = self.choose_by_group(part, seed, progress)?;
                Ok(ChosenCases { draws, shortfalls: Vec::new() })
            }
        }
    }

    /// Returns the generator and the seed of each sample, followed by those of the best cases of
    /// each group that has candidates.
    fn choose_by_group(
        &self,
        part: &RecipePart,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<(Generator, u64)>, WorkError> {
        let sample_generator =
            if part.has_samples { Generator::samples(part.limits).ok() } else { None };
        let sample_seeds = SeedRange {
            generators: sample_generator.as_slice(),
            seeds: 1..1 + samples().len() as u64,
        };
        let mut draws: Vec<_> = sample_seeds.draws().collect();
        let sample_count = draws.len();

        let groups: Vec<_> = part
            .groups
            .iter()
            .enumerate()
            .filter(|(_, group)| group.candidates.is_some())
            .collect();
        if groups.is_empty() {
            return Ok(draws);
        }

        // A pool is a list of candidates with the number to choose from it. The samples form the
        // first pool, and all of them are chosen. The cases from later pools then need not repeat
        // the goals that the samples meet.
        let mut pools = vec![Pool::new(sample_count as u32)];
        pools.extend(groups.iter().map(|(_, group)| Pool::new(group.count)));
        let examine = |seeds: SeedRange, pools: &[Pool]| {
            seeds.examine(&goals_to_examine(pools), part.limits, &self.path, progress)
        };
        let sample_candidates = examine(sample_seeds, &pools)?;
        pools[0].add(sample_candidates);

        let mut round = 0;
        let mut chosen = loop {
            for (pool_index, &(group_index, group)) in (1..).zip(&groups) {
                let candidates = examine(group.seed_range(group_index, seed, round), &pools)?;
                pools[pool_index].add(candidates);
            }
            round += 1;

            let cover = SetCover::pool_by_pool(&pools);
            if part.strategy != SelectionStrategy::UntilAuditPasses {
                break cover.chosen;
            }
            let Some(goal_id) = cover.goals_short_of_cases(part.limits).next() else {
                break cover.chosen;
            };
            if round == MAX_ROUNDS {
                let goal = goal_id.goal();
                let cause =
                    GenerateError::FailsAudit { group: goal.group(), goal: goal.name(part.limits) };
                return Err(FileError::new(&self.path, cause).into());
            }
        };

        let from_groups = &mut chosen[sample_count..];
        from_groups.sort_by_key(|candidate| candidate.case_size);
        draws.extend(from_groups.iter().map(|candidate| (candidate.generator, candidate.seed)));
        Ok(draws)
    }
}
