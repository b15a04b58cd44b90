//! The cells that the head of a steered snake has entered, in under three bytes a second, since a
//! game may last millions.

use crate::game::{Cell, Heading, Second};

/// The cell of every so many seconds is kept; those between follow from the moves.
const SECONDS_PER_CELL: usize = 16;

/// What the head finds on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Fresh,
    Meal,
    Return,
}

pub struct Trail {
    /// From second 0.
    moves: Vec<(Heading, Arrival)>,
    cells: Vec<Cell>,
    /// For each return, when the head was last on its cell.
    earlier_visits: Vec<Second>,
    head: Cell,
}

impl Trail {
    pub fn at_start() -> Self {
        Self {
            moves: vec![(Heading::START, Arrival::Fresh)],
            cells: vec![Cell::START],
            earlier_visits: Vec::new(),
            head: Cell::START,
        }
    }

    pub fn now(&self) -> Second {
        Second(self.moves.len() as u32 - 1)
    }

    pub fn head(&self) -> Cell {
        self.head
    }

    pub fn arrival_at(&self, second: Second) -> Arrival {
        self.moves[second.0 as usize].1
    }

    pub fn cell_at(&self, second: Second) -> Cell {
        let kept = second.0 as usize / SECONDS_PER_CELL;
        let since = self.moves[kept * SECONDS_PER_CELL..=second.0 as usize].iter();
        (since.skip(1)).fold(self.cells[kept], |cell, &(heading, _)| cell.step(heading))
    }

    /// The seconds of one kind of arrival, from second 1.
    pub fn seconds_of(&self, arrival: Arrival) -> impl Iterator<Item = Second> + Clone {
        let moves = (0..).map(Second).zip(&self.moves).skip(1);
        moves.filter_map(move |(second, it)| (it.1 == arrival).then_some(second))
    }

    pub fn earlier_visits(&self) -> &[Second] {
        &self.earlier_visits
    }

    pub fn push(&mut self, heading: Heading, ate: bool, earlier_visit: Option<Second>) {
        self.head = self.head.step(heading);
        if self.moves.len().is_multiple_of(SECONDS_PER_CELL) {
            self.cells.push(self.head);
        }
        let arrival = match earlier_visit {
            Some(_) => Arrival::Return,
            None if ate => Arrival::Meal,
            None => Arrival::Fresh,
        };
        self.moves.push((heading, arrival));
        self.earlier_visits.extend(earlier_visit);
    }

    /// Undoes the last move, and returns its earlier visit.
    pub fn pop(&mut self) -> Option<Second> {
        let (heading, arrival) = self.moves.pop()?;
        self.head = self.head.step(heading.reversed());
        (self.cells).truncate(self.moves.len().div_ceil(SECONDS_PER_CELL));
        self.earlier_visits.pop_if(|_| arrival == Arrival::Return)
    }
}
