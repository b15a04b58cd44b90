//! Measures how thoroughly cases test a solver.
//!
//! A suite is measured against a fixed list of *goals*, which are of three kinds:
//!
//! - It catches each variant of a known mistake.
//! - It includes each *situation*, such as a left turn while eating, in such a way that the answer
//!   depends on it. This finds bugs that are not in the catalogue of mistakes.
//! - It reaches each *bound*, such as the largest board.

mod bound;
mod details;
mod events;
mod examine;
mod exhaustive;
mod faulty_keys;
mod goal;
mod lower_bounds;
mod situation;
#[cfg(test)]
mod tests;

pub use bound::{Bound, max_crossings, spiral_runs};
pub use details::Details;
pub use events::DecidingCount;
pub use examine::{Coverage, ExamineError, Tally, goals_met};
pub use exhaustive::goals_that_no_case_meets;
pub use faulty_keys::FaultyKey;
pub use goal::{Goal, GoalId, by_group, situations_and_bounds};
