//! The game of a simulated wrong solver: a board and a queue, as most people write it, with its slips.

mod active;
mod apples;
mod body;
mod game;
mod length;
mod steering;

pub use apples::apple_seen_on;
pub use game::{play, play_from};
pub use length::length_changes_answer;
