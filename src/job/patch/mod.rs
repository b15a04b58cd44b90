//! Searching for a patch: the likeliest edit with which a failing solver passes every case.
//!
//! `search.rs` has the main loop. A `Round` screens the edits of one source on a few small cases,
//! and `check.rs` tests each edit that survives, by building the patched source normally and
//! running it on thousands of cases.
//!
//! To *screen* an edit is to try it quickly, so that most wrong edits are discarded cheaply.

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
