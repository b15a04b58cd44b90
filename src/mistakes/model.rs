//! A solver as most people write it, with a board and a queue, and with one flaw.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::ops::ControlFlow::{self, Break, Continue};

use super::flaw::{Beyond, Farewell, Flaw};
use crate::game::{AppleIndex, Case, Cell, CellMap, Heading, Second, Side};

/// What a solver does on a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Prints(u32),
    PrintsNothing,
    Crashes,
    /// Its game is still going at the last second that was asked about.
    PlaysOn,
}

impl Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Prints(number) => write!(f, "prints {number}"),
            Self::PrintsNothing => f.write_str("prints nothing"),
            Self::Crashes => f.write_str("crashes"),
            Self::PlaysOn => f.write_str("plays on"),
        }
    }
}

/// Why the game of a solver ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Wall,
    Bite,
    GivesUp,
    Crash,
}

#[derive(Debug, Clone, Copy)]
pub struct Played {
    pub fate: Fate,
    /// None if it plays on.
    pub stop: Option<(Second, Stop)>,
    /// Whether it lost its tail on the way. What a real solver does then depends on its language.
    pub strayed: bool,
}

/// What happens in a solver's game, for those who watch it.
#[derive(Debug, Clone, Copy)]
pub enum Act {
    /// The head is on this cell now. A cell that is not `solid` can be run through.
    Enters {
        cell: Cell,
        solid: bool,
    },
    Eats,
    /// The apple at this place in the list is gone.
    RemovesApple(usize),
    Leaves(Cell),
    Turns(Side, Heading),
}

pub fn play(
    flaw: Flaw,
    case: &Case,
    apples: &AppleIndex,
    horizon: Second,
    watcher: impl FnMut(Second, Act),
) -> Played {
    let mut solver = Solver::new(flaw, case, apples, watcher);
    let played = match flaw {
        _ if crashes_while_reading(flaw, case) => Break(Stop::Crash),
        Flaw::EndsWithoutApples { at_start: true, .. } if case.apples().is_empty() => {
            Break(Stop::GivesUp)
        }
        _ => (0..horizon.0).try_for_each(|_| solver.play_second()),
    };
    let stop = played.break_value().map(|stop| (solver.second, stop));
    Played {
        fate: stop.map_or(Fate::PlaysOn, |(second, stop)| fate(flaw, second, stop)),
        stop,
        strayed: solver.strayed,
    }
}

fn fate(flaw: Flaw, Second(second): Second, stop: Stop) -> Fate {
    match (stop, flaw) {
        (Stop::Crash, _) => Fate::Crashes,
        (
            Stop::GivesUp,
            Flaw::EndsWithoutApples { then, .. }
            | Flaw::StopsAtLastTurn(then)
            | Flaw::TimeCapped { then, .. },
        ) => match then {
            Farewell::LastSecond => Fate::Prints(second),
            Farewell::NextSecond => Fate::Prints(second + 1),
            Farewell::Zero => Fate::Prints(0),
            Farewell::Nothing => Fate::PrintsNothing,
        },
        (_, Flaw::OneShort) => Fate::Prints(second - 1),
        _ => Fate::Prints(second),
    }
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

struct Solver<'a, Watcher> {
    flaw: Flaw,
    watcher: Watcher,
    second: Second,
    strayed: bool,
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

impl<'a, Watcher: FnMut(Second, Act)> Solver<'a, Watcher> {
    fn new(flaw: Flaw, case: &'a Case, apples: &'a AppleIndex, mut watcher: Watcher) -> Self {
        let (cell, solid) = (Cell::START, flaw != Flaw::StartUnmarked);
        let mut marked = CellMap::new(case.size());
        marked.set(cell, solid);
        watcher(Second::START, Act::Enters { cell, solid });
        Self {
            flaw,
            watcher,
            second: Second::START,
            strayed: false,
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

    fn tell(&mut self, act: Act) {
        (self.watcher)(self.second, act);
    }

    fn play_second(&mut self) -> ControlFlow<Stop> {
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
            Flaw::EndsWithoutApples { .. }
                if apple.is_some() && self.meals == self.removed.len() =>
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
            Flaw::TurnEarly => listed - 1,
            Flaw::TurnLate => listed + 1,
            Flaw::TurnAsGap => self.last_turned + listed,
            _ => listed,
        };
        if due != u64::from(self.second.0) {
            return Continue(());
        }
        (self.turns_taken, self.last_turned) = (self.turns_taken + 1, due);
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

    /// The place in the list of the apple that this solver sees on `cell`.
    fn apple_on(&self, cell: Cell) -> Option<usize> {
        let listed = match self.flaw {
            Flaw::ApplesOneBased { .. } => cell.step(Heading::North).step(Heading::West),
            Flaw::ApplesTransposed => cell.transposed(),
            _ => self.slot(cell),
        };
        (self.apples.place_of(listed)).filter(|&place| !self.removed[place])
    }

    fn enter(&mut self, cell: Cell, apple: Option<usize>, coasting: bool) {
        self.head = cell;
        let solid = apple.is_none() || !matches!(self.flaw, Flaw::EatenCellHollow { .. });
        self.marked.set(self.slot(cell), solid);
        self.tell(Act::Enters { cell, solid });
        if let Some(place) = apple {
            self.meals += 1;
            self.tell(Act::Eats);
            let stays = match self.flaw {
                Flaw::AppleStays | Flaw::EatenCellHollow { .. } => true,
                Flaw::LastAppleStays => place + 1 == self.removed.len(),
                _ => false,
            };
            if !stays {
                self.remove_apple(place);
            }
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
                self.strayed |= next.is_none();
                self.tail_to_head.push_back(next.unwrap_or(tail));
            }
        }
    }

    fn remove_apple(&mut self, place: usize) {
        self.removed[place] = true;
        self.tell(Act::RemovesApple(place));
    }

    fn leave(&mut self, tail: Cell) {
        self.tell(Act::Leaves(tail));
        if !(matches!(self.flaw, Flaw::TailFirst) && tail == self.head) {
            self.marked.set(self.slot(tail), false);
        }
        if let Flaw::EatenCellHollow {
            cleared_by_tail: true,
        } = self.flaw
            && let Some(place) = self.apples.place_of(tail)
        {
            self.remove_apple(place);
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

/// Where a solver with `flaw` puts the apple that is listed for `cell`.
pub fn apple_seen_on(flaw: Flaw, cell: Cell) -> Cell {
    match flaw {
        Flaw::ApplesOneBased { .. } => cell.step(Heading::South).step(Heading::East),
        Flaw::ApplesTransposed => cell.transposed(),
        _ => cell,
    }
}
