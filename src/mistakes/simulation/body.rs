//! The body of a simulated solver's snake: the marks on its board, and its queue.

use std::collections::VecDeque;

use super::active::ActiveFlaws;
use crate::game::{Case, Cell, CellSet, Heading};
use crate::mistakes::flaw::{Beyond, Flaw, Kind, SharedBoard};

pub struct Body<'a> {
    case: &'a Case,
    marked: CellSet,
    /// A solver without a queue keeps only its tail here.
    tail_to_head: VecDeque<Cell>,
    has_queue: bool,
    has_shared_rows: bool,
    marks_head_last: bool,
    /// The cell that the tail left last, and how many it has left.
    last_left: Option<Cell>,
    cells_left: u32,
    tail_heading: Heading,
    tail_turns_taken: usize,
    /// Whether the model has lost track of its tail.
    pub lost_tail: bool,
}

impl<'a> Body<'a> {
    pub fn new(case: &'a Case, flaws: &ActiveFlaws) -> Self {
        let shares = |board| flaws.is(Flaw::RowsShared(board));
        let guesses = [Kind::TailByNeighbour, Kind::TailFollowsHead, Kind::TailTurnsAtWalls];
        Self {
            case,
            marked: CellSet::new(case.size()),
            tail_to_head: VecDeque::from([Cell::START]),
            has_queue: !flaws.has_any(guesses),
            has_shared_rows: shares(SharedBoard::Body) || shares(SharedBoard::Both),
            marks_head_last: flaws.ever(Flaw::BodyIgnoredMarksLast)
                || flaws.ever(Flaw::EatenCellCleared { marks_head_last: true }),
            last_left: None,
            cells_left: 0,
            tail_heading: Heading::START,
            tail_turns_taken: 0,
            lost_tail: false,
        }
    }

    /// Replaces the snake of the start. What depends on the cells that it has left is not restored.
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

    pub fn length(&self) -> usize {
        self.tail_to_head.len()
    }

    /// Where the solver's arrays keep what is on `cell`.
    #[inline]
    pub fn slot(&self, cell: Cell, flaws: &ActiveFlaws) -> Cell {
        let wraps = |flaw| matches!(flaw, Flaw::WallFar { beyond: Beyond::FarSide, .. });
        if !(flaws.has(Kind::WallFar) && flaws.all().any(wraps)) {
            return cell;
        }
        let [row, col] = [cell.row, cell.col].map(|it| if it == 0 { self.case.size() } else { it });
        Cell { row, col }
    }

    #[inline]
    pub fn mark(&mut self, cell: Cell, is_solid: bool, flaws: &ActiveFlaws) {
        self.marked.set(self.mark_slot(cell, flaws), is_solid);
    }

    /// Whether the solver finds the snake on `cell`.
    #[inline]
    pub fn is_hit_on(&self, cell: Cell, flaws: &ActiveFlaws) -> bool {
        let is_hit = match self.marked.contains(self.mark_slot(cell, flaws)) {
            true => {
                !(flaws.has_any([Kind::TailFirst, Kind::TailFirstUnmarks])
                    && self.tail_to_head.front() == Some(&cell))
            }
            false => flaws.has_any([Kind::StartStays, Kind::TailLate]) && self.lingers(cell, flaws),
        };
        is_hit && !flaws.has_any([Kind::BodyIgnored, Kind::BodyIgnoredMarksLast])
    }

    #[inline]
    pub fn push(&mut self, head: Cell) {
        if self.has_queue {
            self.tail_to_head.push_back(head);
        }
    }

    /// Clears the tail's cell, but keeps it in the queue.
    pub fn unmark_tail(&mut self, flaws: &ActiveFlaws) {
        if let Some(&tail) = self.tail_to_head.front() {
            self.mark(tail, false, flaws);
        }
    }

    /// Returns the cell that is taken from the queue.
    #[inline(always)]
    pub fn move_tail(&mut self, head: Cell, heading: Heading, flaws: &ActiveFlaws) -> Option<Cell> {
        let tail = match flaws.has(Kind::WrongEndRemoved) && self.has_queue {
            true if flaws.is(Flaw::WrongEndRemoved { new_head: true }) => {
                self.tail_to_head.pop_back()
            }
            true => self.tail_to_head.remove(self.length().checked_sub(2)?),
            false => self.tail_to_head.pop_front(),
        }?;
        // These solvers free the tail's cell before the head marks it.
        let is_retaken = tail == head
            && (self.marks_head_last
                || flaws.has_any([Kind::TailFirst, Kind::TailUnmarkedAtMeal])
                || (flaws.has(Kind::StartUnmarkedOnce) && self.cells_left == 0));
        if !is_retaken && !flaws.has(Kind::TailStays) {
            self.mark(tail, false, flaws);
        }
        (self.last_left, self.cells_left) = (Some(tail), self.cells_left + 1);
        if !self.has_queue {
            let next = self.guess_next_tail(tail, heading, flaws);
            self.lost_tail |= next.is_none();
            self.tail_to_head.push_back(next.unwrap_or(tail));
        }
        Some(tail)
    }

    #[inline]
    fn mark_slot(&self, cell: Cell, flaws: &ActiveFlaws) -> Cell {
        let slot = self.slot(cell, flaws);
        match self.has_shared_rows {
            true => Cell { row: 1, ..slot },
            false => slot,
        }
    }

    /// Whether a cell that the snake has left still counts as body.
    fn lingers(&self, cell: Cell, flaws: &ActiveFlaws) -> bool {
        let (was_tail, only_start_left) = (self.last_left == Some(cell), self.cells_left == 1);
        flaws.all().any(|flaw| match flaw {
            Flaw::StartStays { for_good: true } => cell == Cell::START,
            Flaw::StartStays { .. } => was_tail && only_start_left,
            Flaw::TailLate { but_the_start } => was_tail && !(but_the_start && only_start_left),
            _ => false,
        })
    }

    /// None where a real solver would find nothing, or step off its board.
    fn guess_next_tail(
        &mut self,
        tail: Cell,
        heading: Heading,
        flaws: &ActiveFlaws,
    ) -> Option<Cell> {
        let size = self.case.size();
        if !tail.is_on_board(size) {
            return None;
        }
        let order = flaws.all().find_map(|flaw| match flaw {
            Flaw::TailByNeighbour(order) => Some(order),
            _ => None,
        });
        let next = match order {
            Some(order) => {
                let mut neighbours = order.into_iter().map(|heading| tail.step(heading));
                neighbours.find(|&cell| self.marked.contains(cell))?
            }
            None if flaws.has(Kind::TailTurnsAtWalls) => {
                if tail.cells_to_wall(self.tail_heading, size) == 0 {
                    let turn = self.case.turns().get(self.tail_turns_taken)?;
                    self.tail_heading = self.tail_heading.turned(turn.side);
                    self.tail_turns_taken += 1;
                }
                tail.step(self.tail_heading)
            }
            None => tail.step(heading),
        };
        next.is_on_board(size).then_some(next)
    }
}
