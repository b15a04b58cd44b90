//! Diagnosing why a solver fails, for any problem: its plain causes, the evidence that is kept, and
//! the order of precedence among causes. What depends on the rules comes from the problem's
//! `Explainer`. Nothing here runs a solver. `job/investigate` does that.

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
    PlainCause, fails_alike, hidden_failure, is_cosmetic_failure, runs_away, same_result,
};
