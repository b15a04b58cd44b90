//! Builds a case by laying out the path of the snake first, and adding the apples afterwards.
//!
//! X is the second of a turn, and the *limit on X* is the last second in which a turn may be
//! listed.

use rustc_hash::FxHashSet;

use crate::snake::game::{Case, Cell, Heading, Second, Side, Turn, Violation, max_apples_on_board};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};

/// The path that the head would take if the snake never ran into itself.
///
/// Unlike [`CaseBuilder`](super::CaseBuilder), it does not simulate the body, so the real game may
/// end before the path does. Its advantage is that it works however tight the limits are.
pub struct PlainPath {
    /// The limits, and the allowed ranges of the board size, the apples and the turns.
    scope: Scope,
    size: u32,
    /// The cell of the head in each second, starting with second 0.
    pub cells: Vec<Cell>,
    heading: Heading,
    turns: Vec<Turn>,
}

impl PlainPath {
    /// Starts a path on a board of `size`.
    pub fn new(scope: Scope, size: u32) -> Self {
        Self { scope, size, cells: vec![Cell::START], heading: Heading::START, turns: Vec::new() }
    }

    /// Returns the second of the latest move.
    pub fn now(&self) -> u32 {
        self.cells.len() as u32 - 1
    }

    pub fn turns_taken(&self) -> u32 {
        self.turns.len() as u32
    }

    fn head(&self) -> Cell {
        self.cells[self.cells.len() - 1]
    }

    /// Returns the number of cells between the head and the wall ahead.
    pub fn room_ahead(&self) -> u32 {
        self.head().cells_to_wall(self.heading, self.size)
    }

    /// Returns the number of cells between the head and the wall on `side`.
    pub fn room_to(&self, side: Side) -> u32 {
        self.head().cells_to_wall(self.heading.turned(side), self.size)
    }

    /// Goes straight on for `cells` cells, but at least one, in preparation for a turn. It stops
    /// early at a wall, or where going on would push this turn or a later one past the limit on X.
    ///
    /// Returns `false`, without moving, if no further turn is possible.
    pub fn run_before_turn(&mut self, cells: u32) -> bool {
        // Each turn that the case must still list after this one needs a second of its own.
        let later_turns = self.scope.turns.min.saturating_sub(self.turns_taken() + 1);
        let seconds_left = (self.scope.limits.last_turn() - later_turns).saturating_sub(self.now());

        let cells = cells.max(1).min(self.room_ahead()).min(seconds_left);
        if cells == 0 || self.turns_taken() >= self.scope.turns.max {
            return false;
        }
        self.run(cells);
        true
    }

    /// Turns to `side`. It must follow a successful [`run_before_turn`](Self::run_before_turn).
    pub fn turn(&mut self, side: Side) {
        self.turns.push(Turn { at: Second(self.now()), side });
        self.heading = self.heading.turned(side);
    }

    /// Goes straight on to the last cell before the wall.
    pub fn run_to_wall(&mut self) {
        self.run(self.room_ahead());
    }

    fn run(&mut self, cells: u32) {
        for _ in 0..cells {
            self.cells.push(self.head().step(self.heading));
        }
    }

    /// Returns up to `max` cells of the path. They begin after the start cell, and end before the
    /// path first returns to a cell.
    pub fn cells_before_first_revisit(&self, max: usize) -> Vec<Cell> {
        let mut visited = FxHashSet::from_iter([Cell::START]);
        let after_start = self.cells.iter().copied().skip(1);
        after_start.take(max).take_while(|&cell| visited.insert(cell)).collect()
    }

    /// Returns the case with this path and these `apples`. Extra apples and turns are added until
    /// there are as many as `counts` asks for.
    ///
    /// If `ends_at_limit` is set, the extra turns come as late as the limit on X allows.
    pub fn finish(
        mut self,
        rng: &mut Rng,
        mut apples: Vec<Cell>,
        counts: Counts,
        ends_at_limit: bool,
    ) -> Result<Case, Violation> {
        self.pad_apples(rng, &mut apples, counts.apples as usize);
        rng.shuffle(&mut apples);
        self.pad_turns(rng, counts.turns, ends_at_limit);
        Case::new(self.size, &apples, &self.turns, self.scope.limits)
    }

    /// Adds apples until there are `count`. To disturb the game as little as possible, it uses the
    /// cells off the path first, and then the path from its end backwards.
    fn pad_apples(&self, rng: &mut Rng, apples: &mut Vec<Cell>, count: usize) {
        // Take this random number even if no apple is missing. Skipping it would shift all later
        // random numbers, and so change the case that a seed gives.
        let offset = rng.below(max_apples_on_board(self.size).into());
        if apples.len() >= count {
            return;
        }

        // Go through the board row by row from a random cell, and wrap around at the end. The cells
        // are numbered from 0, and the `+ 1` in `index` skips cell 0, which is the start.
        let size = u64::from(self.size);
        let cell_count = size.pow(2) - 1;
        let board = (0..cell_count).map(|step| {
            let index = (offset + step) % cell_count + 1;
            Cell { row: (index / size) as u32 + 1, col: (index % size) as u32 + 1 }
        });

        let path: FxHashSet<_> = self.cells.iter().copied().collect();
        let off_path = board.filter(|cell| !path.contains(cell));
        let mut used_cells: FxHashSet<_> = apples.iter().copied().collect();
        for cell in off_path.chain(self.cells.iter().rev().copied()) {
            if cell != Cell::START && used_cells.insert(cell) {
                apples.push(cell);
                if apples.len() == count {
                    break;
                }
            }
        }
    }

    /// Adds turns in consecutive seconds until there are `count`, or the limit on X is reached. The
    /// new turns come after the end of the path if the limit on X allows that.
    fn pad_turns(&mut self, rng: &mut Rng, count: u32, ends_at_limit: bool) {
        let limit = self.scope.limits.last_turn();
        let last_turn = self.turns.last().map_or(0, |turn| turn.at.0);
        let missing_turns = count.saturating_sub(self.turns_taken()).min(limit - last_turn);

        let latest_start = limit + 1 - missing_turns;
        let start = if ends_at_limit {
            latest_start
        } else {
            latest_start.min(self.now() + rng.between(1, 2))
        };
        for second in start..start + missing_turns {
            self.turns.push(Turn { at: Second(second), side: rng.pick(&Side::BOTH) });
        }
    }
}
