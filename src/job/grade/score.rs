//! A solver's score: by subtasks where the suite has them, else by cases.

use super::SuiteRuns;
use crate::job::JobResult;
use crate::judge::Verdict;
use crate::subtask::{Points, Terms};
use crate::suite::Suite;

/// Scores any number of solvers on one suite.
pub struct Scorer<'a> {
    /// Each subtask with the cases that count towards it.
    pub subtasks: Vec<(&'a Terms, Vec<usize>)>,
    case_count: usize,
}

pub struct SubtaskResult<'a> {
    pub terms: &'a Terms,
    /// The verdict of the subtask's first failing case. If none failed, `SKIP` if a case was not
    /// run, otherwise `AC`.
    pub verdict: Verdict,
    pub first_failure: Option<usize>,
}

impl JobResult<SuiteRuns> {
    pub fn scorer(&self) -> Scorer<'_> {
        Scorer::of(&self.cases)
    }
}

impl Suite {
    pub fn full_score(&self) -> Points {
        if self.subtasks.is_empty() { Points::HUNDRED } else { self.subtasks.total() }
    }
}

impl<'a> Scorer<'a> {
    pub fn of(suite: &'a Suite) -> Self {
        Self { subtasks: suite.subtasks.with_counted_cases(), case_count: suite.cases.len() }
    }

    pub fn by_subtask(&self, runs: &SuiteRuns) -> impl Iterator<Item = SubtaskResult<'a>> {
        self.subtasks.iter().map(|(terms, cases)| SubtaskResult {
            terms,
            verdict: runs.verdict_over(cases),
            first_failure: runs.first_failure_among(cases),
        })
    }

    /// Returns `None` if the score depends on cases that were not run.
    pub fn score(&self, runs: &SuiteRuns) -> Option<Points> {
        if !self.subtasks.is_empty() {
            return self.by_subtask(runs).map(|result| result.score()).sum();
        }
        let has_run_all = runs.skipped() == 0 && runs.0.len() == self.case_count;
        has_run_all.then(|| Points::HUNDRED.share(runs.passed() as u64, self.case_count as u64))
    }
}

impl SubtaskResult<'_> {
    pub fn score(&self) -> Option<Points> {
        match self.verdict {
            Verdict::Accepted => Some(self.terms.points),
            Verdict::Skipped => None,
            _ => Some(Points::default()),
        }
    }
}
