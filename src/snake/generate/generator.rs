//! The entry point for generating a case.
//!
//! A *family* produces one kind of case, such as games that end with the snake biting itself. A
//! [`Generator`] combines a family with the limits and with the requested *ranges* of the board
//! size and the numbers of apples and turns. It turns each seed into one case.

use super::rng::Rng;
use super::scope::Scope;
use super::{Family, GenerateError, Ranges, family_named};
use crate::snake::game::{Case, Limits, samples};

/// The name that takes the place of a family's name for the official samples, for example in a
/// suite's manifest. The seeds of the samples are 1, 2 and 3.
const SAMPLE: &str = "sample";

/// A source of cases. It is either the official samples, or a family together with ranges that have
/// been checked to suit it.
#[derive(Debug, Clone, Copy)]
pub struct Generator {
    /// The family, or `None` for the official samples.
    family: Option<&'static Family>,
    /// The ranges as the user requested them. A suite's manifest records them in this form.
    ranges: Ranges,
    /// The ranges after they were checked against the limits and narrowed to the values that the
    /// family can use.
    scope: Scope,
}

impl Generator {
    /// Creates a generator for `family`. Fails if the family cannot generate cases within `ranges`
    /// and `limits`.
    pub fn new(
        family: &'static Family,
        ranges: Ranges,
        limits: Limits,
    ) -> Result<Self, GenerateError> {
        let scope = Scope::new(ranges, limits)
            .and_then(family.narrow)
            .map_err(|cause| GenerateError::Unmet { family: family.name, cause })?;
        Ok(Self { family: Some(family), ranges, scope })
    }

    /// Creates the generator of the official samples.
    pub fn samples(limits: Limits) -> Result<Self, GenerateError> {
        let ranges = Ranges::default();
        let scope = Scope::new(ranges, limits)
            .map_err(|cause| GenerateError::Unmet { family: SAMPLE, cause })?;
        Ok(Self { family: None, ranges, scope })
    }

    /// Creates a generator from its [`name`](Self::name), which is that of a family or `sample`.
    pub fn named(name: &str, ranges: Ranges, limits: Limits) -> Result<Self, GenerateError> {
        match name {
            SAMPLE => Self::samples(limits),
            _ => Self::new(family_named(name)?, ranges, limits),
        }
    }

    /// Returns this generator with other `limits`, and with its ranges clamped to those limits.
    /// Returns `None` if the family cannot generate cases within them, or if this is the generator
    /// of the samples.
    pub fn within(&self, limits: Limits) -> Option<Self> {
        Self::new(self.family?, self.ranges.clamped_to(limits), limits).ok()
    }

    /// Returns the name of the family, or `sample`.
    pub fn name(&self) -> &'static str {
        self.family.map_or(SAMPLE, |family| family.name)
    }

    pub fn is_samples(&self) -> bool {
        self.family.is_none()
    }

    pub fn ranges(&self) -> Ranges {
        self.ranges
    }

    pub fn limits(&self) -> Limits {
        self.scope.limits
    }

    /// Generates the case for `seed`.
    pub fn case(&self, seed: u64) -> Result<Case, GenerateError> {
        let limits = self.limits();
        let case = match self.family {
            Some(family) => (family.draw)(self.scope, &mut Rng::new(family.name, seed)),
            None => {
                let (_, sample) = (1..)
                    .zip(samples())
                    .find(|(number, _)| *number == seed)
                    .ok_or(GenerateError::NoSample(seed))?;
                Case::new(sample.size(), sample.apples(), sample.turns(), limits)
            }
        };
        case.map_err(|cause| GenerateError::BreaksLimits {
            family: self.name(),
            seed,
            limits,
            cause,
        })
    }

    /// Returns a [`CaseSpec`] for each of `count` consecutive seeds, starting with `first_seed`.
    pub fn specs(
        self,
        first_seed: u64,
        count: u32,
    ) -> Result<impl Iterator<Item = CaseSpec>, GenerateError> {
        if first_seed.checked_add(u64::from(count).saturating_sub(1)).is_none() {
            return Err(GenerateError::SeedOverflow { count, first: first_seed, max: u64::MAX });
        }
        let seeds = (0..u64::from(count)).map(move |offset| first_seed + offset);
        Ok(seeds.map(move |seed| self.spec(seed)))
    }

    /// Returns the [`CaseSpec`] for `seed`, with a name such as `random-7`.
    pub fn spec(self, seed: u64) -> CaseSpec {
        CaseSpec { name: format!("{}-{seed}", self.name()), generator: self, seed }
    }
}

/// The name of one case of a suite, and all that is needed to generate it.
#[derive(Debug, Clone)]
pub struct CaseSpec {
    pub name: String,
    pub generator: Generator,
    pub seed: u64,
}

impl CaseSpec {
    /// Generates the case.
    pub fn case(&self) -> Result<Case, GenerateError> {
        self.generator.case(self.seed)
    }
}
