//! Records games so that they can be shown, alone or beside the game that a wrong solver plays.

mod comparison;
mod recording;

pub use comparison::Comparison;
pub use recording::{GameEvent, Recording, ReplayError, Visit};
