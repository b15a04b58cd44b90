//! What happens in a game, in words.

use std::fmt::{self, Display};

use crate::game::{Cell, Heading, Side};
use crate::mistakes::Predicted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GameEvent {
    Eats {
        cell: Cell,
        length: usize,
    },
    Turns(Side, Heading),
    /// The head enters the cell that the tail left in the second before.
    NearMiss(Cell),
    /// The head enters a cell of the body, and the game goes on.
    RunsThrough(Cell),
    HitsWall(Heading),
    HitsBody(Cell),
    HitsTail(Cell),
    GivesUp,
    /// The last word of a modelled solver.
    Ends(Predicted),
}

impl Display for GameEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Eats { cell, length } => write!(f, "eats at {cell}; length {length}"),
            Self::Turns(side, heading) => write!(f, "{}: now heads {heading}", side.letter()),
            Self::NearMiss(cell) => write!(f, "just misses its tail at {cell}"),
            Self::RunsThrough(cell) => write!(f, "runs through itself at {cell}"),
            Self::HitsWall(wall) => write!(f, "hits the {wall} wall"),
            Self::HitsBody(cell) => write!(f, "hits its body at {cell}"),
            Self::HitsTail(cell) => write!(f, "hits its tail at {cell}"),
            Self::GivesUp => f.write_str("stops with the snake alive"),
            Self::Ends(predicted) => predicted.fmt(f),
        }
    }
}
