//! Lower bounds on the size of a case, which prove that some limits are too tight for a given kind
//! of case.

use super::{Heading, Limits};

/// The minimum values that a case needs in order to have some property, such as exposing a mistake.
/// The default is all zeros, which every case satisfies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LowerBounds {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
    /// The second of the last listed turn.
    pub last_turn: u32,
    /// The second of the last turn that the snake lives to make.
    pub last_taken: u32,
    /// The length of the game, which is the answer.
    pub seconds: u32,
    /// The number of distinct cells that the head visits.
    pub cells: u32,
}

impl LowerBounds {
    /// Returns whether `limits` leave room for these bounds.
    ///
    /// `false` proves that no case within `limits` has the property. `true` does not prove that
    /// one exists.
    pub fn fit_within(self, limits: Limits) -> bool {
        let size = u64::from(limits.size());
        let turns = u64::from(limits.turns());

        // The snake moves at most `size - 1` cells before each turn, and then runs into a wall.
        let max_last_taken = (turns * (size - 1)).min(limits.last_turn().into());
        let max_seconds = max_last_taken + size;

        // The straight runs alternate between rows and columns, starting with a row.
        let rows = (turns / 2 + 1).min(size);
        let columns = turns.div_ceil(2).min(size);
        let max_cells = ((rows + columns) * size - rows * columns).min(max_seconds);

        self.size <= limits.size()
            && self.apples <= limits.max_apples()
            && self.turns <= limits.turns()
            && self.last_turn <= limits.last_turn()
            && u64::from(self.last_taken) <= max_last_taken
            && u64::from(self.seconds) <= max_seconds
            && u64::from(self.cells) <= max_cells
    }
}

/// Returns the fewest turns that the snake needs before it can survive a move towards `heading`.
///
/// North takes three, because a left turn from the start leads off the board.
pub fn turns_to_head(heading: Heading) -> u32 {
    match heading {
        Heading::East => 0,
        Heading::South => 1,
        Heading::West => 2,
        Heading::North => 3,
    }
}
