//! Simulates a wrong solver.
//!
//! The simulation keeps a board and a queue of body cells, as most real solvers do, because several
//! mistakes are bugs in exactly those data structures.
//!
//! The solver's bugs are given as *variants*, each of which is one exact way to make a mistake. A
//! variant may be active only in some seconds. At each step the simulation checks which variants
//! are active, and does what a solver with those bugs would do.

mod active;
mod apples;
mod body;
mod game;
mod steering;

pub use apples::apple_seen_on;
pub use game::{length_changes_answer, play, play_from};
