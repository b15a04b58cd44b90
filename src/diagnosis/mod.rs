//! Problem-independent diagnosis of a failing solver: plain causes, the collected evidence, and the
//! precedence among causes. Problem-specific analysis comes from the problem's `Explainer`.
//!
//! This module never runs a solver. `job/investigate` does that.

mod batch;
mod cause;
mod counterexample;
mod evidence;
mod plain;

pub use batch::{FailingRuns, SuiteEvidence};
pub use cause::Diagnosis;
pub use counterexample::{Counterexample, FailedCase};
pub use evidence::Evidence;
pub use plain::{
    PlainCause, exceeded_a_limit, fails_alike, has_debug_prints, hidden_failure,
    is_cosmetic_failure, same_result,
};
