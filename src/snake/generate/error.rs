//! The errors that can occur while cases are generated.
//!
//! A *family* is a generator of one kind of case, and a *recipe* is a file that describes a suite.

use super::scope::ScopeError;
use crate::snake::coverage::ExamineError;
use crate::snake::game::{Limits, Violation};
use crate::text::{Message, Quoted, messages};

messages! {
    pub enum GenerateError {
        UnknownFamily { name: Quoted, known: Vec<&'static str> },
        /// The family cannot produce its cases with the requested board size and numbers of apples
        /// and turns.
        Unmet { family: &'static str, cause: ScopeError },
        /// The seed is not the number of an official sample.
        NoSample(u64),
        /// The case is not valid under the limits. For example, very tight limits exclude the
        /// official samples.
        BreaksLimits { family: &'static str, seed: u64, limits: Limits, cause: Violation },
        /// A series of consecutive seeds would run past the largest seed.
        SeedOverflow { count: u32, first: u64, max: u64 },
        /// A case was generated, but what it tests could not be worked out.
        NotExamined { family: &'static str, seed: u64, cause: ExamineError },
        /// A recipe sets `pass_audit`, which requires its suite to meet every coverage goal, but
        /// too few cases meet `goal`. `group` is the heading under which that goal is listed.
        FailsAudit { group: Message, goal: Message },
    }
}
