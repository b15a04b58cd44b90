//! What a case puts to the test: the mistakes it catches, the situations that decide its answer,
//! and the bounds it reaches.

mod bound;
mod circumstance;
mod details;
mod events;
mod examine;
mod goal;
mod keys;
mod moments;
mod situation;
mod tally;
#[cfg(test)]
mod tests;

pub use bound::{Bound, full_runs};
pub use details::Details;
pub use examine::{Coverage, DecidingCount};
pub use goal::{Goal, GoalId};
pub use keys::Key;
pub use tally::Tally;
