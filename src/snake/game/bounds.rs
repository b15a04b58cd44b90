//! Snake's names for the four fields of `Limits`.

use super::apple_room;
use crate::problem::Limits;

impl Limits {
    /// Returns the limit on N, the size of the board.
    pub const fn size(self) -> u32 {
        self.fields()[0]
    }

    /// Returns the limit on K, the number of apples.
    pub const fn apples(self) -> u32 {
        self.fields()[1]
    }

    /// Returns the most apples that a case can really have, given that they must fit on the board.
    pub fn max_apples(self) -> u32 {
        self.apples().min(apple_room(self.size()))
    }

    /// Returns the limit on L, the number of turns.
    pub fn turns(self) -> u32 {
        self.fields()[2]
    }

    /// Whether N, K or L may exceed the limits of BOJ, so that a simple solver may be too slow.
    pub fn is_wide(self) -> bool {
        self.size() > Self::BOJ.size()
            || self.max_apples() > Self::BOJ.apples()
            || self.turns() > Self::BOJ.turns()
    }

    /// Returns the limit on X, the second of a turn.
    pub fn last_turn(self) -> u32 {
        self.fields()[3]
    }
}
