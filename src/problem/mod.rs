//! The `Problem` trait, which is all that suites and jobs know of the problem being graded.
//!
//! `Snake` implements it with rules of its own, and `TrustedAnswers` without any.

mod explain;
mod input;
mod interface;
mod limits;
mod trusted;

pub use explain::{CaseList, Explainer, Explainers, Finding, IndexedRuns, Secrets, TestDepth};
pub use input::{Input, InputSize, NamedInput, ParsedInput};
pub use interface::{
    Attempt, BuiltInSuite, CaseGenerator, Predicate, Problem, ProblemError, Validity,
};
pub use limits::Limits;
pub use trusted::TrustedAnswers;
