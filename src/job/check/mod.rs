//! `check`: choosing a time limit from the measured times of the problem author's solutions.
//!
//! The solutions are graded by an ordinary `grade` job, under a limit that is well above the real
//! one. `times` works out which of their runs must pass and which must time out. `limit` finds a
//! limit that separates the two groups of runs, and gives each run its verdict under that limit.

mod limit;
#[cfg(test)]
mod tests;
mod times;

pub use limit::{MeasuringLimit, PASS_FACTOR, TIME_OUT_FACTOR, TimeLimitEvidence};
pub use times::{RequiredOutcome, SolverTime, SubtaskTimes};
