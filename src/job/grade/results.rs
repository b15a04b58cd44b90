//! The finished results of one solver on a suite, for `grade` and `diff`, with their totals.
//!
//! A solver's *share* is the cases that this machine runs it on: all of them, unless `--shard`
//! splits the job. A *fresh* run starts a new process. A *warm* run reuses a *host*, an interpreter
//! or JVM that is already running. A *mismatch* is a case on which a warm run and a fresh run
//! disagree.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::StopRule;
use super::run_table::{CaseSubtasks, RunTable};
use crate::diagnosis::{SuiteEvidence, hidden_failure};
use crate::files::FileError;
use crate::job::{Diagnostics, Earned, JobResult, Runs, Share, SolverResult};
use crate::judge::{ByteSize, Cause, Mode, RunResult, Usage, Verdict, WarmStatus};
use crate::progress::{Phase, Progress};
use crate::subtask::{Points, SubtaskDefinition};
use crate::suite::Suite;

/// One `(case index, result)` pair for each case in the solver's share, in suite order.
#[derive(Debug, Serialize, Deserialize)]
pub struct SuiteRuns(pub Vec<(usize, Arc<RunResult>)>);

impl Runs for SuiteRuns {
    type Cases = Suite;
    const PARTIAL_CAUSE: Option<Cause> = Some(Cause::NotReached);

    /// Returns the first failure. Without one, returns the first run that did not pass, so that a
    /// solver with skipped cases is never AC.
    fn deciding_run(&self) -> Option<&RunResult> {
        let failure = self.failures().next().map(|(_, run)| run);
        failure.or_else(|| self.results().find(|run| !run.passed()))
    }

    fn hidden_failure(&self) -> Option<&RunResult> {
        let (_, first) = self.failures().next()?;
        hidden_failure(first, self.results())
    }

    fn has_results(&self) -> bool {
        self.results().any(|run| !matches!(run.verdict, Verdict::Skipped | Verdict::Missing))
    }

    /// One pass and one failure prove partial credit, even if skipped cases leave the exact score
    /// unknown.
    fn earned(&self, suite: &Suite) -> Earned {
        let verdicts: Vec<Verdict> = if suite.subtasks.is_empty() {
            (0..suite.cases.len()).map(|case| self.verdict_on(case)).collect()
        } else {
            let subtasks = suite.subtasks.with_required_cases();
            let scored = subtasks.iter().filter(|(definition, _)| definition.points > Points::ZERO);
            scored.map(|(_, cases)| self.verdict_over(cases)).collect()
        };
        let has_pass = verdicts.contains(&Verdict::Accepted);
        let has_failure = verdicts.iter().any(|verdict| verdict.fails_a_case());

        if has_pass && has_failure {
            Earned::Part
        } else if verdicts.contains(&Verdict::Skipped) {
            Earned::Unknown
        } else if has_pass {
            Earned::All
        } else {
            Earned::Nothing
        }
    }

    fn score(&self, suite: &Suite) -> Option<Points> {
        self.score_on(&suite.subtasks.with_required_cases(), suite.cases.len())
    }
}

impl SuiteRuns {
    /// Merges a solver's runs from all shards. Returns `None` unless every case occurs exactly
    /// once.
    pub fn merge(
        parts: impl Iterator<Item = Self>,
        rule: StopRule,
        case_subtasks: &CaseSubtasks,
    ) -> Option<Self> {
        let mut runs: Vec<_> = parts.flat_map(|part| part.0).collect();
        runs.sort_unstable_by_key(|(case, _)| *case);
        if !runs.iter().map(|(case, _)| *case).eq(0..case_subtasks.len()) {
            return None;
        }

        // The stop rule says which cases to skip after a failure. Apply it again, because each
        // shard saw only its own failures, and may have run cases that an unsharded job would have
        // skipped.
        let mut table = RunTable::new(rule, Share::WHOLE, Arc::clone(case_subtasks));
        for (case, run) in runs {
            table.record(case, Arc::unwrap_or_clone(run));
        }
        Some(Self(table.into_runs()))
    }

    /// Returns the failing runs, each with the index of its case.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &RunResult)> {
        let runs = self.0.iter().map(|(case, run)| (*case, &**run));
        runs.filter(|(_, run)| run.verdict.fails_a_case())
    }

    /// Returns the verdict on `case`, or `SKIP` for a case outside the solver's share.
    pub fn verdict_on(&self, case: usize) -> Verdict {
        let found = self.0.binary_search_by_key(&case, |(case, _)| *case);
        found.map_or(Verdict::Skipped, |index| self.0[index].1.verdict)
    }

    pub fn first_failure_among(&self, cases: &[usize]) -> Option<usize> {
        cases.iter().copied().find(|&case| self.verdict_on(case).fails_a_case())
    }

    /// Returns the verdict of the first of `cases` that failed, or else of the first that did not
    /// pass, or else AC.
    pub fn verdict_over(&self, cases: &[usize]) -> Verdict {
        let not_passed =
            || cases.iter().copied().find(|&case| self.verdict_on(case) != Verdict::Accepted);
        let deciding = self.first_failure_among(cases).or_else(not_passed);
        deciding.map_or(Verdict::Accepted, |case| self.verdict_on(case))
    }

    /// Returns the points for a subtask with these `cases`, or `None` if some of them were not run
    /// and none failed.
    pub fn score_in_subtask(&self, points: Points, cases: &[usize]) -> Option<Points> {
        match self.verdict_over(cases) {
            Verdict::Accepted => Some(points),
            Verdict::Skipped => None,
            _ => Some(Points::ZERO),
        }
    }

    /// Returns the score on a suite with these `subtasks`, each with the cases that count towards
    /// it. Without subtasks, the score is the percentage of the `case_count` cases that passed.
    pub(super) fn score_on(
        &self,
        subtasks: &[(&SubtaskDefinition, Vec<usize>)],
        case_count: usize,
    ) -> Option<Points> {
        if !subtasks.is_empty() {
            return subtasks
                .iter()
                .map(|(definition, cases)| self.score_in_subtask(definition.points, cases))
                .sum();
        }
        let has_run_all = self.skipped() == 0 && self.0.len() == case_count;
        has_run_all.then(|| Points::HUNDRED.share(self.passed() as u64, case_count as u64))
    }

    pub fn passed(&self) -> usize {
        self.results().filter(|run| run.passed()).count()
    }

    /// Returns how many cases were not run.
    pub fn skipped(&self) -> usize {
        self.results().filter(|run| run.verdict == Verdict::Skipped).count()
    }

    pub fn max_cpu(&self) -> Option<Duration> {
        self.fresh_usages().map(|usage| usage.cpu).max()
    }

    pub fn max_memory(&self) -> Option<ByteSize> {
        self.fresh_usages().filter_map(Usage::known_memory).max()
    }

    pub fn warm_status(&self, has_mismatch: bool) -> WarmStatus {
        WarmStatus::new(has_mismatch, self.results().any(|run| run.mode == Mode::Warm))
    }

    fn results(&self) -> impl Iterator<Item = &RunResult> {
        self.0.iter().map(|(_, run)| &**run)
    }

    fn fresh_usages(&self) -> impl Iterator<Item = Usage> {
        let fresh = self.results().filter(|run| run.mode == Mode::Fresh);
        fresh.filter_map(|run| run.usage)
    }
}

impl JobResult<SuiteRuns> {
    /// Creates the result of a job that cannot run its solvers (`diff` or `merge`). Failing solvers
    /// are diagnosed from their stored results only.
    pub fn diagnosed(
        cases: Suite,
        solvers: Vec<SolverResult<SuiteRuns>>,
        diagnostics: Diagnostics,
        progress: &dyn Progress,
    ) -> Self {
        let mut job = Self { cases, solvers, diagnostics };
        if let Err(error) = job.diagnose(progress) {
            job.diagnostics.error(error);
        }
        job
    }

    /// Gives each failing solver a diagnosis, unless it is already diagnosed.
    fn diagnose(&mut self, progress: &dyn Progress) -> Result<(), FileError> {
        progress.begin(Phase::Diagnosing, 1);
        let mut undiagnosed: Vec<_> =
            self.solvers.iter_mut().filter(|solver| solver.diagnosis.is_none()).collect();
        let runs: Vec<_> = undiagnosed.iter().map(|solver| &solver.runs.0[..]).collect();
        let gathered = SuiteEvidence::gather(&runs, &self.cases, progress)?;
        let diagnoses = (0..runs.len())
            .map(|index| {
                Ok(gathered.of_solver(index, None)?.and_then(|evidence| evidence.diagnosis()))
            })
            .collect::<Result<Vec<_>, FileError>>()?;
        drop(gathered);

        for (solver, diagnosis) in undiagnosed.iter_mut().zip(diagnoses) {
            solver.diagnosis = diagnosis;
        }
        Ok(())
    }

    /// Returns how many solvers fail each case.
    pub fn failures_by_case(&self) -> Vec<usize> {
        let mut counts = vec![0; self.cases.cases.len()];
        for (case, _) in self.solvers.iter().flat_map(|solver| solver.runs.failures()) {
            counts[case] += 1;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    #[test]
    fn first_failure_decides_the_verdict_and_skipped_cases_prevent_ac() {
        for (verdicts, overall) in [
            ([Accepted, Accepted, Accepted], Accepted),
            ([Accepted, WrongAnswer, TimeLimit], WrongAnswer),
            ([Skipped, RunTimeError, Accepted], RunTimeError),
            ([Accepted, Skipped, Accepted], Skipped),
        ] {
            let runs = verdicts.map(|verdict| Arc::new(RunResult::new(verdict, None)));
            let runs = SuiteRuns(runs.into_iter().enumerate().collect());
            let result = SolverResult::new(String::new(), String::new(), Accepted, runs);
            assert_eq!(result.verdict(), overall, "{verdicts:?}");
        }
    }
}
