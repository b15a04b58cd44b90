//! A recipe, which says what cases make up a suite, and expanding it into that list of cases.

use std::iter::once;
use std::path::PathBuf;

use super::best::{Best, Chosen, Shortfall};
use super::group::Group;
use super::rng::Rng;
use super::select::{Pool, SeedRange, SetCover, goals_to_examine};
use super::{CaseSpec, GenerateError, Generator};
use crate::files::FileError;
use crate::game::{Limits, samples};
use crate::progress::{Progress, WorkError};
use crate::subtask::Terms;
use crate::text::{Message, messages};

/// The most rounds of candidates that are drawn for a suite that must pass the audit.
const MAX_ROUNDS: u64 = 8;

messages! {
    enum RecipeRemark {
        InSubtask { name: String, remark: Shortfall },
    }
}

pub struct Recipe {
    pub(super) path: PathBuf,
    /// The cases outside all subtasks.
    pub(super) own: RecipePart,
    pub(super) subtasks: Vec<(Terms, RecipePart)>,
}

/// The cases of one folder.
pub(super) struct RecipePart {
    pub limits: Limits,
    pub has_samples: bool,
    pub groups: Vec<Group>,
    pub choosing: Choosing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choosing {
    ByGroup,
    /// By group, from more and more candidates.
    UntilAuditPasses,
    /// So many cases from all groups together.
    Best(u32),
}

/// The cases that a recipe gives for a seed.
pub struct SuitePlan<'a> {
    pub specs: Box<dyn Iterator<Item = CaseSpec> + 'a>,
    pub count: u64,
    pub remarks: Vec<Message>,
}

impl Recipe {
    pub const DEFAULT: &'static str = "contest";
    pub const DEFAULT_SEED: u64 = 0;
    pub const DEFAULT_COUNT: u32 = 100;
    /// The most cases in one suite.
    pub const MAX_CASES: u32 = 1_000_000;

    pub fn subtasks(&self) -> Vec<Terms> {
        self.subtasks.iter().map(|(it, _)| it.clone()).collect()
    }

    /// In each folder: the samples, the chosen cases from small to large, then the groups that are
    /// taken as drawn. Names are numbered, so that every tool sorts them alike.
    pub fn plan(&self, seed: u64, progress: &dyn Progress) -> Result<SuitePlan<'_>, WorkError> {
        let mut plan =
            SuitePlan { specs: Box::new(std::iter::empty()), count: 0, remarks: Vec::new() };
        let subtasks = (self.subtasks.iter()).map(|(terms, part)| (Some(&terms.name), part));
        for (name, part) in once((None, &self.own)).chain(subtasks) {
            // A subtask keeps its cases when others are added.
            let seed = name.map_or(seed, |name| Rng::new(name, seed).below(u64::MAX));
            let Chosen { draws: chosen, shortfalls } = self.choose(part, seed, progress)?;
            plan.remarks.extend(shortfalls.into_iter().map(|remark| match name.cloned() {
                Some(name) => Message::from(RecipeRemark::InSubtask { name, remark }),
                None => remark.into(),
            }));
            let groups = part.groups.iter().enumerate();
            let plain = groups.filter(|(_, group)| group.candidates.is_none());
            let drawn: u64 = plain.clone().map(|(_, it)| u64::from(it.count)).sum();
            let count = chosen.len() as u64 + drawn;
            let plain = plain.flat_map(move |(index, it)| it.draws(index, seed, 0).draws());
            let folder = name.map(|name| format!("{name}/")).unwrap_or_default();
            let width = count.to_string().len().max(3);
            let numbered = (1u64..).zip(chosen.into_iter().chain(plain));
            let specs = numbered.map(move |(number, (generator, seed))| CaseSpec {
                name: format!("{folder}{number:0width$}-{}", generator.name()),
                generator,
                seed,
            });
            (plan.specs, plan.count) = (Box::new(plan.specs.chain(specs)), plan.count + count);
        }
        Ok(plan)
    }

    fn choose(
        &self,
        part: &RecipePart,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Chosen, WorkError> {
        let Choosing::Best(count) = part.choosing else {
            let (draws, shortfalls) = (self.choose_by_group(part, seed, progress)?, Vec::new());
            return Ok(Chosen { draws, shortfalls });
        };
        let best = Best {
            groups: &part.groups,
            limits: part.limits,
            count,
            has_samples: part.has_samples,
        };
        best.choose(seed, &self.path, progress)
    }

    fn choose_by_group(
        &self,
        part: &RecipePart,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<(Generator, u64)>, WorkError> {
        let generator = Generator::samples(part.limits).ok();
        let samples = SeedRange {
            generators: generator.as_slice().get(..part.has_samples.into()).unwrap_or_default(),
            seeds: 1..1 + samples().len() as u64,
        };
        let mut draws: Vec<_> = samples.draws().collect();
        let groups = part.groups.iter().enumerate();
        let groups: Vec<_> = groups.filter(|(_, it)| it.candidates.is_some()).collect();
        if groups.is_empty() {
            return Ok(draws);
        }
        // The samples form a pool that is taken whole, so that later pools need not repeat their
        // goals.
        let counts = once(draws.len() as u32).chain(groups.iter().map(|(_, it)| it.count));
        let mut pools: Vec<Pool> = counts.map(Pool::new).collect();
        let examine = |source: SeedRange, pools: &[Pool]| {
            source.examine(&goals_to_examine(pools), part.limits, &self.path, progress)
        };
        let examined = examine(samples, &pools)?;
        pools[0].add(examined);
        let mut round = 0;
        loop {
            for (pool, (index, group)) in (1..).zip(&groups) {
                let examined = examine(group.draws(*index, seed, round), &pools)?;
                pools[pool].add(examined);
            }
            let selection = SetCover::from(&pools);
            let must_pass = part.choosing == Choosing::UntilAuditPasses;
            let Some(unmet) = selection.shortfall().find(|_| must_pass) else {
                let mut chosen = selection.chosen[draws.len()..].to_vec();
                chosen.sort_by_key(|candidate| candidate.case_size);
                draws.extend(chosen.iter().map(|it| (it.generator, it.seed)));
                return Ok(draws);
            };
            round += 1;
            if round == MAX_ROUNDS {
                let (group, goal) = (unmet.goal().group(), unmet.goal().name(part.limits));
                let cause = GenerateError::FailsAudit { group, goal };
                return Err(FileError::new(&self.path, cause).into());
            }
        }
    }
}
