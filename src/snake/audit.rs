//! Audits a suite: finds which goals it meets, which it misses, and which new cases would meet the
//! missing goals.
//!
//! A *goal* is something that at least one case should do, such as using the largest board or
//! catching a known mistake. A mistake has one or more *variants*, which are exact ways to make it,
//! and each variant is a separate goal.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use crate::files::{AtPath, FileError};
use crate::progress::{Phase, Progress, WorkError, advance_in_parallel};
use crate::snake::coverage::{Coverage, Goal, GoalId, Tally};
use crate::snake::game::Limits;
use crate::snake::generate::{Gaps, contest_groups};
use crate::snake::mistakes::{CataloguedVariant, Mistake};
use crate::snake::suite::case_in;
use crate::subtask::Points;
use crate::suite::{Suite, SuiteCase};
use crate::text::Message;

/// The number of cases that are examined together, so that memory does not grow with the suite.
const BATCH_SIZE: usize = 512;

/// The audit of a whole suite, or of the cases that a solver must pass to score on one subtask.
pub struct Audit {
    /// The name of the subtask, or `None` for a suite without subtasks.
    pub subtask: Option<String>,
    pub limits: Limits,
    /// How many cases meet each goal.
    pub tally: Tally,
    /// For each goal that the suite does not meet, a new case that would meet it or the reason why
    /// none was found.
    pub gaps: Gaps,
    /// The errors of the cases that could not be examined. The tally leaves those cases out.
    pub errors: Vec<FileError>,
    /// The names of the cases, in the order in which they were added to the tally.
    case_names: Vec<String>,
}

/// Whether a suite meets one goal. The variants are ordered from most to least in need of
/// attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum GoalStatus {
    /// The suite does not meet the goal, although a case within the limits could.
    Missed,
    /// The search found no case that meets the goal, but there is no proof that none exists.
    Undecided,
    /// At least one case of the suite meets the goal.
    Met,
    /// No case within the limits can meet the goal.
    Impossible,
}

/// The variant of a mistake that a suite catches least often.
pub struct LeastCaught {
    pub goal_id: GoalId,
    pub mistake: &'static Mistake,
    pub variant: &'static CataloguedVariant,
}

/// The goals that are missed by subtasks that are worth points.
pub struct ScoringGaps {
    /// The names of the mistakes with which a solver would still earn every point.
    pub unpunished_mistakes: Vec<Message>,
    /// How many other goals are missed by at least one subtask that has points.
    pub other_gaps: usize,
}

impl ScoringGaps {
    /// Finds the gaps in `audits`, which must come from [`Audit::for_each_subtask`] for `suite`.
    pub fn of(audits: &[Audit], suite: &Suite) -> Self {
        let has_points = |audit: &&Audit| {
            let mut subtasks = suite.subtasks.0.iter().map(|subtask| &subtask.definition);
            let subtask = subtasks.find(|subtask| Some(&subtask.name) == audit.subtask.as_ref());
            subtask.is_none_or(|subtask| subtask.points > Points::ZERO)
        };
        let scored: Vec<_> = audits.iter().filter(has_points).collect();
        let missed: BTreeSet<GoalId> =
            scored.iter().flat_map(|audit| audit.goals_with_status(GoalStatus::Missed)).collect();

        // A mistake that one subtask misses still costs points if another subtask catches it.
        let (unpunished, others): (Vec<GoalId>, Vec<GoalId>) =
            missed.into_iter().partition(|&id| {
                matches!(id.goal(), Goal::Mistake(..))
                    && scored.iter().all(|audit| audit.case_count(id) == 0)
            });
        Self {
            unpunished_mistakes: unpunished.iter().map(|id| id.goal().name(suite.limits)).collect(),
            other_gaps: others.len(),
        }
    }
}

impl Audit {
    /// Audits each subtask of `suite`, or the whole suite if it has no subtasks.
    pub fn for_each_subtask(
        suite: &Suite,
        progress: &dyn Progress,
    ) -> Result<Vec<Self>, WorkError> {
        if suite.subtasks.is_empty() {
            let cases: Vec<_> = suite.cases.iter().collect();
            return Ok(vec![Self::of_cases(suite, &cases, suite.limits, progress)?]);
        }

        let mut audits = Vec::new();
        for (subtask, indices) in suite.subtasks.with_required_cases() {
            let cases: Vec<_> = indices.into_iter().map(|index| &suite.cases[index]).collect();
            let audit = Self::of_cases(suite, &cases, subtask.limits, progress)?;
            audits.push(Self { subtask: Some(subtask.name.clone()), ..audit });
        }
        Ok(audits)
    }

    /// Audits `cases`, and searches for new cases within `limits` for the goals that `cases` miss.
    fn of_cases(
        suite: &Suite,
        cases: &[&SuiteCase],
        limits: Limits,
        progress: &dyn Progress,
    ) -> Result<Self, WorkError> {
        let mut tally = Tally::default();
        let mut case_names = Vec::new();
        let mut errors = Vec::new();

        progress.begin(Phase::Examining, cases.len() as u64);
        for batch in cases.chunks(BATCH_SIZE) {
            let results = examine_in_parallel(suite, batch, limits, progress)?;
            for (case, result) in batch.iter().zip(results) {
                match result {
                    Ok(coverage) => {
                        tally.add(&coverage);
                        case_names.push(case.name.clone());
                    }
                    Err(error) => errors.push(error),
                }
            }
        }

        let gaps = Gaps::of(tally.missing(limits), &contest_groups(), limits, progress)?;
        Ok(Self { subtask: None, limits, tally, gaps, errors, case_names })
    }

    /// Returns the number of cases that meet a goal.
    pub fn case_count(&self, id: GoalId) -> usize {
        self.tally.of_goal(id).cases
    }

    /// Returns the name of the first case that meets a goal, or an empty string if none does.
    pub fn first_case_name(&self, id: GoalId) -> &str {
        self.tally.of_goal(id).first_case.map_or("", |index| &self.case_names[index])
    }

    pub fn status(&self, id: GoalId) -> GoalStatus {
        if self.case_count(id) > 0 {
            GoalStatus::Met
        } else if self.gaps.impossible.contains(&id) {
            GoalStatus::Impossible
        } else if self.gaps.undecided.contains(&id) && !self.limits.allow(Limits::BOJ) {
            // Every goal is known to be reachable under the default limits, `Limits::BOJ`. So only
            // tighter limits can leave a goal undecided.
            GoalStatus::Undecided
        } else {
            GoalStatus::Missed
        }
    }

    pub fn goals_with_status(&self, status: GoalStatus) -> Vec<GoalId> {
        GoalId::under(self.limits).filter(|&id| self.status(id) == status).collect()
    }

    /// Returns the least caught variant of each mistake. A report has one row for each mistake, and
    /// shows this variant in it. A variant that is impossible to catch is chosen only if the
    /// mistake has no other kind.
    pub fn least_caught_variants(&self) -> Vec<LeastCaught> {
        let rank = |id| (self.status(id), self.case_count(id));

        let mut least_caught: Vec<LeastCaught> = Vec::new();
        for goal_id in GoalId::all() {
            let Goal::Mistake(mistake, variant) = goal_id.goal() else {
                continue;
            };
            let candidate = LeastCaught { goal_id, mistake, variant };
            // The variants of a mistake are consecutive goals.
            match least_caught.last_mut() {
                Some(current) if current.mistake.name == mistake.name => {
                    if rank(goal_id) < rank(current.goal_id) {
                        *current = candidate;
                    }
                }
                _ => least_caught.push(candidate),
            }
        }
        least_caught
    }
}

/// Examines `cases` on all cores, and returns the results in the same order.
fn examine_in_parallel(
    suite: &Suite,
    cases: &[&SuiteCase],
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<Result<Coverage, FileError>>, WorkError> {
    // Start the largest cases first, so that no core is left finishing one while the others idle.
    let mut largest_first: Vec<usize> = (0..cases.len()).collect();
    largest_first.sort_by_key(|&index| Reverse(cases[index].input_size()));

    let mut results = advance_in_parallel(&largest_first, progress, |&index| {
        (index, examine(suite, cases[index], limits))
    })?;
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Finds the goals that one case meets.
fn examine(suite: &Suite, case: &SuiteCase, limits: Limits) -> Result<Coverage, FileError> {
    let path = case.file.as_deref().unwrap_or(Path::new(&case.name));
    Coverage::of(&case_in(suite, case)?, limits, GoalId::all()).at(path)
}
