//! The result of playing a case: the answer, what the head hit, and the snake's length.

use std::fmt::{self, Display};

use super::Second;
use crate::text::same_in_every_language;

/// What the head ran into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Wall,
    /// The head hit a part of the snake other than its last cell.
    Body,
    /// The head hit the last cell of the snake, which the tail was about to leave.
    Tail,
}

impl Ending {
    /// Returns the ending for a snake that runs into itself. `on_tail` says whether the head hit
    /// the snake's last cell.
    pub fn bite(on_tail: bool) -> Self {
        if on_tail { Self::Tail } else { Self::Body }
    }
}

same_in_every_language!(Ending);

/// Writes the word that reports use in their `ending` column. It is never translated.
impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wall => "wall",
            Self::Body => "body",
            Self::Tail => "tail",
        })
    }
}

/// The result of playing a case to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// The second in which the game ends.
    pub answer: Second,
    pub ending: Ending,
    /// The length of the snake when the game ends.
    pub length: usize,
    /// The number of turns that the snake makes before it dies.
    pub turns_taken: usize,
}

impl Outcome {
    pub fn apples_eaten(self) -> usize {
        // The snake starts with one cell, and grows by one cell for each apple.
        self.length - 1
    }
}
