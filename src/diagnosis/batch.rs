//! Builds the `Evidence` for each failing solver from its results on one suite.
//!
//! An *explainer* is the problem's own analysis of one solver's results. A failure is *cosmetic* if
//! the answer is right, and only the output format or the exit code is wrong. Two failures are of
//! the *same kind* if they have the same verdict and the same general cause, such as a missing
//! module.

use super::evidence::{FallbackExplainer, MAX_EARLY_FAILURES};
use super::plain::{has_debug_prints, may_come_from_debug_prints};
use super::{Evidence, FailedCase, fails_in_same_way, hidden_failure, is_cosmetic_failure};
use crate::files::FileError;
use crate::judge::{RunResult, Verdict};
use crate::problem::{Explainers, IndexedRuns, Secrets};
use crate::progress::Progress;
use crate::suite::Suite;

/// Creates the `Evidence` for each solver that was run on a suite. A solver's evidence does not
/// depend on the other solvers.
pub struct SuiteEvidence<'a> {
    suite: &'a Suite,
    solvers: Vec<&'a IndexedRuns>,
    /// Creates the explainer for a solver. `None` if the problem has no analysis of its own.
    explainers: Option<Explainers<'a>>,
}

/// The results of a solver that fails some case of a suite.
#[derive(Clone, Copy)]
pub struct FailingRuns<'a> {
    runs: &'a IndexedRuns,
    /// The case index and the result of the solver's first failure.
    pub first: (usize, &'a RunResult),
}

impl<'a> SuiteEvidence<'a> {
    /// Lets the problem analyse the results of all solvers. After an interrupt, each diagnosis says
    /// that its analysis is incomplete.
    pub fn gather(
        solvers: &[&'a IndexedRuns],
        suite: &'a Suite,
        progress: &dyn Progress,
    ) -> Result<Self, FileError> {
        let explainers = suite.problem.explain_suite(solvers, suite, progress)?;
        Ok(Self { suite, solvers: solvers.to_vec(), explainers })
    }

    /// Returns the evidence for the solver at `index`, or `None` if the solver fails no case.
    /// `secrets` decides which cases a student may see. Without it, every case may be shown.
    pub fn of_solver(
        &self,
        index: usize,
        secrets: Option<&'a dyn Secrets>,
    ) -> Result<Option<Evidence<'a>>, FileError> {
        let suite = self.suite;
        let Some(solver) = FailingRuns::of(self.solvers[index]) else {
            return Ok(None);
        };
        let explainer = match &self.explainers {
            Some(explainer_of) => explainer_of(index),
            None => Box::new(FallbackExplainer::of(solver.informative_runs().map(|(_, run)| run))),
        };
        let main_failure = solver.failure_to_investigate();
        let failed_case = self.load(main_failure)?;
        let mut evidence =
            Evidence::with_explainer(failed_case, &*suite.problem, suite.limits, explainer);
        evidence.has_debug_prints = has_debug_prints(solver.first.1);
        evidence.secrets = secrets;

        let (_, main_run) = main_failure;
        let similar_failures =
            || solver.failures().filter(|(_, run)| fails_in_same_way(run, main_run));
        // Reading a case takes time, so load only the failures that `Evidence` stores:
        // - the earliest few and the smallest failure of the same kind as `main_run`;
        // - the failures of that kind on the suite's public samples;
        // - one failure of another kind that reporting only `main_run` would hide, such as a crash.
        let mut failures_to_keep: Vec<_> = similar_failures().take(MAX_EARLY_FAILURES).collect();
        failures_to_keep
            .extend(similar_failures().min_by_key(|&(case, _)| suite.cases[case].input_size()));
        let samples = secrets.map_or(&[][..], Secrets::sample_indices);
        failures_to_keep.extend(similar_failures().filter(|(case, _)| samples.contains(case)));
        let hidden = hidden_failure(main_run, solver.failures().map(|(_, run)| run));
        failures_to_keep.extend(solver.failures().find(|&(_, run)| Some(run) == hidden));
        failures_to_keep.sort_by_key(|&(case, _)| case);
        failures_to_keep.dedup_by_key(|&mut (case, _)| case);
        for failure in failures_to_keep {
            let failure = self.load(failure)?;
            evidence.observed_cases.insert(failure.case.digest());
            evidence.keep_failure(failure);
        }

        let finished = solver.runs.iter().filter(|(_, run)| run.verdict != Verdict::TimeLimit);
        let cpu_times = finished.filter_map(|(_, run)| Some(run.usage?.cpu));
        evidence.slowest = cpu_times.max().unwrap_or_default();
        Ok(Some(evidence))
    }

    /// Reads the input and the expected answer of a failed case from the suite.
    fn load(&self, (index, run): (usize, &RunResult)) -> Result<FailedCase, FileError> {
        let stored = &self.suite.cases[index];
        Ok(FailedCase {
            name: stored.name.clone(),
            case: self.suite.case(stored)?,
            answer: self.suite.expected(stored)?,
            run: run.clone(),
        })
    }
}

impl<'a> FailingRuns<'a> {
    /// Returns `None` if the solver fails no case.
    pub fn of(runs: &'a IndexedRuns) -> Option<Self> {
        let (case, run) = runs.iter().find(|(_, run)| run.verdict.shows_a_bug())?;
        Some(Self { runs, first: (*case, run) })
    }

    /// Returns the runs that are usable as evidence. If the solver has debug prints, this excludes
    /// the failures that those prints alone could have caused, such as time-outs.
    pub fn informative_runs(self) -> impl Iterator<Item = (usize, &'a RunResult)> {
        self.all().filter(move |(_, run)| self.is_informative(run))
    }

    /// Returns the run on `case`, if it is one of the `informative_runs`.
    pub fn informative_run_on(self, case: usize) -> Option<&'a RunResult> {
        let position = self.runs.binary_search_by_key(&case, |(case, _)| *case).ok()?;
        Some(&*self.runs[position].1).filter(|run| self.is_informative(run))
    }

    /// Returns the failures among the `informative_runs`, whatever their verdict. Cosmetic
    /// failures, such as extra output, are excluded.
    pub fn real_failures(self) -> impl Iterator<Item = (usize, &'a RunResult)> {
        self.failures()
            .filter(move |(_, run)| self.is_informative(run) && !is_cosmetic_failure(run))
    }

    fn all(self) -> impl Iterator<Item = (usize, &'a RunResult)> {
        self.runs.iter().map(|(case, run)| (*case, &**run))
    }

    fn failures(self) -> impl Iterator<Item = (usize, &'a RunResult)> {
        self.all().filter(|(_, run)| run.verdict.shows_a_bug())
    }

    /// Returns the first failure. If that failure is cosmetic, returns the first non-cosmetic
    /// failure with the same verdict instead, if there is one.
    fn failure_to_investigate(self) -> (usize, &'a RunResult) {
        let (_, first) = self.first;
        if !is_cosmetic_failure(first) {
            return self.first;
        }
        self.real_failures().find(|(_, run)| run.verdict == first.verdict).unwrap_or(self.first)
    }

    fn is_informative(self, run: &RunResult) -> bool {
        !(has_debug_prints(self.first.1) && may_come_from_debug_prints(run))
    }
}
