//! Telling a program that solves the problem from one that knows the public suite's answers.

use std::collections::HashSet;

use crate::class::UnseenCheck;
use crate::files::FileError;
use crate::judge::{Built, Fingerprint, Judge, RunError, Solver, TestCase};
use crate::suite::{Suite, built_in_cases, cases_like_built_in};

/// An odd number, so that there is always a majority.
const CASES: usize = 9;

/// The inputs that anybody can know.
pub struct PublicCases(HashSet<Vec<u8>>);

impl PublicCases {
    /// Returns None unless most cases of the suite are public.
    pub fn in_suite(suite: &Suite) -> Result<Option<Self>, FileError> {
        let built_in = built_in_cases()?.into_iter();
        let inputs: HashSet<_> = built_in.map(|(_, case)| case.to_string().into_bytes()).collect();
        let sizes: HashSet<usize> = inputs.iter().map(Vec::len).collect();

        let mut public = 0;
        for case in suite.cases.iter().filter(|case| sizes.contains(&case.input_size())) {
            public += usize::from(inputs.contains(&suite.input(case)?));
        }
        let is_public = !suite.is_trusted && public * 2 > suite.cases.len();
        Ok(is_public.then_some(Self(inputs)))
    }

    /// Runs a program on new cases until it has passed or failed most of them. The cases follow
    /// from `content`, the program's own text. So every run draws the same ones, and yet no program
    /// can hold their answers.
    pub fn check(&self, solver: &Solver, content: Fingerprint, judge: &dyn Judge) -> UnseenCheck {
        self.fails_most(solver, content, judge).unwrap_or(UnseenCheck::Unfinished)
    }

    fn fails_most(
        &self,
        solver: &Solver,
        content: Fingerprint,
        judge: &dyn Judge,
    ) -> Result<UnseenCheck, RunError> {
        let Built::Ready(runner) = (judge.plan(solver)?.build)()? else {
            return Ok(UnseenCheck::Unfinished);
        };
        let cases = cases_like_built_in(content.as_seed()).map(|case| TestCase::of("", &case));
        let mut passed = 0;
        let mut failed = 0;
        for case in cases.filter(|case| !self.0.contains(&case.input)) {
            if runner.run_fresh(&case, None)?.passed() {
                passed += 1;
            } else {
                failed += 1;
            }
            if passed * 2 > CASES {
                return Ok(UnseenCheck::NoDoubt);
            }
            if failed * 2 > CASES {
                return Ok(UnseenCheck::FailsMost);
            }
        }
        Ok(UnseenCheck::Unfinished)
    }
}
