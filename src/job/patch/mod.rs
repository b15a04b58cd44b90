//! Searching for a patch: the likeliest edit with which a failing solver passes every case.
//!
//! `search.rs` is the outline. A `Round` screens the edits of one source on a few small cases, and
//! `check.rs` tests each edit that survives as the real program, on thousands of cases.

mod cases;
mod check;
mod failing;
mod outcome;
mod program;
mod round;
mod search;
mod switched;
#[cfg(test)]
mod tests;

pub use failing::{PatchableRuns, SolverToPatch};
pub use outcome::{NoPatch, PatchOutcome};
pub use search::PatchJob;
