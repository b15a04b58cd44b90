//! The numbered sequence of cases that `stress` tries: the built-in suite, then generated ones.

use serde::{Deserialize, Serialize};

use crate::problem::{
    BuiltInSuite, CaseGenerator, Input, Limits, NamedInput, Problem, ProblemError,
};

/// How many cases `CaseSource::survey` returns at most.
const SURVEY_CASES: usize = 100;

pub struct CaseSource {
    /// The built-in cases that are legal under the limits.
    built_in: BuiltInSuite,
    starts_with_built_in: bool,
    generator: Box<dyn CaseGenerator>,
    pub(super) seed: u64,
    pub(super) limits: Limits,
}

/// Where a case came from, so that `gen` can generate it again.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    /// The case's index in the job.
    pub number: u64,
    /// The name of the family (the kind of generated case), or of the recipe from which the
    /// built-in suite is generated.
    pub family: String,
    pub seed: u64,
    /// The case's name in the suite that `gen` writes.
    pub case: String,
}

pub(super) struct SourcedCase {
    pub origin: Origin,
    pub input: Input,
}

impl CaseSource {
    /// Creates the sequence. If no `family` is given, it starts with the `built_in` cases.
    pub fn new(
        problem: &dyn Problem,
        mut built_in: BuiltInSuite,
        family: Option<&str>,
        seed: u64,
        limits: Limits,
    ) -> Result<Self, ProblemError> {
        built_in.cases.retain(|case| case.input.is_within(limits));
        let generator = problem.generator(family, limits)?;
        Ok(Self { built_in, starts_with_built_in: family.is_none(), generator, seed, limits })
    }

    pub fn family(&self) -> &str {
        self.generator.family()
    }

    /// Returns a broad set of cases for a diagnosis. Generated cases replace the built-in ones that
    /// the limits forbid.
    pub(super) fn survey(&self) -> impl Iterator<Item = Input> {
        let generated = (0..SURVEY_CASES as u64).flat_map(|seed| self.generator.generate(seed));
        let cases = self.built_in.cases.iter().cloned().chain(generated);
        cases.map(|case| case.input).take(SURVEY_CASES)
    }

    /// Returns the case with this number, counted from 0.
    pub(super) fn case(&self, number: u64) -> Result<SourcedCase, ProblemError> {
        let leading_cases = if self.starts_with_built_in { &self.built_in.cases[..] } else { &[] };
        let sourced = |family: &str, seed, NamedInput { name, input }| SourcedCase {
            origin: Origin { number, family: family.to_owned(), seed, case: name },
            input,
        };
        let Some(offset) = number.checked_sub(leading_cases.len() as u64) else {
            let case = leading_cases[number as usize].clone();
            return Ok(sourced(self.built_in.recipe, self.built_in.seed, case));
        };
        let seed = self.seed.wrapping_add(offset);
        Ok(sourced(self.family(), seed, self.generator.generate(seed)?))
    }
}
