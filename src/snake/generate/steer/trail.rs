//! A compact record of the path that the snake has taken while a case is being generated.
//!
//! A game can last millions of seconds. So the trail stores only two bytes for each move, and
//! stores the position of the head only at intervals.

use crate::snake::game::{Cell, Heading, Second};

/// The number of seconds between two stored positions. The positions in between are recomputed from
/// the moves.
const SAMPLE_INTERVAL: usize = 16;

/// What the head finds on a cell that it enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// The cell was unvisited and has no apple.
    Empty,
    /// The cell was unvisited and has an apple.
    Apple,
    /// The head has been on the cell before.
    Revisit,
}

#[derive(Clone, Copy)]
struct TrailMove {
    heading: Heading,
    arrival: Arrival,
}

/// The moves of the head, as a stack that supports undoing.
pub struct Trail {
    /// The moves, indexed by second. The entry for second 0 is a placeholder, since the snake is
    /// then on its start cell and has not moved.
    moves: Vec<TrailMove>,
    /// The position of the head in every [`SAMPLE_INTERVAL`]th second.
    sampled_cells: Vec<Cell>,
    /// For each [`Arrival::Revisit`], the second in which the head was last on that cell.
    earlier_visits: Vec<Second>,
    head: Cell,
}

impl Trail {
    /// Creates the trail of a snake that has not moved yet.
    pub fn at_start() -> Self {
        Self {
            moves: vec![TrailMove { heading: Heading::START, arrival: Arrival::Empty }],
            sampled_cells: vec![Cell::START],
            earlier_visits: Vec::new(),
            head: Cell::START,
        }
    }

    /// Returns the second of the latest move.
    pub fn now(&self) -> Second {
        Second(self.moves.len() as u32 - 1)
    }

    pub fn head(&self) -> Cell {
        self.head
    }

    /// Returns what the head found on the cell that it entered in `second`.
    pub fn arrival_at(&self, second: Second) -> Arrival {
        self.moves[second.0 as usize].arrival
    }

    /// Returns the cell that the head entered in `second`.
    pub fn cell_at(&self, second: Second) -> Cell {
        let second = second.0 as usize;
        let sample = second / SAMPLE_INTERVAL;

        // Start from the latest stored position up to `second`, and replay the moves after it.
        let mut cell = self.sampled_cells[sample];
        for later_move in &self.moves[sample * SAMPLE_INTERVAL + 1..second + 1] {
            cell = cell.step(later_move.heading);
        }
        cell
    }

    /// Returns the seconds in which the head entered a cell and found what `arrival` describes.
    /// Second 0 is never included.
    pub fn seconds_of(&self, arrival: Arrival) -> impl Iterator<Item = Second> + Clone {
        self.moves
            .iter()
            .enumerate()
            .skip(1)
            .filter(move |(_, trail_move)| trail_move.arrival == arrival)
            .map(|(second, _)| Second(second as u32))
    }

    /// Returns, for each time that the head revisited a cell, the second of its previous visit.
    pub fn earlier_visits(&self) -> &[Second] {
        &self.earlier_visits
    }

    /// Adds a move. `earlier_visit` is the last second in which the head was on the entered cell.
    pub fn push(&mut self, heading: Heading, ate: bool, earlier_visit: Option<Second>) {
        self.head = self.head.step(heading);
        if self.moves.len().is_multiple_of(SAMPLE_INTERVAL) {
            self.sampled_cells.push(self.head);
        }

        let arrival = match earlier_visit {
            Some(_) => Arrival::Revisit,
            None if ate => Arrival::Apple,
            None => Arrival::Empty,
        };
        self.moves.push(TrailMove { heading, arrival });
        self.earlier_visits.extend(earlier_visit);
    }

    /// Undoes the latest move, and returns the `earlier_visit` with which it was pushed.
    pub fn pop(&mut self) -> Option<Second> {
        let TrailMove { heading, arrival } = self.moves.pop()?;
        self.head = self.head.step(heading.reversed());
        self.sampled_cells.truncate(self.moves.len().div_ceil(SAMPLE_INTERVAL));

        if arrival == Arrival::Revisit { self.earlier_visits.pop() } else { None }
    }
}
