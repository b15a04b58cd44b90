//! `CaseBuilder`: a snake that is moved one second at a time, and can always still be turned into a
//! valid case.

use super::trail::{Arrival, Trail};
use crate::game::{Cell, Ending, Heading, Limits, Second, Side, Turn, Visits};
use crate::generate::scope::Counts;

pub struct CaseBuilder {
    pub(super) counts: Counts,
    pub(super) limits: Limits,
    /// The body is the last of its cells.
    pub(super) trail: Trail,
    pub(super) turns: Vec<Turn>,
    pub(super) visits: Visits,
    heading: Heading,
    eaten: u32,
    /// Cells never entered. Only these can hold an apple that is still uneaten.
    fresh_cells: u64,
}

/// A state that the builder can be rewound to.
#[derive(Clone, Copy)]
pub struct Mark {
    second: Second,
    turns: usize,
    heading: Heading,
}

impl CaseBuilder {
    pub fn new(counts: Counts, limits: Limits) -> Self {
        let mut visits = Visits::new(counts.size);
        visits.set(Cell::START, Some(Second::START));
        Self {
            counts,
            limits,
            trail: Trail::at_start(),
            turns: Vec::new(),
            visits,
            heading: Heading::START,
            eaten: 0,
            fresh_cells: u64::from(counts.size).pow(2) - 1,
        }
    }

    pub fn now(&self) -> Second {
        self.trail.now()
    }

    pub fn size(&self) -> u32 {
        self.counts.size
    }

    pub fn head(&self) -> Cell {
        self.trail.head()
    }

    pub fn heading(&self) -> Heading {
        self.heading
    }

    pub fn eaten(&self) -> u32 {
        self.eaten
    }

    pub fn length(&self) -> u32 {
        self.eaten + 1
    }

    pub fn turns_left(&self) -> u32 {
        self.counts.turns - self.turns.len() as u32
    }

    pub fn seconds_since_turn(&self) -> u32 {
        self.now().0 - self.turns.last().map_or(0, |turn| turn.at.0)
    }

    /// How many cells the snake must move before it may turn: a second has at most one turn.
    pub fn can_turn_in(&self) -> u32 {
        u32::from(self.seconds_since_turn() == 0)
    }

    pub fn just_ate(&self) -> bool {
        self.trail.arrival_at(self.now()) == Arrival::Meal
    }

    pub fn ate_since_turn(&self) -> bool {
        let mut run = (0..self.seconds_since_turn()).map(|ago| Second(self.now().0 - ago));
        run.any(|second| self.trail.arrival_at(second) == Arrival::Meal)
    }

    /// Whether the cell that was entered in `second` had never been entered before.
    pub fn was_fresh(&self, second: Second) -> bool {
        self.trail.arrival_at(second) != Arrival::Return
    }

    pub fn fresh_cells(&self) -> u64 {
        self.fresh_cells
    }

    pub fn is_fresh(&self, cell: Cell) -> bool {
        cell.is_on_board(self.counts.size) && self.visits.get(cell).is_none()
    }

    /// The cells on which the snake has eaten, in order.
    pub fn meals(&self) -> impl Iterator<Item = Cell> {
        let seconds = self.trail.seconds_of(Arrival::Meal);
        seconds.map(|second| self.trail.cell_at(second))
    }

    /// How the game would end if the next move went towards `heading`.
    pub fn obstacle(&self, heading: Heading) -> Option<Ending> {
        let cell = self.head().step(heading);
        if !cell.is_on_board(self.counts.size) {
            return Some(Ending::Wall);
        }
        let segment = self.now().0 - self.visits.get(cell)?.0 + 1;
        (segment <= self.length()).then(|| Ending::bite(segment == self.length()))
    }

    /// Whether a turn must be made now for the remaining turns to fit under the limit of X.
    pub fn must_turn(&self) -> bool {
        self.turns_left() > self.limits.last_turn().saturating_sub(self.now().0)
    }

    /// Moves one cell, unless that would end the game or a turn is due.
    ///
    /// The snake eats if `should_eat` is set and it can. It also eats once the remaining apples
    /// need every fresh cell.
    pub fn advance(&mut self, should_eat: bool) -> bool {
        if self.must_turn() || self.obstacle(self.heading).is_some() {
            return false;
        }
        let cell = self.head().step(self.heading);
        let earlier_visit = self.visits.get(cell);
        let apples_left = u64::from(self.counts.apples - self.eaten);
        let ate = earlier_visit.is_none()
            && apples_left > 0
            && (should_eat || apples_left == self.fresh_cells);
        self.fresh_cells -= u64::from(earlier_visit.is_none());
        self.eaten += u32::from(ate);
        self.trail.push(self.heading, ate, earlier_visit);
        self.visits.set(cell, Some(self.now()));
        true
    }

    /// Turns, unless no turn is left or this second cannot take one.
    pub fn turn(&mut self, side: Side) -> bool {
        let allowed = self.turns_left() > 0 && self.seconds_since_turn() > 0;
        if allowed {
            self.turns.push(Turn { at: self.now(), side });
            self.heading = self.heading.turned(side);
        }
        allowed
    }

    pub fn mark(&self) -> Mark {
        Mark { second: self.now(), turns: self.turns.len(), heading: self.heading }
    }

    pub fn rewind(&mut self, mark: Mark) {
        while self.now() > mark.second {
            let (cell, ate) = (self.head(), self.just_ate());
            let earlier_visit = self.trail.pop();
            self.visits.set(cell, earlier_visit);
            self.fresh_cells += u64::from(earlier_visit.is_none());
            self.eaten -= u32::from(ate);
        }
        self.turns.truncate(mark.turns);
        self.heading = mark.heading;
    }

    /// Plays `manoeuvre` until it succeeds, at most `tries` times. Each failure is undone.
    pub fn attempt(&mut self, tries: u32, mut manoeuvre: impl FnMut(&mut Self) -> bool) -> bool {
        let start = self.mark();
        (0..tries).any(|_| {
            let succeeded = manoeuvre(self);
            if !succeeded {
                self.rewind(start);
            }
            succeeded
        })
    }
}
