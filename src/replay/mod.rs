//! Recording games for display: where the snake and the apples are in each second, and what
//! happens.

mod comparison;
mod event;
mod recording;

pub use comparison::Comparison;
pub use event::GameEvent;
pub use recording::{Recording, ReplayError, Visit};
