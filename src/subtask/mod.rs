//! Subtasks: groups of cases within a suite. Each subtask has its own input limits and points, and
//! a solver earns those points only by passing all of the subtask's cases.

mod points;
mod scoring;
mod terms;

pub use points::{Points, PointsError};
pub use scoring::{Subtask, Subtasks};
pub use terms::SubtaskDefinition;
