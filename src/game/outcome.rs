//! The result of playing a case: the answer, what the head hit, and the snake's length.

use std::fmt::{self, Display};

use super::Second;
use crate::text::same_in_every_language;

/// What the head ran into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Wall,
    /// Any part of the snake but the tail.
    Body,
    /// Exactly the cell that the tail was about to leave.
    Tail,
}

impl Ending {
    pub fn bite(on_tail: bool) -> Self {
        if on_tail { Self::Tail } else { Self::Body }
    }
}

same_in_every_language!(Ending);

/// The code in the `ending` column.
impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wall => "wall",
            Self::Body => "body",
            Self::Tail => "tail",
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// The second in which the game ends.
    pub answer: Second,
    pub ending: Ending,
    /// The snake's cells at the end.
    pub length: usize,
    pub turns_taken: usize,
}

impl Outcome {
    pub fn apples_eaten(self) -> usize {
        self.length - 1
    }
}
