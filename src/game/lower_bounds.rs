//! Lower bounds on what a case must have, and whether some limits leave room for them.

use super::{Heading, Limits};

/// What every case with some property has at least. The default demands nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LowerBounds {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
    /// The largest X.
    pub last_turn: u32,
    /// The largest X of a turn that is taken.
    pub last_taken: u32,
    /// The answer.
    pub seconds: u32,
    /// The different cells that the head is on.
    pub cells: u32,
}

impl LowerBounds {
    /// False proves that no case within `limits` has the property. True proves nothing.
    pub fn fit(self, limits: Limits) -> bool {
        let (size, turns) = (u64::from(limits.size()), u64::from(limits.turns()));
        // No run is longer than the board, and after the last turn there is only one.
        let last_taken = (turns * (size - 1)).min(limits.last_turn().into());
        let seconds = last_taken + size;
        // The runs lie in rows and in columns by turns.
        let [rows, columns] = [turns / 2 + 1, turns.div_ceil(2)].map(|lines| lines.min(size));
        let cells = ((rows + columns) * size - rows * columns).min(seconds);
        self.size <= limits.size()
            && self.apples <= limits.max_apples()
            && self.turns <= limits.turns()
            && self.last_turn <= limits.last_turn()
            && u64::from(self.last_taken) <= last_taken
            && u64::from(self.seconds) <= seconds
            && u64::from(self.cells) <= cells
    }
}

/// The fewest turns before a move with this heading that stays on the board.
pub fn turns_to_head(heading: Heading) -> u32 {
    heading as u32
}
