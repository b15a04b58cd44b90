//! A recipe, which says what cases make up a suite, and expanding it into that list of cases.

use std::iter::once;
use std::path::PathBuf;

use super::rng::Rng;
use super::select::{Pool, SeedRange, SetCover, goals_to_examine};
use super::{CaseSpec, GenerateError, Generator};
use crate::files::FileError;
use crate::game::{Limits, samples};
use crate::progress::{Progress, WorkError};

/// Case seeds stay short enough to type, and for a spreadsheet to keep every digit.
const FIRST_SEED_BOUND: u64 = 1_000_000_000;
/// The most rounds of candidates that are drawn for a suite that must pass the audit.
const MAX_ROUNDS: u64 = 8;

pub struct Recipe {
    pub(super) path: PathBuf,
    pub(super) limits: Limits,
    /// The official samples, if they come first.
    pub(super) samples: Option<Generator>,
    pub(super) groups: Vec<Group>,
    pub(super) must_pass_audit: bool,
}

pub(super) struct Group {
    /// Never empty. They are used in rotation.
    pub generators: Vec<Generator>,
    pub count: u32,
    /// How many cases to choose from, if they are chosen.
    pub candidates: Option<u32>,
}

impl Recipe {
    pub const DEFAULT: &str = "contest";
    pub const DEFAULT_SEED: u64 = 0;
    /// The most cases in one suite.
    pub const MAX_CASES: u32 = 1_000_000;

    pub fn case_count(&self) -> u64 {
        let drawn: u64 = self.groups.iter().map(|group| u64::from(group.count)).sum();
        drawn + self.sample_source().draws().count() as u64
    }

    /// The samples, the chosen cases from small to large, then the groups that are taken as drawn.
    /// Names are numbered, so that every tool sorts them alike.
    pub fn specs(
        &self,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = CaseSpec>, WorkError> {
        let chosen = self.choose(seed, progress)?;
        let plain = self
            .seeded_groups(seed)
            .filter(|(group, _)| group.candidates.is_none());
        let plain = plain.flat_map(|(group, first)| group.source(first, group.count).draws());
        let width = self.case_count().to_string().len().max(3);
        let draws = self.sample_source().draws().chain(chosen).chain(plain);
        Ok((1u64..)
            .zip(draws)
            .map(move |(number, (generator, seed))| CaseSpec {
                name: format!("{number:0width$}-{}", generator.name()),
                generator,
                seed,
            }))
    }

    /// The candidates of one round, for each group that has any, with how many it keeps.
    pub(super) fn pools(
        &self,
        seed: u64,
        round: u64,
    ) -> impl Iterator<Item = (SeedRange<'_>, u32)> {
        self.seeded_groups(seed).filter_map(move |(group, first)| {
            let candidates = group.candidates?;
            let first = first + round * u64::from(candidates);
            Some((group.source(first, candidates), group.count))
        })
    }

    fn choose(
        &self,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Vec<(Generator, u64)>, WorkError> {
        if self.pools(seed, 0).next().is_none() {
            return Ok(Vec::new());
        }
        // The samples form a pool that is taken whole, so that later pools need not repeat their
        // goals.
        let samples = self.sample_source().draws().count();
        let counts = self.pools(seed, 0).map(|(_, count)| count);
        let mut pools: Vec<Pool> = once(samples as u32).chain(counts).map(Pool::new).collect();
        let examine = |source: SeedRange, pools: &[Pool]| {
            source.examine(&goals_to_examine(pools), self.limits, &self.path, progress)
        };
        let examined = examine(self.sample_source(), &pools)?;
        pools[0].add(examined);
        let mut round = 0;
        loop {
            for (index, (source, _)) in (1..).zip(self.pools(seed, round)) {
                let examined = examine(source, &pools)?;
                pools[index].add(examined);
            }
            let selection = SetCover::from(&pools);
            let Some(unmet) = selection.shortfall().find(|_| self.must_pass_audit) else {
                let mut chosen = selection.chosen[samples..].to_vec();
                chosen.sort_by_key(|candidate| candidate.case_size);
                return Ok(chosen.iter().map(|it| (it.generator, it.seed)).collect());
            };
            round += 1;
            if round == MAX_ROUNDS {
                let (group, goal) = (unmet.goal().group(), unmet.goal().name(self.limits));
                let cause = GenerateError::FailsAudit { group, goal };
                return Err(FileError::new(&self.path, cause).into());
            }
        }
    }

    /// Each group with its first seed, which does not depend on the other groups.
    fn seeded_groups(&self, seed: u64) -> impl Iterator<Item = (&Group, u64)> {
        self.groups.iter().enumerate().map(move |(index, group)| {
            let mut rng = Rng::new(&format!("recipe group {index}"), seed);
            (group, rng.below(FIRST_SEED_BOUND))
        })
    }

    fn sample_source(&self) -> SeedRange<'_> {
        SeedRange {
            generators: self.samples.as_slice(),
            seeds: 1..1 + samples().len() as u64,
        }
    }
}

impl Group {
    fn source(&self, first_seed: u64, count: u32) -> SeedRange<'_> {
        SeedRange {
            generators: &self.generators,
            seeds: first_seed..first_seed + u64::from(count),
        }
    }
}
