//! Investigating why a solver fails: running it on new cases to test models, shrinking its failure,
//! and running it with sanitizers. `grade`, `stress`, `shrink` and feedback all use this one
//! investigation, and differ in the evidence that they start from and in their `Effort`.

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
pub use investigation::{Findings, Leads, investigate};
pub use pool::RunnerPool;
pub use sanitize::{SanitizerFinding, SanitizerWarning, Sanitizing};
pub use subject::Subject;
