//! The coverage of many cases.

use super::{Coverage, GoalId, Share};

/// How a goal stands in a suite.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Standing {
    /// How many cases meet it.
    pub cases: usize,
    /// The place of the first of them in the suite.
    pub first_case: Option<usize>,
}

pub struct Tally {
    standings: Vec<Standing>,
    pub cases: usize,
    pub apples: Share,
    pub turns: Share,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            standings: vec![Standing::default(); GoalId::all().len()],
            cases: 0,
            apples: Share::default(),
            turns: Share::default(),
        }
    }
}

impl Tally {
    /// Counts the next case of the suite.
    pub fn add(&mut self, coverage: &Coverage) {
        for id in &coverage.met {
            let standing = &mut self.standings[id.index()];
            standing.cases += 1;
            standing.first_case.get_or_insert(self.cases);
        }
        self.cases += 1;
        self.apples = self.apples.and(coverage.apples);
        self.turns = self.turns.and(coverage.turns);
    }

    pub fn standing(&self, id: GoalId) -> Standing {
        self.standings[id.index()]
    }

    pub fn missing(&self) -> impl Iterator<Item = GoalId> {
        GoalId::all().filter(|&id| self.standing(id).cases == 0)
    }
}
