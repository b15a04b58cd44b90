//! Records games so that they can be shown, alone or beside the game that a wrong solver plays.

mod comparison;
mod recording;

pub use comparison::Comparison;
pub use recording::{GameEvent, Recording, ReplayError, Visit};

use crate::diagnosis::Counterexample;
use crate::snake::game::Case;

/// Returns the counterexample as a Snake case, or `None` if its problem does not support replays.
pub fn game_to_replay(counterexample: &Counterexample) -> Option<&Case> {
    counterexample.case.parsed().filter(|_| counterexample.has_replay)
}
