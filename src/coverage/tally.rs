//! Counting, for each coverage goal, the cases of a suite that meet it.

use super::{Coverage, DecidingCount, GoalId};

/// The count for one goal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GoalTally {
    /// How many cases meet it.
    pub cases: usize,
    /// The index in the suite of the first such case.
    pub first_case: Option<usize>,
}

pub struct Tally {
    goals: Vec<GoalTally>,
    pub cases: usize,
    pub apples: DecidingCount,
    pub turns: DecidingCount,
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
    /// Counts the next case of the suite.
    pub fn add(&mut self, coverage: &Coverage) {
        for id in &coverage.met {
            let of_goal = &mut self.goals[id.index()];
            of_goal.cases += 1;
            of_goal.first_case.get_or_insert(self.cases);
        }
        self.cases += 1;
        self.apples = self.apples.and(coverage.apples);
        self.turns = self.turns.and(coverage.turns);
    }

    pub fn of_goal(&self, id: GoalId) -> GoalTally {
        self.goals[id.index()]
    }

    pub fn missing(&self) -> impl Iterator<Item = GoalId> {
        GoalId::all().filter(|&id| self.of_goal(id).cases == 0)
    }
}
