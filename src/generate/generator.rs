//! A family with its ranges and limits, which together with a seed determines one case.

use super::rng::Rng;
use super::scope::Scope;
use super::{Family, GenerateError, Ranges, family_named};
use crate::game::{Case, Limits, samples};

/// The family name that manifests give the official samples. Their seeds are 1, 2 and 3.
const SAMPLE: &str = "sample";

/// A source of cases whose ranges have been checked.
#[derive(Debug, Clone, Copy)]
pub struct Generator {
    /// None for the official samples.
    family: Option<&'static Family>,
    ranges: Ranges,
    scope: Scope,
}

impl Generator {
    pub fn new(
        family: &'static Family,
        ranges: Ranges,
        limits: Limits,
    ) -> Result<Self, GenerateError> {
        Self::with(Some(family), ranges, limits)
    }

    fn with(
        family: Option<&'static Family>,
        ranges: Ranges,
        limits: Limits,
    ) -> Result<Self, GenerateError> {
        let scope = Scope::new(ranges, limits)
            .and_then(|all| family.map_or(Ok(all), |it| (it.narrow)(all)));
        let name = family.map_or(SAMPLE, |it| it.name);
        let scope = scope.map_err(|cause| GenerateError::Unmet { family: name, cause })?;
        Ok(Self { family, ranges, scope })
    }

    pub fn samples(limits: Limits) -> Result<Self, GenerateError> {
        Self::with(None, Ranges::default(), limits)
    }

    /// The generator whose [`name`](Self::name) this is.
    pub fn named(name: &str, ranges: Ranges, limits: Limits) -> Result<Self, GenerateError> {
        match name {
            SAMPLE => Self::samples(limits),
            _ => Self::new(family_named(name)?, ranges, limits),
        }
    }

    /// This generator with `limits`, and its ranges cut to them; None if they cannot be met then.
    pub fn within(&self, limits: Limits) -> Option<Self> {
        Self::new(self.family?, self.ranges.cut_to(limits), limits).ok()
    }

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

    pub fn case(&self, seed: u64) -> Result<Case, GenerateError> {
        let case = match self.family {
            Some(family) => (family.draw)(self.scope, &mut Rng::new(family.name, seed)),
            None => {
                let (_, sample) = (1..)
                    .zip(samples())
                    .find(|(number, _)| *number == seed)
                    .ok_or(GenerateError::NoSample(seed))?;
                Case::new(sample.size(), sample.apples(), sample.turns(), self.limits())
            }
        };
        let (family, limits) = (self.name(), self.limits());
        case.map_err(|cause| GenerateError::BreaksLimits { family, seed, limits, cause })
    }

    /// The cases for the seeds from `first_seed` on, each named after its seed.
    pub fn specs(
        self,
        first_seed: u64,
        count: u32,
    ) -> Result<impl Iterator<Item = CaseSpec>, GenerateError> {
        if first_seed.checked_add(u64::from(count).saturating_sub(1)).is_none() {
            let (first, max) = (first_seed, u64::MAX);
            return Err(GenerateError::SeedOverflow { count, first, max });
        }
        let seeds = (0..u64::from(count)).map(move |offset| first_seed + offset);
        Ok(seeds.map(move |seed| self.spec(seed)))
    }

    pub fn spec(self, seed: u64) -> CaseSpec {
        CaseSpec { name: format!("{}-{seed}", self.name()), generator: self, seed }
    }
}

/// A case to be made, with its name in the suite.
#[derive(Debug, Clone)]
pub struct CaseSpec {
    pub name: String,
    pub generator: Generator,
    pub seed: u64,
}

impl CaseSpec {
    pub fn case(&self) -> Result<Case, GenerateError> {
        self.generator.case(self.seed)
    }
}
