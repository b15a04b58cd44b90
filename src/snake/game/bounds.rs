//! Accessors that give the four numbers in [`Limits`] their meaning in Snake.
//!
//! N, K, L and X are the letters that the problem statement uses for these numbers.

use super::max_apples_on_board;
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

    /// Returns the limit on apples, or the number that fit on the largest board if that is smaller.
    pub fn max_apples(self) -> u32 {
        self.apples().min(max_apples_on_board(self.size()))
    }

    /// Returns the limit on L, the number of turns.
    pub fn turns(self) -> u32 {
        self.fields()[2]
    }

    /// Whether N, K or L may be larger than in the original problem, whose limits are
    /// `Limits::BOJ`. A simple solver may then be too slow.
    pub fn exceeds_default(self) -> bool {
        self.size() > Self::BOJ.size()
            || self.max_apples() > Self::BOJ.apples()
            || self.turns() > Self::BOJ.turns()
    }

    /// Returns the limit on X, the second of a turn.
    pub fn last_turn(self) -> u32 {
        self.fields()[3]
    }
}
