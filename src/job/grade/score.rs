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
    cases: usize,
}

pub struct SubtaskResult<'a> {
    pub terms: &'a Terms,
    /// That of its first failing case; else `SKIP` if a case was not run.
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
        Self { subtasks: suite.subtasks.with_counted_cases(), cases: suite.cases.len() }
    }

    pub fn by_subtask(&self, runs: &SuiteRuns) -> impl Iterator<Item = SubtaskResult<'a>> {
        self.subtasks.iter().map(|(terms, cases)| SubtaskResult {
            terms,
            verdict: runs.verdict_over(cases),
            first_failure: runs.first_failure_among(cases),
        })
    }

    /// None if it depends on cases that were not run.
    pub fn score(&self, runs: &SuiteRuns) -> Option<Points> {
        if !self.subtasks.is_empty() {
            return self.by_subtask(runs).map(|it| it.score()).sum();
        }
        (runs.skipped() == 0 && runs.0.len() == self.cases)
            .then(|| Points::HUNDRED.share(runs.passed() as u64, self.cases as u64))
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
