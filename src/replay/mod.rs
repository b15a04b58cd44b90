//! A game as it is shown: where the snake and the apples are in each second, and what happens.

mod comparison;
mod event;
mod film;

pub use comparison::Comparison;
pub use film::{Film, TooLong, Visit};
