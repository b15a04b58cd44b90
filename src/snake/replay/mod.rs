//! Records games so that they can be shown, alone or beside the game that a wrong solver plays.

mod comparison;
mod recording;

pub use comparison::Comparison;
pub use recording::{GameEvent, Recording, ReplayError, Visit};

use crate::diagnosis::Counterexample;
use crate::snake::game::Case;

/// Returns the Snake case in `counterexample`, which is an input that a solver fails. Returns
/// `None` if the input belongs to a problem that does not support replays.
pub fn game_to_replay(counterexample: &Counterexample) -> Option<&Case> {
    counterexample.case.parsed().filter(|_| counterexample.has_replay)
}
