//! Diagnoses a failing solver in the ways that work for any problem. This module collects the
//! evidence, recognises general causes such as a missing module, and decides which cause to report
//! when there are several. Problem-specific analysis comes from the problem's `Explainer`.
//!
//! This module never runs a solver. `job/investigate` does that, and adds the results to the
//! evidence.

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
    PlainCause, exceeded_a_limit, fails_in_same_way, has_debug_prints, hidden_failure,
    is_cosmetic_failure, same_result,
};
