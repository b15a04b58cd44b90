//! Choosing, among many cases, the few that together put the most to the test.
//!
//! All weights are integers, so that every machine makes the same choice.

use std::ops::Range;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Generator;
use crate::coverage::{Coverage, Details, Goal, GoalId, Tally};
use crate::files::Fault;
use crate::game::Limits;
use crate::progress::{Halt, Progress, in_parallel};

/// How many cases should catch each mistake, since a real solver differs from its model.
const CATCHES_WANTED: usize = 3;
const AMPLE_CATCHES: usize = 150;

/// What a goal is worth while it is short of cases, beside a premium for being hard to meet.
const OPEN_GOAL: u64 = 2_000;
const RARITY_PREMIUM: u64 = 200_000;
/// What its second case is worth. Further ones are worth ever less.
const SECOND_CASE: u64 = 100;
const NEW_DETAIL: u64 = 8;
/// For each percent of the apples, and of the turns, that decide the answer.
const DECIDING_PERCENT: u64 = 4;

/// A case that may be chosen.
pub struct Candidate {
    pub generator: Generator,
    pub seed: u64,
    pub coverage: Coverage,
    /// N and the lines together: how much there is for a person to take in.
    pub bulk: usize,
    fingerprint: [u8; 32],
}

/// Candidates drawn in turn from some generators.
pub struct Source<'a> {
    pub generators: &'a [Generator],
    pub seeds: Range<u64>,
}

impl Source<'_> {
    pub fn draws(&self) -> impl Iterator<Item = (Generator, u64)> + use<> {
        let generators = self.generators.to_vec().into_iter().cycle();
        generators.zip(self.seeds.clone())
    }

    /// Makes each case and examines it for `goals`. Faults name `recipe`.
    pub fn examine(
        &self,
        goals: &[GoalId],
        limits: Limits,
        recipe: &Path,
        progress: &dyn Progress,
    ) -> Result<Vec<Candidate>, Halt> {
        let draws: Vec<_> = self.draws().collect();
        let examined = in_parallel("searching", &draws, progress, |&(generator, seed)| {
            let case = generator
                .case(seed)
                .map_err(|cause| Fault::new(recipe, cause))?;
            let coverage = Coverage::of(&case, limits, goals.iter().copied()).map_err(|cause| {
                Fault::new(recipe, format!("{} {seed}: {cause}", generator.name()))
            })?;
            Ok(Candidate {
                generator,
                seed,
                coverage,
                bulk: case.size() as usize + case.lines(),
                fingerprint: Sha256::digest(case.to_string()).into(),
            })
        })?;
        Ok(examined.into_iter().collect::<Result<_, Fault>>()?)
    }
}

/// How many of the candidates meet each goal.
#[derive(Default)]
pub struct Supply(Tally);

impl Supply {
    pub fn add(&mut self, candidates: &[Candidate]) {
        candidates
            .iter()
            .for_each(|candidate| self.0.add(&candidate.coverage));
    }

    /// Playing the mistakes is most of the cost, so each is dropped once it is in ample supply.
    pub fn goals_to_examine(&self) -> Vec<GoalId> {
        let is_ample = |id: GoalId| {
            matches!(id.goal(), Goal::Mistake(..)) && self.0.standing(id).cases >= AMPLE_CATCHES
        };
        GoalId::all().filter(|&id| !is_ample(id)).collect()
    }
}

/// A suite while its cases are being chosen.
pub struct Selection<'a> {
    pub chosen: Vec<&'a Candidate>,
    tally: Tally,
    details: Details,
    supply: &'a Supply,
}

impl<'a> Selection<'a> {
    pub fn new(supply: &'a Supply) -> Self {
        Self {
            chosen: Vec::new(),
            tally: Tally::default(),
            details: Details::default(),
            supply,
        }
    }

    /// Takes the candidate that adds the most, `count` times. A case that the suite holds already
    /// is taken only when no other is left.
    pub fn choose(&mut self, candidates: &'a [Candidate], count: u32) {
        let mut left: Vec<_> = candidates.iter().collect();
        for _ in 0..count {
            let worths: Vec<u64> = GoalId::all().map(|id| self.worth(id)).collect();
            let merit = |&place: &usize| {
                let candidate: &Candidate = left[place];
                let mut taken = self.chosen.iter();
                let is_new = taken.all(|other| other.fingerprint != candidate.fingerprint);
                (is_new, self.gain(&candidate.coverage, &worths))
            };
            let Some(best) = (0..left.len()).max_by_key(merit) else {
                return;
            };
            let best = left.swap_remove(best);
            self.tally.add(&best.coverage);
            self.details.add(&best.coverage.details);
            self.chosen.push(best);
        }
    }

    /// The goals that fewer cases meet than should.
    pub fn shortfall(&self) -> impl Iterator<Item = GoalId> {
        GoalId::all().filter(|&id| self.tally.standing(id).cases < cases_wanted(id))
    }

    fn worth(&self, id: GoalId) -> u64 {
        let cases = self.tally.standing(id).cases;
        if cases < cases_wanted(id) {
            OPEN_GOAL + RARITY_PREMIUM / self.supply.0.standing(id).cases.max(1) as u64
        } else {
            SECOND_CASE / (cases as u64).pow(2)
        }
    }

    fn gain(&self, coverage: &Coverage, worths: &[u64]) -> u64 {
        let goals: u64 = coverage.met.iter().map(|id| worths[id.index()]).sum();
        let deciding = (coverage.apples.percent() + coverage.turns.percent()) as u64;
        let details = u64::from(coverage.details.news_to(&self.details));
        goals + NEW_DETAIL * details + DECIDING_PERCENT * deciding
    }
}

fn cases_wanted(id: GoalId) -> usize {
    match id.goal() {
        Goal::Mistake(..) => CATCHES_WANTED,
        Goal::Situation(_) | Goal::Bound(_) => 1,
    }
}
