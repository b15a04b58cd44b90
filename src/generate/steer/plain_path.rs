//! A path that is laid out run by run, with apples put on it afterwards. Unlike `CaseBuilder` it
//! promises nothing about the game, and so can meet any ranges.

use rustc_hash::FxHashSet;

use crate::game::{Case, Cell, Heading, Second, Side, Turn, Violation, apple_room};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Scope};

pub struct PlainPath {
    scope: Scope,
    size: u32,
    /// The head's cell in each second, from second 0.
    pub cells: Vec<Cell>,
    heading: Heading,
    turns: Vec<Turn>,
}

impl PlainPath {
    pub fn new(scope: Scope, size: u32) -> Self {
        Self { scope, size, cells: vec![Cell::START], heading: Heading::START, turns: Vec::new() }
    }

    pub fn now(&self) -> u32 {
        self.cells.len() as u32 - 1
    }

    pub fn turns_taken(&self) -> u32 {
        self.turns.len() as u32
    }

    /// The cells up to the wall: ahead, or after a turn to `side`.
    pub fn room(&self, side: Option<Side>) -> u32 {
        let heading = side.map_or(self.heading, |side| self.heading.turned(side));
        self.cells[self.cells.len() - 1].cells_to_wall(heading, self.size)
    }

    /// Goes up to `cells` ahead, as far as the wall and the limits leave a turn possible. False if
    /// they leave none.
    pub fn run_before_turn(&mut self, cells: u32) -> bool {
        let owed = self.scope.turns.min.saturating_sub(self.turns_taken() + 1);
        let seconds = (self.scope.limits.last_turn() - owed).saturating_sub(self.now());
        let cells = cells.max(1).min(self.room(None)).min(seconds);
        let can_turn = cells > 0 && self.turns_taken() < self.scope.turns.max;
        self.run(if can_turn { cells } else { 0 });
        can_turn
    }

    pub fn turn(&mut self, side: Side) {
        let at = Second(self.now());
        self.turns.push(Turn { at, side });
        self.heading = self.heading.turned(side);
    }

    pub fn run_to_wall(&mut self) {
        self.run(self.room(None));
    }

    fn run(&mut self, cells: u32) {
        for _ in 0..cells {
            let next = self.cells[self.cells.len() - 1].step(self.heading);
            self.cells.push(next);
        }
    }

    /// Fills the lists up to `counts`: with apples off the path and turns after its end, where
    /// there is room. With `ends_at_limit` those turns come as late as the limits allow.
    pub fn finish(
        mut self,
        rng: &mut Rng,
        mut apples: Vec<Cell>,
        counts: Counts,
        ends_at_limit: bool,
    ) -> Result<Case, Violation> {
        let (size, limits) = (self.size, self.scope.limits);
        let (first, room) = (rng.below(apple_room(size).into()), u64::from(size).pow(2) - 1);
        let anywhere = (0..room).map(|step| (first + step) % room + 1).map(|index| Cell {
            row: (index / u64::from(size)) as u32 + 1,
            col: (index % u64::from(size)) as u32 + 1,
        });
        let lacking = (counts.apples as usize).saturating_sub(apples.len());
        if lacking > 0 {
            let path: FxHashSet<_> = self.cells.iter().copied().collect();
            let mut taken: FxHashSet<_> = apples.iter().copied().collect();
            let off_path = anywhere.filter(|cell| !path.contains(cell));
            let free = off_path.chain(self.cells.iter().rev().copied());
            let free = free.filter(|&cell| cell != Cell::START && taken.insert(cell));
            apples.extend(free.take(lacking));
        }
        rng.shuffle(&mut apples);

        let last = self.turns.last().map_or(0, |turn| turn.at.0);
        let lacking =
            (counts.turns.saturating_sub(self.turns_taken())).min(limits.last_turn() - last);
        let latest = limits.last_turn() + 1 - lacking;
        let first = match ends_at_limit {
            true => latest,
            false => latest.min(self.now() + rng.between(1, 2)),
        };
        self.turns.extend(
            (first..first + lacking).map(|at| Turn { at: Second(at), side: rng.pick(&Side::BOTH) }),
        );
        Case::new(size, &apples, &self.turns, limits)
    }
}
