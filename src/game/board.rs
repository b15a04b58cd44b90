//! The basic types of the game: cells, headings, turns and seconds.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::text::{Message, ToMessage, messages, same_in_every_language};

/// A row and a column, both counted from 1. Just off the board, one of them is 0 or N + 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    pub const START: Self = Self { row: 1, col: 1 };

    /// The next cell towards `heading`, from a cell on the board.
    pub fn step(self, heading: Heading) -> Self {
        let Self { row, col } = self;
        match heading {
            Heading::East => Self { row, col: col + 1 },
            Heading::South => Self { row: row + 1, col },
            Heading::West => Self { row, col: col - 1 },
            Heading::North => Self { row: row - 1, col },
        }
    }

    /// Like [`step`](Self::step), also from a cell that is off the board.
    pub fn beside(self, heading: Heading) -> Option<Self> {
        let at_zero = match heading {
            Heading::North => self.row == 0,
            Heading::West => self.col == 0,
            Heading::East | Heading::South => false,
        };
        (!at_zero).then(|| self.step(heading))
    }

    pub fn transposed(self) -> Self {
        Self { row: self.col, col: self.row }
    }

    pub fn is_on_board(self, size: u32) -> bool {
        (1..=size).contains(&self.row) && (1..=size).contains(&self.col)
    }

    /// How many cells lie between a cell on the board and the wall towards `heading`.
    pub fn cells_to_wall(self, heading: Heading, size: u32) -> u32 {
        match heading {
            Heading::East => size - self.col,
            Heading::South => size - self.row,
            Heading::West => self.col - 1,
            Heading::North => self.row - 1,
        }
    }

    /// The index of a cell on the board in a row-major array.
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

/// How many apples fit on a board: one on every cell but the start.
pub fn apple_room(size: u32) -> u32 {
    size.saturating_mul(size).saturating_sub(1)
}

messages! {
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
    pub const START: Self = Self::East;
    pub const CLOCKWISE: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    pub fn turned(self, side: Side) -> Self {
        let quarters = match side {
            Side::Left => 3,
            Side::Right => 1,
        };
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }

    pub fn reversed(self) -> Self {
        self.turned(Side::Right).turned(Side::Right)
    }

    /// The turn that leads to `other`, if one does.
    pub fn side_towards(self, other: Self) -> Option<Side> {
        let mut sides = Side::BOTH.into_iter();
        sides.find(|&side| self.turned(side) == other)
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
    pub const START: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Display for Second {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A turn, made after the move of its second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub at: Second,
    pub side: Side,
}
