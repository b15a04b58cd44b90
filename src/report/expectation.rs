//! Puts into words the result that a solver was expected to get.

use crate::job::Expectation;
use crate::judge::Verdict;
use crate::submissions::Expected;
use crate::subtask::Points;
use crate::text::{Message, messages};

messages! {
    enum ExpectationText {
        Verdict(Verdict),
        SomePoints,
        AnyFailure,
        TooSlow,
        Score { expected: Points, earned: Points },
        AsExpected,
    }
}

/// Says whether a solver that is meant to fail did so, and if it did not, what result was expected.
/// Returns `None` for a solver that is only meant to pass, or that was not judged.
pub fn expectation_text(expectation: Expectation) -> Option<Message> {
    let is_meant_to_pass =
        expectation.expected == Expected::ACCEPTED && expectation.missed_score.is_none();
    if is_meant_to_pass || !expectation.was_judged() {
        None
    } else if expectation.is_unexpected() {
        Some(expected_result(expectation))
    } else {
        Some(ExpectationText::AsExpected.into())
    }
}

/// Says what was expected of a solver that got another result.
pub fn expected_result(expectation: Expectation) -> Message {
    if let Some(score) = expectation.missed_score {
        return ExpectationText::Score { expected: score.expected, earned: score.earned }.into();
    }
    Message::from(match expectation.expected {
        Expected::Verdict(verdict) => ExpectationText::Verdict(verdict),
        Expected::SomePoints => ExpectationText::SomePoints,
        Expected::AnyFailure => ExpectationText::AnyFailure,
        Expected::TooSlow => ExpectationText::TooSlow,
    })
}
