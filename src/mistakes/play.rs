//! Simulating a wrong solver on one case, to predict its output.

use std::ops::ControlFlow::Break;

use super::flaw::{Flaw, GiveUpOutput, IfNoApples};
use super::simulation::Simulation;
use super::{Act, Played, Predicted, Stop};
use crate::game::{AppleIndex, Case, Cell, Heading, Second};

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
        lost_tail: solver.lost_tail,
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
