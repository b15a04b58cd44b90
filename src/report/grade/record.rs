//! The part of a solver's record that sums up its runs on a suite.

use std::time::Duration;

use crate::job::grade::{Scorer, SuiteRuns};
use crate::judge::{ByteSize, RunResult, Verdict};
use crate::report::record::SolverRecord;
use crate::subtask::Points;
use crate::text::Message;

/// The record of a solver of `grade` or `diff`.
pub type GradeRecord = SolverRecord<SuiteDetails>;

/// The totals of one solver on a suite. Cases are given by their index in the suite.
pub struct SuiteDetails {
    pub passed: usize,
    /// How many cases the solver was given. If `--shard` splits the job across machines, this may
    /// be only a part of the suite.
    pub total: usize,
    pub skipped: usize,
    /// Why the first of the skipped cases was not run.
    pub skip_reason: Option<Message>,
    pub max_cpu: Option<Duration>,
    pub max_memory: Option<ByteSize>,
    /// The score, or `None` if it depends on cases that were not run.
    pub score: Option<Points>,
    pub subtasks: Vec<SubtaskRecord>,
    pub first_failure: Option<FailedRun>,
}

/// The result of one solver in one subtask.
pub struct SubtaskRecord {
    pub name: String,
    /// The maximum points for the subtask.
    pub points: Points,
    /// The points earned, or `None` if they depend on cases that were not run.
    pub score: Option<Points>,
    pub verdict: Verdict,
    pub first_failed_case: Option<usize>,
}

pub struct FailedRun {
    pub case: usize,
    pub run: RunResult,
}

impl SuiteDetails {
    pub fn new(runs: &SuiteRuns, scorer: &Scorer) -> Self {
        let first_skipped = runs.0.iter().find(|(_, run)| run.verdict == Verdict::Skipped);
        let first_failure = runs.failures().next();
        let subtasks = scorer.by_subtask(runs).map(|result| SubtaskRecord {
            name: result.definition.name.clone(),
            points: result.definition.points,
            score: result.score,
            verdict: result.verdict,
            first_failed_case: result.first_failure,
        });

        Self {
            passed: runs.passed(),
            total: runs.0.len(),
            skipped: runs.skipped(),
            skip_reason: first_skipped.map(|(_, run)| run.note()),
            max_cpu: runs.max_cpu(),
            max_memory: runs.max_memory(),
            score: scorer.score(runs),
            subtasks: subtasks.collect(),
            first_failure: first_failure.map(|(case, run)| FailedRun { case, run: run.clone() }),
        }
    }

    /// Returns the passed cases and the total as a table shows them, such as `17/20`.
    pub fn passed_of_total(&self) -> String {
        format!("{}/{}", self.passed, self.total)
    }

    pub fn first_failed_case(&self) -> Option<usize> {
        self.first_failure.as_ref().map(|failure| failure.case)
    }

    pub fn max_cpu_ms(&self) -> Option<u64> {
        self.max_cpu.map(|cpu| cpu.as_millis() as u64)
    }

    pub fn max_memory_kib(&self) -> Option<u64> {
        self.max_memory.map(ByteSize::as_kib)
    }
}
