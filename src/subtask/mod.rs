//! Subtasks: parts of a suite with limits of their own, whose points are earned together.

mod points;
mod scoring;
mod terms;

pub use points::{Points, PointsError};
pub use scoring::{Subtask, Subtasks};
pub use terms::Terms;
