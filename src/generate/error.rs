//! The errors of case generation: an unknown family, or ranges that cannot be met.

use super::scope::ScopeError;
use crate::coverage::ExamineError;
use crate::game::{Limits, Violation};
use crate::text::{Message, Quoted, messages};

messages! {
    pub enum GenerateError {
        UnknownFamily { name: Quoted, known: Vec<&'static str> },
        Unmet { family: &'static str, cause: ScopeError },
        NoSample(u64),
        BreaksLimits { family: &'static str, seed: u64, limits: Limits, cause: Violation },
        SeedOverflow { count: u32, first: u64, max: u64 },
        NotExamined { family: &'static str, seed: u64, cause: ExamineError },
        FailsAudit { group: Message, goal: Message },
    }
}
