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
