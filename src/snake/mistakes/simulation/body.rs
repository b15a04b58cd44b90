//! The snake's body in a simulated solver: the marks on its board, and its queue of cells.
//!
//! In a correct solver, the marked cells are exactly the cells in the queue. Many mistakes make the
//! two differ.
//!
//! The solver's bugs are given as *variants*, each of which is one exact way to make a mistake. The
//! `active` arguments contain the variants that are in effect in the current second.

use std::collections::VecDeque;

use super::active::ActiveVariants;
use crate::snake::game::{Case, Cell, CellSet, Heading};
use crate::snake::mistakes::variant::{BeyondBoard, Kind, SharedBoard, Variant};

pub struct Body<'a> {
    case: &'a Case,
    /// The cells that the solver's board marks as body.
    marked: CellSet,
    /// The queue of body cells. For a solver without a queue, it holds only the tail.
    tail_to_head: VecDeque<Cell>,
    /// Whether the solver keeps a queue. A solver without a queue has to guess where its tail goes
    /// next.
    has_queue: bool,
    /// Whether all rows of the solver's board are the same list, as with `[[0] * n] * n` in Python.
    /// Marking a cell then marks its whole column.
    has_shared_rows: bool,
    /// Whether the solver marks the new head only after it has freed the tail.
    marks_head_last: bool,
    /// The cell that the tail left most recently.
    last_vacated: Option<Cell>,
    tail_move_count: u32,
    /// The tail's own heading, for [`Variant::TailTurnsAtWalls`].
    tail_heading: Heading,
    /// The index of the tail's next turn, also for [`Variant::TailTurnsAtWalls`].
    tail_next_turn: usize,
    /// Whether the solver has ever failed to find a cell on the board for its tail to move to.
    pub lost_tail: bool,
}

impl<'a> Body<'a> {
    pub fn new(case: &'a Case, active: &ActiveVariants) -> Self {
        let guesses_tail =
            active.has_any([Kind::TailByNeighbour, Kind::TailFollowsHead, Kind::TailTurnsAtWalls]);
        Self {
            case,
            marked: CellSet::new(case.size()),
            tail_to_head: VecDeque::from([Cell::START]),
            has_queue: !guesses_tail,
            has_shared_rows: active.has_exactly(Variant::RowsShared(SharedBoard::Body))
                || active.has_exactly(Variant::RowsShared(SharedBoard::Both)),
            marks_head_last: active.is_in_model(Variant::BodyIgnoredMarksLast)
                || active.is_in_model(Variant::EatenCellCleared { marks_head_last: true }),
            last_vacated: None,
            tail_move_count: 0,
            tail_heading: Heading::START,
            tail_next_turn: 0,
            lost_tail: false,
        }
    }

    /// Replaces the initial snake with these cells, in order to resume a game in the middle.
    ///
    /// This does not restore the fields that record the tail's earlier moves, such as
    /// `last_vacated` and `tail_heading`. So it must not be used with variants that depend on those
    /// fields.
    pub fn place(&mut self, tail_to_head: impl Iterator<Item = Cell>) {
        self.marked.set(Cell::START, false);
        self.tail_to_head = tail_to_head.collect();
        for &cell in &self.tail_to_head {
            self.marked.set(cell, true);
        }
        if !self.has_queue {
            self.tail_to_head.truncate(1);
        }
    }

    /// Returns the number of cells in the queue.
    pub fn length(&self) -> usize {
        self.tail_to_head.len()
    }

    /// Returns the cell that the solver actually accesses when it indexes its board with `cell`.
    /// This differs from `cell` only if index -1 wraps round to the opposite edge.
    #[inline]
    pub fn wrapped(&self, cell: Cell, active: &ActiveVariants) -> Cell {
        let wraps = active.has(Kind::WallFar)
            && active.iter().any(|variant| {
                matches!(variant, Variant::WallFar { beyond: BeyondBoard::FarSide, .. })
            });
        if !wraps {
            return cell;
        }
        let wrap = |coordinate| if coordinate == 0 { self.case.size() } else { coordinate };
        Cell { row: wrap(cell.row), col: wrap(cell.col) }
    }

    /// Marks `cell` on the solver's board as body or as free.
    #[inline]
    pub fn mark(&mut self, cell: Cell, is_body: bool, active: &ActiveVariants) {
        self.marked.set(self.cell_holding_mark(cell, active), is_body);
    }

    /// Returns whether the solver sees a collision with the body when the head enters `cell`.
    /// `has_apple` tells whether the solver sees an apple on that cell.
    #[inline]
    pub fn is_hit_on(
        &self,
        cell: Cell,
        has_apple: impl FnOnce() -> bool,
        active: &ActiveVariants,
    ) -> bool {
        let counts_as_body = if self.marked.contains(self.cell_holding_mark(cell, active)) {
            let tail_moves_first = active.has_any([Kind::TailFirst, Kind::TailFirstUnmarks])
                || (active.has(Kind::TailFirstUnlessEating) && !has_apple());
            let tail_has_left = tail_moves_first && self.tail_to_head.front() == Some(&cell);
            !tail_has_left
        } else {
            active.has_any([Kind::StartStays, Kind::TailLate])
                && self.is_stale_body_cell(cell, active)
        };
        counts_as_body && !active.has_any([Kind::BodyIgnored, Kind::BodyIgnoredMarksLast])
    }

    /// Adds the new head to the queue.
    #[inline]
    pub fn push(&mut self, head: Cell) {
        if self.has_queue {
            self.tail_to_head.push_back(head);
        }
    }

    /// Clears the mark of the tail's cell, but keeps the cell in the queue.
    pub fn unmark_tail(&mut self, active: &ActiveVariants) {
        if let Some(&tail) = self.tail_to_head.front() {
            self.mark(tail, false, active);
        }
    }

    /// Moves the tail after the head has entered `head`, and returns the cell that it leaves.
    #[inline(always)]
    pub fn move_tail(
        &mut self,
        head: Cell,
        heading: Heading,
        active: &ActiveVariants,
    ) -> Option<Cell> {
        let tail = if !(active.has(Kind::WrongEndRemoved) && self.has_queue) {
            self.tail_to_head.pop_front()?
        } else if active.has_exactly(Variant::WrongEndRemoved { new_head: true }) {
            self.tail_to_head.pop_back()?
        } else {
            let previous_head = self.length().checked_sub(2)?;
            self.tail_to_head.remove(previous_head)?
        };

        // These solvers free the tail before they mark the head. So if the head has entered the
        // cell that the tail is leaving, the cell ends up marked.
        let is_marked_again = tail == head
            && (self.marks_head_last
                || active.has_any([
                    Kind::TailFirst,
                    Kind::TailFirstUnlessEating,
                    Kind::TailUnmarkedAtMeal,
                ])
                || (active.has(Kind::StartUnmarkedOnce) && self.tail_move_count == 0));
        if !is_marked_again && !active.has(Kind::TailStays) {
            self.mark(tail, false, active);
        }
        self.last_vacated = Some(tail);
        self.tail_move_count += 1;

        if !self.has_queue {
            let next_tail = self.guess_next_tail(tail, heading, active);
            self.lost_tail |= next_tail.is_none();
            self.tail_to_head.push_back(next_tail.unwrap_or(tail));
        }
        Some(tail)
    }

    /// Returns the cell of `marked` in which the solver keeps the mark for `cell`.
    #[inline]
    fn cell_holding_mark(&self, cell: Cell, active: &ActiveVariants) -> Cell {
        let cell = self.wrapped(cell, active);
        if self.has_shared_rows { Cell { row: 1, ..cell } } else { cell }
    }

    /// Returns whether `cell` still counts as body although the snake has left it.
    fn is_stale_body_cell(&self, cell: Cell, active: &ActiveVariants) -> bool {
        let was_just_vacated = self.last_vacated == Some(cell);
        let tail_just_left_start = self.tail_move_count == 1;
        active.iter().any(|variant| match variant {
            Variant::StartStays { for_good: true } => cell == Cell::START,
            Variant::StartStays { for_good: false } => was_just_vacated && tail_just_left_start,
            Variant::TailLate { but_the_start } => {
                was_just_vacated && !(but_the_start && tail_just_left_start)
            }
            _ => false,
        })
    }

    /// Returns the cell to which a solver without a queue moves its tail. Returns `None` if a real
    /// solver would find no cell to move to, or would move its tail off the board.
    fn guess_next_tail(
        &mut self,
        tail: Cell,
        head_heading: Heading,
        active: &ActiveVariants,
    ) -> Option<Cell> {
        let size = self.case.size();
        if !tail.is_on_board(size) {
            return None;
        }

        let search_order = active.iter().find_map(|variant| match variant {
            Variant::TailByNeighbour(order) => Some(order),
            _ => None,
        });
        let next_tail = if let Some(order) = search_order {
            let mut neighbours = order.into_iter().map(|heading| tail.step(heading));
            neighbours.find(|&cell| self.marked.contains(cell))?
        } else if active.has(Kind::TailTurnsAtWalls) {
            if tail.cells_to_wall(self.tail_heading, size) == 0 {
                let turn = self.case.turns().get(self.tail_next_turn)?;
                self.tail_heading = self.tail_heading.turned(turn.side);
                self.tail_next_turn += 1;
            }
            tail.step(self.tail_heading)
        } else {
            tail.step(head_heading)
        };
        next_tail.is_on_board(size).then_some(next_tail)
    }
}
