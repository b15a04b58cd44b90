//! Coverage of cases: the mistakes they catch, the situations that decide their answers, and the
//! bounds they reach.

mod bound;
mod circumstance;
mod deciding;
mod details;
mod events;
mod examine;
mod exhaustive;
mod goal;
mod keys;
mod moments;
mod needs;
mod situation;
mod tally;
#[cfg(test)]
mod tests;
mod twins;

pub use bound::{Bound, full_runs, spiral_runs};
pub use deciding::DecidingCount;
pub use details::Details;
pub use examine::{Coverage, ExamineError, goals_met};
pub use exhaustive::decide_by_every_case;
pub use goal::{Goal, GoalId, by_group, situations_and_bounds};
pub use keys::Key;
pub use tally::Tally;
