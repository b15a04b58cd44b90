//! Subtasks: groups of cases within a suite. Each subtask has its own input limits and points, and
//! a solver earns those points only by passing all of the subtask's cases.

mod definition;
mod points;
mod scoring;

pub use definition::SubtaskDefinition;
pub use points::{Points, PointsError};
pub use scoring::{Subtask, Subtasks};
