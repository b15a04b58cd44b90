//! Picking the solvers of a finished job that need a patch.

use crate::diagnosis::Diagnosis;
use crate::job::grade::{SuiteRuns, load_case};
use crate::job::stress::StressRuns;
use crate::job::{JobResult, Runs, SolverResult};
use crate::judge::{Grammar, RunResult, Solver, SourceLine, TestCase};
use crate::submissions::Submission;
use crate::suite::Suite;

/// A solver that needs a patch, with what is known about its failure.
pub struct SolverToPatch<'a> {
    /// The solver's index in its job.
    pub index: usize,
    pub(super) solver: &'a Solver,
    /// The smallest case that the solver is known to fail. `run` is its result on that case.
    pub(super) case: TestCase,
    pub(super) run: &'a RunResult,
    pub(super) diagnosis: Option<&'a Diagnosis>,
    pub(super) source_line: Option<&'a SourceLine>,
}

/// The kinds of job whose solvers can be patched.
pub trait PatchableRuns: Runs {
    /// Returns the smallest case that the solver failed, with its result.
    fn smallest_failure(&self, cases: &Self::Cases) -> Option<(TestCase, &RunResult)>;
}

impl PatchableRuns for StressRuns {
    fn smallest_failure(&self, _: &Self::Cases) -> Option<(TestCase, &RunResult)> {
        let found = self.counterexample()?;
        let expected = found.answer.clone();
        Some((TestCase { name: String::new(), input: found.case.to_bytes(), expected }, &found.run))
    }
}

impl PatchableRuns for SuiteRuns {
    fn smallest_failure(&self, suite: &Suite) -> Option<(TestCase, &RunResult)> {
        let failures = self.failures().filter(|(_, run)| run.usage.is_some());
        let (index, run) = failures.min_by_key(|&(index, _)| suite.cases[index].input_size())?;
        Some((load_case(suite, index).ok()?, run))
    }
}

impl<'a> SolverToPatch<'a> {
    /// Returns the solvers of `job` that build and fail a case. `submissions` must include them.
    pub fn all_in<R: PatchableRuns>(
        job: &'a JobResult<R>,
        submissions: &'a [Submission],
    ) -> Vec<Self> {
        let failing = |(index, result): (usize, &'a SolverResult<R>)| {
            let (case, run) = result.runs.smallest_failure(&job.cases)?;
            let submission =
                submissions.iter().find(|submission| submission.name == result.name)?;
            Some(Self {
                index,
                solver: submission.graded_assembly(result),
                case,
                run,
                diagnosis: result.diagnosis.as_ref(),
                source_line: result.source_line(),
            })
        };
        job.solvers.iter().enumerate().filter_map(failing).collect()
    }

    /// Tells whether baem can parse the solver's language.
    pub fn has_parser(&self) -> bool {
        Grammar::of_language(self.solver.language()).is_some()
    }
}
