//! Investigates why a solver fails. An investigation runs the solver on new cases to see whether it
//! behaves like a *model* (a simulated solver with known mistakes). It also shrinks a failing case,
//! and runs the solver with sanitizers.
//!
//! The `grade`, `stress` and `shrink` commands and the feedback for students all use this code.
//! They differ only in the evidence that they start from, and in their budget, which is an
//! `Effort`.

mod effort;
mod graded;
mod investigation;
mod pool;
mod sanitize;
mod subject;
#[cfg(test)]
mod tests;

pub use effort::Effort;
pub use graded::{Graded, investigate_graded};
pub use investigation::{ExtraCases, Findings, investigate};
pub use pool::RunnerPool;
pub use sanitize::{SanitizerBuild, SanitizerFinding, SanitizerWarning};
pub use subject::SolverUnderTest;
