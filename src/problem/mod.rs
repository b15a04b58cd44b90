//! The `Problem` trait, through which suites and jobs access the problem being graded.
//!
//! `Snake` implements it with the rules of the game. `OwnProblem` implements it with a user's
//! programs, and `TrustedAnswers` with no rules at all.

mod explain;
mod input;
mod interface;
mod limits;
mod trusted;

pub use explain::{
    CaseList, Explainer, Explainers, Finding, IndexedRuns, OnlySamples, Secrets, TestDepth,
};
pub use input::{Input, InputSize, NamedInput, ParsedInput};
pub use interface::{
    Attempt, BuiltInSuite, CaseGenerator, Predicate, Problem, ProblemError, Validity,
};
pub use limits::Limits;
pub use trusted::TrustedAnswers;
