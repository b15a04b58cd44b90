//! The coverage of many cases.

use super::{Coverage, DecidingCount, GoalId};

/// How a goal stands in a suite.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct GoalTally {
    /// How many cases meet it.
    pub cases: usize,
    /// The place of the first of them in the suite.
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
