//! A user's own problem: the file that describes it, and the `Problem` that runs its programs.

mod draws;
mod edits;
mod file;
mod input;
mod memo;
mod problem;
mod programs;
mod secrets;
mod shrink;
mod sources;

pub use draws::{ALL_GENERATORS, DEFAULT_CASE_COUNT, PlannedDraw, size_for_seed, suite_plan};
pub use file::ProblemFile;
pub use problem::OwnProblem;
pub use sources::{checker_of_package, program_at};
