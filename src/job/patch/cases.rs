//! The cases on which edits are tested: the *known* cases, from the built-in suite and the job's
//! suite, and any number of newly generated cases.
//!
//! A *family* is a named kind of generated case.

use std::collections::HashSet;

use super::NoPatch;
use crate::job::grade::load_case;
use crate::judge::{Fingerprint, RunError, TestCase};
use crate::problem::{CaseGenerator, Limits, NamedInput, Problem};
use crate::suite::Suite;
use crate::text::ToMessage;

/// The size in bytes up to which a case is *small*. Larger cases are too slow for trying thousands
/// of edits, and for the sanitizers.
const MAX_SMALL_INPUT: usize = 16 * 1024;
const MAX_SMALL_CASES: usize = 120;
/// This many generated cases are used instead of built-in cases, if the problem has none within the
/// limits.
const FALLBACK_CASES: u64 = 100;

pub struct CaseSupply<'a> {
    problem: &'a dyn Problem,
    generators: Vec<Box<dyn CaseGenerator>>,
    built_in: Vec<TestCase>,
    suite: Option<&'a Suite>,
    /// The indices of the suite's cases that are not built in. They are loaded when they are run.
    suite_only: Vec<usize>,
    /// The fingerprints of all known inputs.
    pub known_inputs: HashSet<Fingerprint>,
    /// The first `MAX_SMALL_CASES` known cases of at most `MAX_SMALL_INPUT` bytes, sorted by size.
    pub small: Vec<TestCase>,
}

impl<'a> CaseSupply<'a> {
    /// Gathers the problem's built-in cases, the `found` ones and those of `suite`. New cases come
    /// from the default generator, and from `family` if one is given.
    pub fn new(
        problem: &'a dyn Problem,
        limits: Limits,
        family: Option<&str>,
        found: &[NamedInput],
        suite: Option<&'a Suite>,
    ) -> Result<Self, NoPatch> {
        let mut generators = vec![problem.generator(None, limits).map_err(NoPatch::NoNewCases)?];
        if family.is_some() {
            generators.push(problem.generator(family, limits).map_err(NoPatch::NoNewCases)?);
        }

        let built_in =
            problem.built_in_suite().map_err(|error| RunError::Input(error.to_message()))?;
        let mut named = built_in.cases;
        named.retain(|case| case.input.is_within(limits));
        if named.is_empty() {
            let generated = (0..FALLBACK_CASES).map(|seed| generators[0].generate(seed));
            named = generated.collect::<Result<_, _>>().map_err(NoPatch::NoNewCases)?;
        }

        named.extend_from_slice(found);

        let mut supply = Self {
            problem,
            generators,
            built_in: Vec::new(),
            suite,
            suite_only: Vec::new(),
            known_inputs: HashSet::new(),
            small: Vec::new(),
        };
        for case in named {
            let case = problem.test_case(&case.name, &case.input)?;
            if supply.add_known(&case) {
                supply.built_in.push(case);
            }
        }
        if let Some(suite) = suite {
            for index in 0..suite.cases.len() {
                if supply.add_known(&load_case(suite, index)?) {
                    supply.suite_only.push(index);
                }
            }
        }
        supply.small.sort_by_key(|case| case.input.len());
        Ok(supply)
    }

    /// Records a known case. Returns false if an earlier case had the same input.
    fn add_known(&mut self, case: &TestCase) -> bool {
        let is_new = self.known_inputs.insert(fingerprint_of(case));
        if is_new && case.input.len() <= MAX_SMALL_INPUT && self.small.len() < MAX_SMALL_CASES {
            self.small.push(case.clone());
        }
        is_new
    }

    pub fn known_count(&self) -> usize {
        self.built_in.len() + self.suite_only.len()
    }

    /// Returns the known case with this index.
    pub fn known(&self, index: usize) -> Result<TestCase, RunError> {
        match (index.checked_sub(self.built_in.len()), self.suite) {
            (Some(offset), Some(suite)) => load_case(suite, self.suite_only[offset]),
            _ => Ok(self.built_in[index].clone()),
        }
    }

    /// Generates a case. Consecutive seeds alternate between the generators. They swap places
    /// every hundred seeds, since a user's generator takes its size from the last two digits.
    pub fn generate(&self, seed: u64) -> Result<TestCase, RunError> {
        let turn = (seed + seed / 100) % self.generators.len() as u64;
        let generator = &self.generators[turn as usize];
        let case = generator.generate(seed).map_err(RunError::Input)?;
        self.problem.test_case(&case.name, &case.input)
    }
}

pub fn fingerprint_of(case: &TestCase) -> Fingerprint {
    Fingerprint::default().and(&case.input)
}
