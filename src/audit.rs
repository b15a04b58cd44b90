//! Auditing a suite: which coverage goals it meets, which it misses, and which cases would add
//! them.

use std::cmp::Reverse;
use std::path::Path;

use crate::coverage::{Coverage, Goal, GoalId, Tally};
use crate::files::{AtPath, FileError};
use crate::game::Limits;
use crate::generate::{Gaps, contest_groups};
use crate::mistakes::{Mistake, Variant};
use crate::progress::{Phase, Progress, WorkError, advance_in_parallel};
use crate::suite::{Suite, SuiteCase};

/// How many cases are examined at a time, so that memory does not grow with the suite.
const BATCH: usize = 512;

/// The audit of a whole suite, or of one subtask with the cases that count towards it.
pub struct Audit {
    pub subtask: Option<String>,
    pub limits: Limits,
    pub tally: Tally,
    pub gaps: Gaps,
    /// Cases that could not be examined, and are left out.
    pub errors: Vec<FileError>,
    /// The names of the cases in the tally.
    names: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum GoalStatus {
    Missed,
    /// No case was found, and nothing rules one out.
    Undecided,
    Met,
    Impossible,
}

impl Audit {
    /// One audit for each subtask, or else one of the whole suite.
    pub fn of_each_part(suite: &Suite, progress: &dyn Progress) -> Result<Vec<Self>, WorkError> {
        let subtasks = suite.subtasks.with_counted_cases().into_iter();
        let subtasks =
            subtasks.map(|(terms, cases)| (Some(terms.name.clone()), terms.limits, cases));
        let whole = (suite.subtasks.is_empty())
            .then(|| (None, suite.limits, (0..suite.cases.len()).collect()));
        let parts = subtasks.chain(whole).map(|(subtask, limits, cases)| {
            let cases: Vec<_> = cases.into_iter().map(|it: usize| &suite.cases[it]).collect();
            Ok(Self { subtask, ..Self::of(suite, &cases, limits, progress)? })
        });
        parts.collect()
    }

    fn of(
        suite: &Suite,
        cases: &[&SuiteCase],
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let (mut tally, mut names, mut errors) = (Tally::default(), Vec::new(), Vec::new());
        progress.begin(Phase::Examining, cases.len() as u64);
        for batch in cases.chunks(BATCH) {
            // A large case that starts last would leave the other cores idle.
            let mut largest_first: Vec<_> = (0..batch.len()).collect();
            largest_first.sort_by_key(|&index| Reverse(batch[index].input_size()));
            let mut examined = advance_in_parallel(&largest_first, progress, |&index| {
                (index, examine(suite, batch[index], limits))
            })?;
            examined.sort_by_key(|&(index, _)| index);
            for (case, (_, coverage)) in batch.iter().zip(examined) {
                match coverage {
                    Ok(coverage) => {
                        tally.add(&coverage);
                        names.push(case.name.clone());
                    }
                    Err(error) => errors.push(error),
                }
            }
        }
        Ok(Self {
            subtask: None,
            limits,
            gaps: Gaps::of(tally.missing(), &contest_groups(), limits, progress)?,
            tally,
            errors,
            names,
        })
    }

    /// How many cases meet a goal, and the name of the first one, if any.
    pub fn of_goal(&self, id: GoalId) -> (usize, &str) {
        let of_goal = self.tally.of_goal(id);
        (of_goal.cases, of_goal.first_case.map_or("", |first| &self.names[first]))
    }

    pub fn status(&self, id: GoalId) -> GoalStatus {
        match self.of_goal(id).0 {
            1.. => GoalStatus::Met,
            _ if self.gaps.impossible.contains(&id) => GoalStatus::Impossible,
            // The limits of BOJ are known to allow every goal.
            _ if self.gaps.undecided.contains(&id) && !self.limits.allow(Limits::BOJ) => {
                GoalStatus::Undecided
            }
            _ => GoalStatus::Missed,
        }
    }

    pub fn goals_that_are(&self, status: GoalStatus) -> Vec<GoalId> {
        GoalId::all().filter(|&id| self.status(id) == status).collect()
    }

    /// A mistake counts as caught only as often as the least caught of its possible variants.
    pub fn least_caught_variants(
        &self,
    ) -> impl Iterator<Item = (GoalId, &'static Mistake, &'static Variant)> {
        let mut least: Vec<(GoalId, &Mistake, &Variant)> = Vec::new();
        let rank = |id| (self.status(id), self.of_goal(id).0);
        for id in GoalId::all() {
            let Goal::Mistake(mistake, variant) = id.goal() else {
                continue;
            };
            match least.last_mut().filter(|last| last.1.name == mistake.name) {
                Some(last) if rank(id) < rank(last.0) => *last = (id, mistake, variant),
                Some(_) => {}
                None => least.push((id, mistake, variant)),
            }
        }
        least.into_iter()
    }
}

fn examine(suite: &Suite, case: &SuiteCase, limits: Limits) -> Result<Coverage, FileError> {
    let path = case.file.as_deref().unwrap_or(Path::new(&case.name));
    Coverage::of(&suite.case(case)?, limits, GoalId::all()).at(path)
}
