//! The game loop of a simulated wrong solver: a board and a queue, as most people write it, with
//! one flaw.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use super::flaw::{Beyond, FirstSecond, Flaw, IfNoApples};
use super::{Act, Stop};
use crate::game::{AppleIndex, Case, Cell, CellMap, Heading, Second, Side};

pub struct Simulation<'a, Watcher> {
    flaw: Flaw,
    watcher: Watcher,
    pub second: Second,
    /// Whether the model has lost track of its tail.
    pub lost_tail: bool,
    case: &'a Case,
    apples: &'a AppleIndex,
    /// Indexed like the list of apples.
    removed: Vec<bool>,
    /// Which indices are left in a list that is being shortened; the last is always true. And the
    /// indices with a stale copy past its end.
    listed: Vec<bool>,
    copied: Vec<usize>,
    meals: usize,
    marked: CellMap<bool>,
    /// A solver without a queue keeps only its tail here.
    tail_to_head: VecDeque<Cell>,
    head: Cell,
    heading: Heading,
    turns_taken: usize,
    last_turned: u64,
    tail_heading: Heading,
    tail_turns_taken: usize,
}

impl<'a, Watcher: FnMut(Second, Act)> Simulation<'a, Watcher> {
    pub fn new(flaw: Flaw, case: &'a Case, apples: &'a AppleIndex, mut watcher: Watcher) -> Self {
        let (cell, solid) = (Cell::START, flaw != Flaw::StartUnmarked);
        let mut marked = CellMap::new(case.size());
        marked.set(cell, solid);
        watcher(Second::START, Act::Enters { cell, solid });
        Self {
            flaw,
            watcher,
            second: Second::START,
            lost_tail: false,
            case,
            apples,
            removed: vec![false; case.apples().len()],
            listed: match flaw {
                Flaw::LastAppleStays { at_each_meal: true } => vec![true; case.apples().len()],
                _ => Vec::new(),
            },
            copied: Vec::new(),
            meals: 0,
            marked,
            tail_to_head: VecDeque::from([Cell::START]),
            head: Cell::START,
            heading: Heading::START,
            turns_taken: 0,
            last_turned: 0,
            tail_heading: Heading::START,
            tail_turns_taken: 0,
        }
    }

    fn tell(&mut self, act: Act) {
        (self.watcher)(self.second, act);
    }

    pub fn play_second(&mut self) -> ControlFlow<Stop> {
        self.turn_if_due()?;
        let coasting = self.turns_taken == self.case.turns().len();
        match self.flaw {
            Flaw::TurnsOverrun { before_move: true } if coasting => return Break(Stop::Crash),
            Flaw::StopsAtLastTurn(_) if coasting => return Break(Stop::GivesUp),
            _ => {}
        }
        self.second = self.second.next();
        let cell = self.next_cell()?;
        let apple = self.apple_on(cell);
        let tail_leaves_first =
            matches!(self.flaw, Flaw::TailFirst) && self.tail_to_head.front() == Some(&cell);
        if self.marked.get(self.slot(cell))
            && !tail_leaves_first
            && !matches!(self.flaw, Flaw::BodyIgnored)
        {
            return Break(Stop::Bite);
        }
        self.enter(cell, apple, coasting);
        match self.flaw {
            Flaw::EndsWithoutApples { if_none, .. }
                if self.meals == self.removed.len()
                    && (apple.is_some() || if_none == IfNoApples::AfterOneMove) =>
            {
                Break(Stop::GivesUp)
            }
            Flaw::TimeCapped { last, .. } if self.second.0 == last => Break(Stop::GivesUp),
            Flaw::TurnsOverrun { .. } if coasting => Break(Stop::Crash),
            _ => Continue(()),
        }
    }

    /// Makes the turn that follows the last move.
    fn turn_if_due(&mut self) -> ControlFlow<Stop> {
        let Some(turn) = self.case.turns().get(self.turns_taken) else {
            return Continue(());
        };
        let listed = u64::from(turn.at.0);
        let due = match self.flaw {
            Flaw::TurnEarly(FirstSecond::Awaited) if listed == 1 => u64::MAX,
            Flaw::TurnEarly(_) => listed - 1,
            Flaw::TurnLate => listed + 1,
            Flaw::TurnAsGap => self.last_turned + listed,
            _ => listed,
        };
        if due != u64::from(self.second.0) {
            return Continue(());
        }
        (self.turns_taken, self.last_turned) = (self.turns_taken + 1, due);
        if due == 0 && self.flaw == Flaw::TurnEarly(FirstSecond::Lost) {
            return Continue(());
        }
        self.heading = match (self.flaw, self.heading, turn.side) {
            (Flaw::NegativeModulo, Heading::East, Side::Left) => return Break(Stop::Crash),
            (Flaw::TurnsMirrored, heading, side) => heading.turned(side.other()),
            (Flaw::RightIsR, heading, Side::Right) => heading,
            (Flaw::AlwaysLeft, heading, _) => heading.turned(Side::Left),
            (Flaw::TurnTableEntry { from, side, gives }, heading, letter)
                if (from, side) == (heading, letter) =>
            {
                gives
            }
            (_, heading, side) => heading.turned(side),
        };
        self.tell(Act::Turns(turn.side, self.heading));
        Continue(())
    }

    /// Stops at a wall, as this solver sees the walls.
    fn next_cell(&self) -> ControlFlow<Stop, Cell> {
        let size = self.case.size();
        let wall = |heading| match self.flaw {
            Flaw::WallFar { walls, .. } if walls.include(heading) => 1,
            Flaw::WallNear(walls) if walls.include(heading) => -1,
            _ => 0,
        };
        let rows = 1 - wall(Heading::North)..=i64::from(size) + wall(Heading::South);
        let cols = 1 - wall(Heading::West)..=i64::from(size) + wall(Heading::East);
        let within =
            |cell: &Cell| rows.contains(&cell.row.into()) && cols.contains(&cell.col.into());
        let Some(cell) = self.head.beside(self.heading).filter(within) else {
            return Break(Stop::Wall);
        };
        let crashes = match self.flaw {
            Flaw::WallFar { beyond, .. } => beyond != Beyond::Room,
            _ => false,
        };
        match crashes && !self.slot(cell).is_on_board(size) {
            true => Break(Stop::Crash),
            false => Continue(cell),
        }
    }

    /// Where this solver keeps what is on `cell`.
    fn slot(&self, cell: Cell) -> Cell {
        let wrapped = |index| if index == 0 { self.case.size() } else { index };
        match self.flaw {
            Flaw::WallFar {
                beyond: Beyond::FarSide,
                ..
            } => Cell {
                row: wrapped(cell.row),
                col: wrapped(cell.col),
            },
            _ => cell,
        }
    }

    /// The index of the apple that this solver sees on `cell`.
    fn apple_on(&self, cell: Cell) -> Option<usize> {
        let listed = match self.flaw {
            Flaw::ApplesOneBased { .. } => cell.step(Heading::North).step(Heading::West),
            Flaw::ApplesTransposed => cell.transposed(),
            _ => self.slot(cell),
        };
        (self.apples.index_of(listed)).filter(|&position| !self.removed[position])
    }

    fn enter(&mut self, cell: Cell, apple: Option<usize>, coasting: bool) {
        self.head = cell;
        let solid = apple.is_none() || !matches!(self.flaw, Flaw::EatenCellHollow { .. });
        self.marked.set(self.slot(cell), solid);
        self.tell(Act::Enters { cell, solid });
        if let Some(position) = apple {
            self.meals += 1;
            self.tell(Act::Eats);
            let stays = match self.flaw {
                Flaw::AppleStays | Flaw::EatenCellHollow { .. } => true,
                Flaw::LastAppleStays { at_each_meal: true } => self.erase_leaves_a_copy(position),
                Flaw::LastAppleStays { .. } => position + 1 == self.removed.len(),
                _ => false,
            };
            if !stays {
                self.remove_apple(position);
            }
        }
        let tail_stays = match self.flaw {
            Flaw::NeverGrows => false,
            Flaw::TailFrozenAfterTurns if coasting => true,
            _ => apple.is_some(),
        };
        let has_queue = !matches!(
            self.flaw,
            Flaw::TailByNeighbour(_) | Flaw::TailFollowsHead { .. } | Flaw::TailTurnsAtWalls { .. }
        );
        if has_queue {
            self.tail_to_head.push_back(cell);
        }
        if !tail_stays && let Some(tail) = self.tail_to_head.pop_front() {
            self.leave(tail);
            if !has_queue {
                let next = self.guess_next_tail(tail);
                self.lost_tail |= next.is_none();
                self.tail_to_head.push_back(next.unwrap_or(tail));
            }
        }
    }

    fn erase_leaves_a_copy(&mut self, position: usize) -> bool {
        if self.listed.get(position) == Some(&true) {
            self.copied.push(self.listed.len() - 1);
            self.listed[position] = false;
            while self.listed.pop_if(|is_left| !*is_left).is_some() {}
        }
        // The last index only ever decreases.
        self.copied
            .binary_search_by(|copy| position.cmp(copy))
            .is_ok()
    }

    fn remove_apple(&mut self, position: usize) {
        self.removed[position] = true;
        self.tell(Act::RemovesApple(position));
    }

    fn leave(&mut self, tail: Cell) {
        self.tell(Act::Leaves(tail));
        if !(matches!(self.flaw, Flaw::TailFirst) && tail == self.head) {
            self.marked.set(self.slot(tail), false);
        }
        if let Flaw::EatenCellHollow {
            cleared_by_tail: true,
        }
        | Flaw::TailFollowsHead { one_board: true }
        | Flaw::TailTurnsAtWalls { one_board: true } = self.flaw
            && let Some(position) = self.apples.index_of(tail)
        {
            self.remove_apple(position);
        }
    }

    /// None where a real solver would find nothing, or step off its board.
    fn guess_next_tail(&mut self, tail: Cell) -> Option<Cell> {
        let size = self.case.size();
        let next = match self.flaw {
            Flaw::TailByNeighbour(order) => {
                let mut neighbours = order.into_iter().map(|heading| tail.step(heading));
                neighbours.find(|&cell| self.marked.get(cell))?
            }
            Flaw::TailTurnsAtWalls { .. } => {
                if tail.cells_to_wall(self.tail_heading, size) == 0 {
                    let turn = self.case.turns().get(self.tail_turns_taken)?;
                    self.tail_heading = self.tail_heading.turned(turn.side);
                    self.tail_turns_taken += 1;
                }
                tail.step(self.tail_heading)
            }
            _ => tail.step(self.heading),
        };
        next.is_on_board(size).then_some(next)
    }
}
