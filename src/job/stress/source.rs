//! The numbered sequence of cases that `stress` tries: the built-in suite, then generated ones.

use serde::{Deserialize, Serialize};

use crate::snake::game::{Case, Limits};
use crate::snake::generate::{GenerateError, Generator, Ranges, Recipe, family_named};

const DEFAULT_FAMILY: &str = "mixed";
const SURVEY_CASES: usize = 100;

pub struct CaseSource {
    /// The built-in cases that are legal under the limits.
    contest: Vec<(String, Case)>,
    starts_with_contest: bool,
    fresh: Generator,
    pub(super) seed: u64,
}

/// How `gen` makes a case again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    /// The case's index in the job.
    pub number: u64,
    /// A family, or the built-in recipe.
    pub family: String,
    pub seed: u64,
    /// The case's name in the suite that `gen` writes.
    pub case: String,
}

impl CaseSource {
    /// Without a family, `contest` comes first.
    pub fn new(
        mut contest: Vec<(String, Case)>,
        family: Option<&str>,
        seed: u64,
        limits: Limits,
    ) -> Result<Self, GenerateError> {
        contest.retain(|(_, case)| case.is_within(limits));
        let fresh = family_named(family.unwrap_or(DEFAULT_FAMILY))?;
        Ok(Self {
            contest,
            starts_with_contest: family.is_none(),
            fresh: Generator::new(fresh, Ranges::default(), limits)?,
            seed,
        })
    }

    pub fn family(&self) -> &'static str {
        self.fresh.name()
    }

    pub(super) fn limits(&self) -> Limits {
        self.fresh.limits()
    }

    /// A broad set of cases for a diagnosis. Generated cases replace those that the limits forbid.
    pub(super) fn survey(&self) -> impl Iterator<Item = Case> {
        let fresh = (0..SURVEY_CASES as u64).flat_map(|seed| self.fresh.case(seed));
        let contest = self.contest.iter().map(|(_, case)| case.clone());
        contest.chain(fresh).take(SURVEY_CASES)
    }

    /// Counted from 0.
    pub(super) fn case(&self, number: u64) -> Result<(Origin, Case), GenerateError> {
        let first = if self.starts_with_contest { &self.contest[..] } else { &[] };
        let Some(offset) = number.checked_sub(first.len() as u64) else {
            let (name, case) = first[number as usize].clone();
            let origin = Origin {
                number,
                family: Recipe::DEFAULT.to_owned(),
                seed: Recipe::DEFAULT_SEED,
                case: name,
            };
            return Ok((origin, case));
        };
        let spec = self.fresh.spec(self.seed.wrapping_add(offset));
        let case = spec.case()?;
        let origin =
            Origin { number, family: self.family().to_owned(), seed: spec.seed, case: spec.name };
        Ok((origin, case))
    }
}
