//! The errors that can occur while cases are generated.

use super::scope::ScopeError;
use crate::snake::coverage::ExamineError;
use crate::snake::game::{Limits, Violation};
use crate::text::{Message, Quoted, messages};

messages! {
    pub enum GenerateError {
        UnknownFamily { name: Quoted, known: Vec<&'static str> },
        /// The family cannot produce its cases within the requested ranges and limits.
        Unmet { family: &'static str, cause: ScopeError },
        /// The seed is not the number of an official sample.
        NoSample(u64),
        /// The case is not valid under the limits, as happens to a sample under very tight ones.
        BreaksLimits { family: &'static str, seed: u64, limits: Limits, cause: Violation },
        /// A series of consecutive seeds would run past the largest seed.
        SeedOverflow { count: u32, first: u64, max: u64 },
        /// The coverage of a candidate could not be computed.
        NotExamined { family: &'static str, seed: u64, cause: ExamineError },
        /// A recipe demands that its suite pass the audit, but too few of its cases meet this goal.
        FailsAudit { group: Message, goal: Message },
    }
}
