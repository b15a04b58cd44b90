//! Works out which goals a case meets, and adds up the results for a suite.
//!
//! A *goal* is something that at least one case of a suite should do: catch a known mistake, reach
//! a *bound* such as the largest board, or include a *situation* such as a left turn while eating.

use std::cell::LazyCell;

use super::events::Events;
use super::{DecidingCount, Details, Goal, GoalId};
use crate::snake::game::{AppleIndex, Case, Limits, Second, Trace, solve};
use crate::snake::mistakes::MistakeDetector;
use crate::text::messages;

/// The longest game that is examined. Its trace, the record of every move, takes about 250 MB.
const MAX_TRACED_SECONDS: Second = Second(10_000_000);

messages! {
    pub enum ExamineError {
        TooLong { seconds: Second, max: Second },
    }
}

/// What one case contributes to a suite.
pub struct Coverage {
    /// The goals that the case meets.
    pub met: Vec<GoalId>,
    /// A finer measure than the goals, which is used to choose between cases.
    pub details: Details,
    /// How many of the apples affect the answer.
    pub apples: DecidingCount,
    /// How many of the turns affect the answer.
    pub turns: DecidingCount,
}

impl Coverage {
    /// Examines `case` for each of `goals`. The bounds take their values from `limits`.
    pub fn of(
        case: &Case,
        limits: Limits,
        goals: impl Iterator<Item = GoalId>,
    ) -> Result<Self, ExamineError> {
        let apples = AppleIndex::of(case);
        let trace = trace_of(case, &apples)?;
        let mut met = filter_mistakes_and_bounds(&trace, limits, goals);
        let events = Events::of(trace);
        filter_situations(&mut met, &events);
        Ok(Self { met, details: events.details, apples: events.apples, turns: events.turns })
    }
}

/// Returns the goals among `goals` that the case meets. This is faster than [`Coverage::of`] if no
/// goal is a situation, because the game then need not be searched for situations.
pub fn goals_met(
    case: &Case,
    limits: Limits,
    goals: &[GoalId],
) -> Result<Vec<GoalId>, ExamineError> {
    let apples = AppleIndex::of(case);
    let trace = trace_of(case, &apples)?;
    let mut met = filter_mistakes_and_bounds(&trace, limits, goals.iter().copied());
    if met.iter().any(|id| matches!(id.goal(), Goal::Situation(_))) {
        filter_situations(&mut met, &Events::of(trace));
    }
    Ok(met)
}

/// Plays the game and records every move. Fails if the game is too long to record.
fn trace_of<'a>(case: &'a Case, apples: &'a AppleIndex) -> Result<Trace<'a>, ExamineError> {
    Trace::up_to(case, apples, MAX_TRACED_SECONDS).ok_or_else(|| ExamineError::TooLong {
        seconds: solve(case).answer,
        max: MAX_TRACED_SECONDS,
    })
}

/// Returns `goals` without the mistakes that the game does not catch and the bounds that it does
/// not reach.
///
/// All situations stay in the list, for [`filter_situations`] to check. That must come last,
/// because finding the events of the game consumes the trace.
fn filter_mistakes_and_bounds(
    trace: &Trace,
    limits: Limits,
    goals: impl Iterator<Item = GoalId>,
) -> Vec<GoalId> {
    let detector = LazyCell::new(|| MistakeDetector::new(trace));
    goals
        .filter(|id| match id.goal() {
            Goal::Mistake(_, variant) => detector.catches(variant),
            Goal::Bound(bound) => bound.is_reached(trace, limits),
            Goal::Work(method) => method.is_reached(trace, limits),
            Goal::Situation(_) => true,
        })
        .collect()
}

/// Removes from `goals` the situations that do not occur among the game's `events`.
fn filter_situations(goals: &mut Vec<GoalId>, events: &Events) {
    goals.retain(|id| match id.goal() {
        Goal::Situation(situation) => events.contains(situation),
        Goal::Mistake(..) | Goal::Bound(_) | Goal::Work(_) => true,
    });
}

/// Counts, over several cases, how many meet each goal and how many of their apples and turns
/// affect the answer.
pub struct Tally {
    /// The counts for each goal, indexed by [`GoalId::index`].
    goals: Vec<GoalTally>,
    /// The number of cases that have been added.
    pub cases: usize,
    pub apples: DecidingCount,
    pub turns: DecidingCount,
}

/// The cases of a [`Tally`] that meet one goal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GoalTally {
    /// The number of cases that meet the goal.
    pub cases: usize,
    /// The index of the first such case, in the order in which the cases were added.
    pub first_case: Option<usize>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            goals: vec![GoalTally::default(); GoalId::all().len()],
            cases: 0,
            apples: DecidingCount::default(),
            turns: DecidingCount::default(),
        }
    }
}

impl Tally {
    /// Adds the coverage of the next case.
    pub fn add(&mut self, coverage: &Coverage) {
        for id in &coverage.met {
            let goal = &mut self.goals[id.index()];
            goal.cases += 1;
            goal.first_case.get_or_insert(self.cases);
        }
        self.cases += 1;
        self.apples.add(coverage.apples);
        self.turns.add(coverage.turns);
    }

    pub fn of_goal(&self, id: GoalId) -> GoalTally {
        self.goals[id.index()]
    }

    /// Returns the goals under `limits` that no case meets.
    pub fn missing(&self, limits: Limits) -> impl Iterator<Item = GoalId> {
        GoalId::under(limits).filter(|&id| self.of_goal(id).cases == 0)
    }
}
