//! A solver's score: by subtasks where the suite has them, else by cases.

use super::SuiteRuns;
use crate::job::{Earned, JobResult};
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

impl<'a> Scorer<'a> {
    pub fn of(suite: &'a Suite) -> Self {
        Self { subtasks: suite.subtasks.with_counted_cases(), cases: suite.cases.len() }
    }

    /// Tells whether the runs earn none, some or all of the points. That may be known even where
    /// the score is not.
    pub fn earned(&self, runs: &SuiteRuns) -> Earned {
        let verdicts: Vec<Verdict> = if self.subtasks.is_empty() {
            (0..self.cases).map(|case| runs.verdict_on(case)).collect()
        } else {
            let scored = self.by_subtask(runs).filter(|result| result.terms.points > Points::ZERO);
            scored.map(|result| result.verdict).collect()
        };
        let has_won = verdicts.contains(&Verdict::Accepted);
        let has_lost = verdicts.iter().any(|verdict| verdict.fails_a_case());

        if has_won && has_lost {
            Earned::Part
        } else if verdicts.contains(&Verdict::Skipped) {
            Earned::Unknown
        } else if has_won {
            Earned::All
        } else {
            Earned::Nothing
        }
    }

    pub fn by_subtask(&self, runs: &SuiteRuns) -> impl Iterator<Item = SubtaskResult<'a>> {
        self.subtasks.iter().map(|(terms, cases)| {
            let verdicts = cases.iter().map(|&case| (case, runs.verdict_on(case)));
            let mut others = verdicts.filter(|(_, verdict)| *verdict != Verdict::Accepted);
            let failure = others.clone().find(|(_, verdict)| verdict.fails_a_case());
            SubtaskResult {
                terms,
                verdict: failure.or_else(|| others.next()).map_or(Verdict::Accepted, |it| it.1),
                first_failure: failure.map(|(case, _)| case),
            }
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
