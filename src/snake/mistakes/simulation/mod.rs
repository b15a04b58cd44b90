//! Simulates a wrong solver.
//!
//! The simulation keeps a board and a queue of body cells, as most real solvers do, because several
//! mistakes are bugs in exactly that structure. At each step it asks which variants are active, and
//! then does what a solver with those would do.

mod active;
mod apples;
mod body;
mod game;
mod steering;

pub use apples::apple_seen_on;
pub use game::{length_changes_answer, play, play_from};
