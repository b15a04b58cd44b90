//! Telling a program that solves the problem from one that knows the public suite's answers.

use std::collections::HashSet;

use crate::class::UnseenCheck;
use crate::files::FileError;
use crate::judge::{Built, Fingerprint, Judge, RunError, Solver};
use crate::problem::Problem;
use crate::suite::Suite;

/// An odd number, so that there is always a majority.
const CASES: usize = 9;

/// The inputs that anybody can know.
pub struct PublicCases<'a> {
    inputs: HashSet<Vec<u8>>,
    problem: &'a dyn Problem,
}

impl<'a> PublicCases<'a> {
    /// Returns None unless most cases of the suite are public.
    pub fn in_suite(suite: &'a Suite) -> Result<Option<Self>, FileError> {
        let problem = &*suite.problem;
        let built_in = problem.built_in_suite()?.cases;
        let inputs: HashSet<_> = built_in.iter().map(|case| case.input.to_bytes()).collect();
        let sizes: HashSet<usize> = inputs.iter().map(Vec::len).collect();

        let mut public = 0;
        for case in suite.cases.iter().filter(|case| sizes.contains(&case.input_size())) {
            public += usize::from(inputs.contains(&suite.input(case)?));
        }
        let is_public = public * 2 > suite.cases.len();
        Ok(is_public.then_some(Self { inputs, problem }))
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
        let cases = self.problem.cases_like_built_in(content.as_seed());
        let mut passed = 0;
        let mut failed = 0;
        for input in cases.filter(|input| !self.inputs.contains(&input.to_bytes())) {
            let case = self.problem.test_case("", &input)?;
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
