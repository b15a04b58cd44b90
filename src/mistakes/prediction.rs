//! The result types of simulating a mistake on a case: each second of the game, why the game
//! stops, and what the solver prints.

use serde::{Deserialize, Serialize};

use crate::game::{Cell, Heading, Second, Side};
use crate::text::messages;

messages! {
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Predicted {
        Prints(u32),
        PrintsNothing,
        Crashes,
        NeverEnds,
        /// The game is still going at the last simulated second.
        PlaysOn,
    }
}

/// Why the game of a solver ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Wall,
    Bite,
    GivesUp,
    Crash,
    Hang,
}

#[derive(Debug, Clone, Copy)]
pub struct Played {
    pub predicted: Predicted,
    /// None if the game is still going.
    pub stop: Option<(Second, Stop)>,
    /// Whether the model lost track of its tail. What a real solver does then depends on its
    /// language.
    pub lost_tail: bool,
}

impl Played {
    /// None unless a real solver would be sure to print this number.
    pub fn number(self) -> Option<u32> {
        match self.predicted {
            Predicted::Prints(number) if !self.lost_tail => Some(number),
            _ => None,
        }
    }

    /// The `result` column of `solve --mistake`.
    pub fn code(self, answer: Second) -> &'static str {
        match self.predicted {
            _ if self.lost_tail => "undefined",
            Predicted::Prints(number) if number == answer.0 => "right",
            Predicted::Prints(_) => "wrong",
            Predicted::PrintsNothing => "no-output",
            Predicted::Crashes => "crash",
            Predicted::NeverEnds | Predicted::PlaysOn => "no-end",
        }
    }
}

/// One step of a solver's game, as a replay records it.
#[derive(Debug, Clone, Copy)]
pub enum Act {
    /// The head is on this cell now. A cell that is not `solid` can be run through.
    Enters {
        cell: Cell,
        solid: bool,
    },
    Eats,
    /// The apple at this index in the list is gone.
    RemovesApple(usize),
    Leaves(Cell),
    Turns(Side, Heading),
}
