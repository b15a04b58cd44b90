//! A solver's score: by subtasks where the suite has them, else by cases.

use super::SuiteRuns;
use crate::job::JobResult;
use crate::judge::Verdict;
use crate::subtask::{Points, SubtaskDefinition};
use crate::suite::Suite;

/// Scores any number of solvers on one suite.
pub struct Scorer<'a> {
    /// Each subtask with the cases that count towards it.
    pub subtasks: Vec<(&'a SubtaskDefinition, Vec<usize>)>,
    case_count: usize,
}

pub struct SubtaskResult<'a> {
    /// The subtask's name, points and limits.
    pub definition: &'a SubtaskDefinition,
    /// The verdict of the subtask's first failing case. If none failed, `SKIP` if a case was not
    /// run, otherwise `AC`.
    pub verdict: Verdict,
    /// The points earned, or `None` if they depend on cases that were not run.
    pub score: Option<Points>,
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
        Self { subtasks: suite.subtasks.with_required_cases(), case_count: suite.cases.len() }
    }

    pub fn by_subtask(&self, runs: &SuiteRuns) -> impl Iterator<Item = SubtaskResult<'a>> {
        self.subtasks.iter().map(|(definition, cases)| SubtaskResult {
            definition,
            verdict: runs.verdict_over(cases),
            score: runs.score_in_subtask(definition.points, cases),
            first_failure: runs.first_failure_among(cases),
        })
    }

    /// Returns `None` if the score depends on cases that were not run.
    pub fn score(&self, runs: &SuiteRuns) -> Option<Points> {
        runs.score_on(&self.subtasks, self.case_count)
    }
}
