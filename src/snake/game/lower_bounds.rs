//! Lower bounds on the size of any case that has some property.
//!
//! They can prove that no such case exists within the given limits. For example, a snake needs
//! three turns to bite itself, so no case with at most two turns ends in a bite.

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
    /// The second of the last turn that the snake makes before it dies.
    pub last_turn_made: u32,
    /// The length of the game, which is the answer.
    pub seconds: u32,
    /// The number of distinct cells that the head visits.
    pub cells: u32,
}

impl LowerBounds {
    /// Returns whether a case within `limits` could be large enough to reach all of these bounds.
    ///
    /// `false` proves that no case within `limits` has the property. `true` does not prove that
    /// one exists.
    pub fn fit_within(self, limits: Limits) -> bool {
        let size = u64::from(limits.size());
        let turns = u64::from(limits.turns());

        // The snake can go straight for at most `size - 1` moves without hitting a wall, so each
        // turn that it makes comes at most that long after the previous turn. After its last turn,
        // it hits a wall within `size` moves.
        let max_last_turn_made = (turns * (size - 1)).min(limits.last_turn().into());
        let max_seconds = max_last_turn_made + size;

        // The turns split the path into `turns + 1` straight runs, which alternate between rows and
        // columns, starting with a row. At best the head visits every cell of these rows and
        // columns. The cells where they cross are subtracted so that none is counted twice.
        let rows = (turns / 2 + 1).min(size);
        let columns = turns.div_ceil(2).min(size);
        let max_cells = ((rows + columns) * size - rows * columns).min(max_seconds);

        self.size <= limits.size()
            && self.apples <= limits.max_apples()
            && self.turns <= limits.turns()
            && self.last_turn <= limits.last_turn()
            && u64::from(self.last_turn_made) <= max_last_turn_made
            && u64::from(self.seconds) <= max_seconds
            && u64::from(self.cells) <= max_cells
    }
}

/// Returns the fewest turns that the snake needs before it can survive a move towards `heading`.
///
/// North takes three, because a left turn from the start leads off the board.
pub fn min_turns_to_face(heading: Heading) -> u32 {
    match heading {
        Heading::East => 0,
        Heading::South => 1,
        Heading::West => 2,
        Heading::North => 3,
    }
}
