//! Playing a case with a flaw, and what comes of it.

use std::fmt::{self, Display};
use std::ops::ControlFlow::Break;

use super::flaw::{Flaw, GiveUpOutput, IfNoApples};
use super::simulation::Simulation;
use crate::game::{AppleIndex, Case, Cell, Heading, Second, Side};

/// What a solver does on a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Predicted {
    Prints(u32),
    PrintsNothing,
    Crashes,
    /// Its game is still going at the last second that was asked about.
    PlaysOn,
}

impl Display for Predicted {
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
    pub predicted: Predicted,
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
    let mut solver = Simulation::new(flaw, case, apples, watcher);
    let played = match flaw {
        _ if crashes_while_reading(flaw, case) => Break(Stop::Crash),
        Flaw::EndsWithoutApples {
            if_none: IfNoApples::AtOnce,
            ..
        } if case.apples().is_empty() => Break(Stop::GivesUp),
        _ => (0..horizon.0).try_for_each(|_| solver.play_second()),
    };
    let stop = played.break_value().map(|stop| (solver.second, stop));
    Played {
        predicted: stop.map_or(Predicted::PlaysOn, |(second, stop)| {
            predicted(flaw, second, stop)
        }),
        stop,
        strayed: solver.strayed,
    }
}

fn predicted(flaw: Flaw, Second(second): Second, stop: Stop) -> Predicted {
    match (stop, flaw) {
        (Stop::Crash, _) => Predicted::Crashes,
        (
            Stop::GivesUp,
            Flaw::EndsWithoutApples { then, .. }
            | Flaw::StopsAtLastTurn(then)
            | Flaw::TimeCapped { then, .. },
        ) => match then {
            GiveUpOutput::LastSecond => Predicted::Prints(second),
            GiveUpOutput::NextSecond => Predicted::Prints(second + 1),
            GiveUpOutput::Zero => Predicted::Prints(0),
            GiveUpOutput::Nothing => Predicted::PrintsNothing,
        },
        (_, Flaw::OneShort) => Predicted::Prints(second - 1),
        _ => Predicted::Prints(second),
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

/// Where a solver with `flaw` puts the apple that is listed for `cell`.
pub fn apple_seen_on(flaw: Flaw, cell: Cell) -> Cell {
    match flaw {
        Flaw::ApplesOneBased { .. } => cell.step(Heading::South).step(Heading::East),
        Flaw::ApplesTransposed => cell.transposed(),
        _ => cell,
    }
}
