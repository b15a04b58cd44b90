//! The basic types of the game: cells, headings, turns and seconds.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::text::{Message, ToMessage, messages, same_in_every_language};

/// A position on the board, with rows and columns counted from 1. On an N x N board, a cell just
/// outside the edge has a row or a column of 0 or N + 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    /// The top left cell, on which the snake starts.
    pub const START: Self = Self { row: 1, col: 1 };

    /// Returns the neighbouring cell towards `heading`. `self` must be on the board.
    pub fn step(self, heading: Heading) -> Self {
        let Self { row, col } = self;
        match heading {
            Heading::East => Self { row, col: col + 1 },
            Heading::South => Self { row: row + 1, col },
            Heading::West => Self { row, col: col - 1 },
            Heading::North => Self { row: row - 1, col },
        }
    }

    /// Returns the neighbouring cell like [`step`](Self::step), but also works outside the board.
    /// Returns `None` if the row or the column would become negative.
    pub fn checked_step(self, heading: Heading) -> Option<Self> {
        match heading {
            Heading::North if self.row == 0 => None,
            Heading::West if self.col == 0 => None,
            _ => Some(self.step(heading)),
        }
    }

    /// Returns the cell with its row and its column swapped.
    pub fn transposed(self) -> Self {
        Self { row: self.col, col: self.row }
    }

    pub fn is_on_board(self, size: u32) -> bool {
        (1..=size).contains(&self.row) && (1..=size).contains(&self.col)
    }

    /// Returns how many moves towards `heading` stay on the board. `self` must be on the board.
    pub fn cells_to_wall(self, heading: Heading, size: u32) -> u32 {
        match heading {
            Heading::East => size - self.col,
            Heading::South => size - self.row,
            Heading::West => self.col - 1,
            Heading::North => self.row - 1,
        }
    }

    /// Returns the index of this cell in a row-major array of the board.
    pub fn index(self, size: u32) -> usize {
        (self.row as usize - 1) * size as usize + (self.col as usize - 1)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

same_in_every_language!(Cell, Second);

/// Returns how many apples fit on a board of `size`: one on every cell except the start.
pub fn max_apples_on_board(size: u32) -> u32 {
    size.saturating_mul(size).saturating_sub(1)
}

messages! {
    /// The direction in which the snake moves. North is towards row 1.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Heading {
        East,
        South,
        West,
        North,
    }
}

impl Heading {
    /// The heading with which the snake starts.
    pub const START: Self = Self::East;
    /// All headings in the order of their declaration, so `heading as usize` indexes this array.
    pub const CLOCKWISE: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// Returns the heading after a turn to `side`.
    pub fn turned(self, side: Side) -> Self {
        let clockwise_quarter_turns = match side {
            Side::Left => 3,
            Side::Right => 1,
        };
        Self::CLOCKWISE[(self as usize + clockwise_quarter_turns) % 4]
    }

    pub fn reversed(self) -> Self {
        self.turned(Side::Right).turned(Side::Right)
    }

    /// Returns the side to turn to in order to face `other`, or `None` if `other` is straight ahead
    /// or behind.
    pub fn side_towards(self, other: Self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.turned(side) == other)
    }
}

/// The direction of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Returns the letter for this side in a case file. The problem uses `D`, not `R`, for right.
    pub fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'D',
        }
    }
}

impl ToMessage for Side {
    fn to_message(&self) -> Message {
        self.letter().to_message()
    }
}

/// A second of the game. The first move is made in second 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Second(pub u32);

impl Second {
    /// The time before the first move.
    pub const START: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Returns the second before this one, which must not be [`Second::START`].
    pub fn previous(self) -> Self {
        Self(self.0 - 1)
    }
}

impl Display for Second {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A turn of the snake. It happens after the move of second `at`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub at: Second,
    pub side: Side,
}
