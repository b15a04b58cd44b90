//! A solver as most people write it, with a board and a queue, and with one flaw.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use super::flaw::Flaw;
use crate::game::{AppleIndex, Case, Cell, CellMap, Heading, Second, Side};

/// What a solver does on a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Prints(u32),
    Crashes,
    /// Its game is still going at the last second that was asked about.
    PlaysOn,
}

pub fn play(flaw: Flaw, case: &Case, apples: &AppleIndex, horizon: Second) -> Fate {
    if crashes_while_reading(flaw, case) {
        return Fate::Crashes;
    }
    let mut solver = Solver::new(flaw, case, apples);
    let played = (1..=horizon.0).try_for_each(|second| solver.play_second(second));
    played.break_value().unwrap_or(Fate::PlaysOn)
}

fn crashes_while_reading(flaw: Flaw, case: &Case) -> bool {
    match flaw {
        Flaw::TurnTableSmall(slots) => case.last_turn().0 >= slots,
        Flaw::ApplesOneBased {
            overflow_crashes: true,
        } => (case.apples().iter()).any(|apple| apple.row.max(apple.col) == case.size()),
        _ => false,
    }
}

struct Solver<'a> {
    flaw: Flaw,
    case: &'a Case,
    apples: &'a AppleIndex,
    /// By the place of each apple in the list.
    removed: Vec<bool>,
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

impl<'a> Solver<'a> {
    fn new(flaw: Flaw, case: &'a Case, apples: &'a AppleIndex) -> Self {
        let mut marked = CellMap::new(case.size());
        marked.set(Cell::START, flaw != Flaw::StartUnmarked);
        Self {
            flaw,
            case,
            apples,
            removed: vec![false; case.apples().len()],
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

    fn play_second(&mut self, second: u32) -> ControlFlow<Fate> {
        self.turn_if_due(second - 1)?;
        let coasting = self.turns_taken == self.case.turns().len();
        match self.flaw {
            Flaw::TurnsOverrun { before_move: true } if coasting => return Break(Fate::Crashes),
            Flaw::StopsAtLastTurn(added) if coasting => {
                return Break(Fate::Prints(second - 1 + added));
            }
            _ => {}
        }
        let ends = Break(Fate::Prints(
            second - u32::from(matches!(self.flaw, Flaw::OneShort)),
        ));
        let Some(cell) = self.next_cell() else {
            return ends;
        };
        let apple = self.apple_on(cell);
        let tail_leaves_first =
            matches!(self.flaw, Flaw::TailFirst) && self.tail_to_head.front() == Some(&cell);
        if self.marked.get(cell) && !tail_leaves_first && !matches!(self.flaw, Flaw::BodyIgnored) {
            return ends;
        }
        self.enter(cell, apple, coasting);
        match self.flaw {
            Flaw::EndsWithoutApples if apple.is_some() && self.meals == self.removed.len() => ends,
            Flaw::TimeCapped(last) if second == last => ends,
            Flaw::TurnsOverrun { .. } if coasting => Break(Fate::Crashes),
            _ => Continue(()),
        }
    }

    /// Makes the turn that follows the move of `second`.
    fn turn_if_due(&mut self, second: u32) -> ControlFlow<Fate> {
        let Some(turn) = self.case.turns().get(self.turns_taken) else {
            return Continue(());
        };
        let listed = u64::from(turn.at.0);
        let due = match self.flaw {
            Flaw::TurnEarly => listed - 1,
            Flaw::TurnLate => listed + 1,
            Flaw::TurnAsGap => self.last_turned + listed,
            _ => listed,
        };
        if due != u64::from(second) {
            return Continue(());
        }
        (self.turns_taken, self.last_turned) = (self.turns_taken + 1, due);
        self.heading = match (self.flaw, self.heading, turn.side) {
            (Flaw::NegativeModulo, Heading::East, Side::Left) => return Break(Fate::Crashes),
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
        Continue(())
    }

    /// None at a wall, as this solver sees the walls.
    fn next_cell(&self) -> Option<Cell> {
        let last = i64::from(self.case.size());
        let wall = |heading| match self.flaw {
            Flaw::WallFar(wall) if wall == heading => 1,
            Flaw::WallNear(wall) if wall == heading => -1,
            _ => 0,
        };
        let cell = beside(self.head, self.heading)?;
        let rows = 1 - wall(Heading::North)..=last + wall(Heading::South);
        let cols = 1 - wall(Heading::West)..=last + wall(Heading::East);
        (rows.contains(&cell.row.into()) && cols.contains(&cell.col.into())).then_some(cell)
    }

    /// The place in the list of the apple that this solver sees on `cell`.
    fn apple_on(&self, cell: Cell) -> Option<usize> {
        let listed = match self.flaw {
            Flaw::ApplesOneBased { .. } => cell.step(Heading::North).step(Heading::West),
            Flaw::ApplesTransposed => cell.transposed(),
            _ => cell,
        };
        (self.apples.place_of(listed)).filter(|&place| !self.removed[place])
    }

    fn enter(&mut self, cell: Cell, apple: Option<usize>, coasting: bool) {
        self.head = cell;
        let hollow = apple.is_some() && matches!(self.flaw, Flaw::EatenCellHollow { .. });
        self.marked.set(cell, !hollow);
        if let Some(place) = apple {
            self.meals += 1;
            self.removed[place] = match self.flaw {
                Flaw::AppleStays | Flaw::EatenCellHollow { .. } => false,
                Flaw::LastAppleStays => place + 1 < self.removed.len(),
                _ => true,
            };
        }
        let tail_stays = match self.flaw {
            Flaw::NeverGrows => false,
            Flaw::TailFrozenAfterTurns if coasting => true,
            _ => apple.is_some(),
        };
        let has_queue = !matches!(
            self.flaw,
            Flaw::TailByNeighbour(_) | Flaw::TailFollowsHead | Flaw::TailTurnsAtWalls
        );
        if has_queue {
            self.tail_to_head.push_back(cell);
        }
        if !tail_stays && let Some(tail) = self.tail_to_head.pop_front() {
            self.leave(tail);
            if !has_queue {
                let next = self.guess_next_tail(tail);
                self.tail_to_head.push_back(next.unwrap_or(tail));
            }
        }
    }

    fn leave(&mut self, tail: Cell) {
        if !(matches!(self.flaw, Flaw::TailFirst) && tail == self.head) {
            self.marked.set(tail, false);
        }
        if let Flaw::EatenCellHollow {
            cleared_by_tail: true,
        } = self.flaw
            && let Some(place) = self.apples.place_of(tail)
        {
            self.removed[place] = true;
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
            Flaw::TailTurnsAtWalls => {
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

/// Like [`Cell::step`], also from a cell that is off the board.
fn beside(cell: Cell, heading: Heading) -> Option<Cell> {
    let at_zero = match heading {
        Heading::North => cell.row == 0,
        Heading::West => cell.col == 0,
        Heading::East | Heading::South => false,
    };
    (!at_zero).then(|| cell.step(heading))
}
