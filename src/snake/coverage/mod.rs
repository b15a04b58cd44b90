//! Measures how thoroughly cases test a solver.
//!
//! A suite is measured against a fixed list of *goals*. Each goal is something that at least one
//! case should do, and there are three kinds:
//!
//! - Catch a known mistake. Each *variant*, or exact way to make the mistake, is a separate goal.
//! - Include a *situation*, such as a left turn while eating, in such a way that the answer depends
//!   on it. This finds bugs that are not among the known mistakes.
//! - Reach a *bound*, such as the largest board. If the limits are larger than the default, there
//!   are also bounds on how much work a case gives a slow solver.

mod bound;
mod details;
mod events;
mod examine;
mod exhaustive;
mod faulty_keys;
mod goal;
mod heavy_games;
mod lower_bounds;
mod situation;
#[cfg(test)]
mod tests;
mod work;

pub use bound::{Bound, max_crossings, spiral_runs};
pub use details::Details;
pub use events::DecidingCount;
pub use examine::{Coverage, ExamineError, Tally, goals_met};
pub use exhaustive::goals_that_no_case_meets;
pub use faulty_keys::FaultyKey;
pub use goal::{Goal, GoalId, by_group, situations_and_bounds};
pub use heavy_games::{HeavyRoute, last_heavy_turn, list_scan_game};
pub use work::SlowMethod;
