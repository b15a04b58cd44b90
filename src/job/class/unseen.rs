//! Detects programs that hard-code the answers of the built-in suite.
//!
//! That suite is public, so a student can read its cases. A program that stores their answers
//! passes them, but fails *unseen* cases: new cases of the same kinds.

use std::collections::HashSet;

use crate::class::UnseenCheck;
use crate::files::FileError;
use crate::judge::{Built, Fingerprint, Judge, RunError, Solver};
use crate::problem::Problem;
use crate::suite::Suite;

/// Maximum number of unseen cases to run. It is odd so that there is always a majority.
const MAX_UNSEEN_CASES: usize = 9;
/// A suite with fewer public cases than this needs no check. Many suites include a few public
/// cases, such as the samples, and hard-coding those would gain little.
const MIN_PUBLIC_CASES: usize = 10;

/// The inputs of the built-in suite, which are public.
pub struct PublicCases<'a> {
    inputs: HashSet<Vec<u8>>,
    problem: &'a dyn Problem,
}

impl<'a> PublicCases<'a> {
    /// Returns the public cases if they make up most of `suite`. Otherwise returns `None`, because
    /// hard-coding them would not be enough to pass the suite.
    pub fn in_suite(suite: &'a Suite) -> Result<Option<Self>, FileError> {
        let problem = &*suite.problem;
        if !problem.has_snake_inputs() {
            return Ok(None);
        }
        // Only built-in cases have no file. So if no case has a file, `suite` is the built-in
        // suite, and its inputs can be used without generating them again.
        let inputs: HashSet<Vec<u8>> = if suite.cases.iter().all(|case| case.file.is_none()) {
            suite.cases.iter().map(|case| suite.input(case)).collect::<Result<_, _>>()?
        } else {
            problem.built_in_suite()?.cases.iter().map(|case| case.input.to_bytes()).collect()
        };
        // Compare sizes first, to avoid reading inputs that cannot be public.
        let sizes: HashSet<usize> = inputs.iter().map(Vec::len).collect();

        let mut public_count = 0;
        for case in suite.cases.iter().filter(|case| sizes.contains(&case.input_size())) {
            public_count += usize::from(inputs.contains(&suite.input(case)?));
        }
        let is_public = public_count >= MIN_PUBLIC_CASES && public_count * 2 > suite.cases.len();
        Ok(is_public.then_some(Self { inputs, problem }))
    }

    /// Runs a program on up to `MAX_UNSEEN_CASES` unseen cases, and stops once its passes or its
    /// failures are a majority of that number.
    ///
    /// The seed of the cases is `content`, the hash of the program's source. So the check is
    /// reproducible, and yet these cases cannot be hard-coded: adding their answers to the source
    /// would change the seed.
    pub fn check(&self, solver: &Solver, content: Fingerprint, judge: &dyn Judge) -> UnseenCheck {
        self.run_unseen_cases(solver, content, judge).unwrap_or(UnseenCheck::Unfinished)
    }

    fn run_unseen_cases(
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
            if passed * 2 > MAX_UNSEEN_CASES {
                return Ok(UnseenCheck::NoDoubt);
            }
            if failed * 2 > MAX_UNSEEN_CASES {
                return Ok(UnseenCheck::FailsMost);
            }
        }
        Ok(UnseenCheck::Unfinished)
    }
}
