//! `Comparer`: what decides whether an output is right, which is a fixed rule or a checker.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Cause, Fingerprint, OutputComparison, RunError, RunResult, TestCase};
use crate::text::Message;

#[derive(Clone)]
pub enum Comparer {
    /// Compares by a fixed rule, for a problem whose answer is always one number. Any other text in
    /// an output is then known to be a debug print or a label.
    Number(OutputComparison),
    /// Compares by a fixed rule, for a problem whose answer may be any text.
    Text(OutputComparison),
    Checker(Arc<dyn Checker>),
}

/// A program that comes with the problem and judges outputs.
pub trait Checker: Send + Sync {
    /// Returns the fingerprint of everything that the checker's verdicts depend on.
    fn fingerprint(&self) -> Fingerprint;

    /// Returns `AC` or `WA`. Fails if the checker crashes, gives no verdict or is not repeatable.
    fn judge(&self, case: &TestCase, output: &[u8]) -> Result<RunResult, Message>;

    /// Fails unless the checker accepts the case's answer as an output.
    fn require_acceptance_of_answer(&self, case: &TestCase) -> Result<(), Message>;
}

impl Default for Comparer {
    fn default() -> Self {
        Self::Number(OutputComparison::Words)
    }
}

impl Comparer {
    /// Returns the rule, or `None` for a checker.
    pub fn rule(&self) -> Option<OutputComparison> {
        match self {
            Self::Number(rule) | Self::Text(rule) => Some(*rule),
            Self::Checker(_) => None,
        }
    }

    pub fn compares_word_by_word(&self) -> bool {
        self.rule() == Some(OutputComparison::Words)
    }

    /// Returns `AC` or `WA` for an output on `case`. Returns an error only if a checker fails,
    /// which is the problem's fault and not the solver's.
    pub fn judge(&self, case: &TestCase, output: &[u8]) -> Result<RunResult, RunError> {
        match self {
            Self::Number(rule) => Ok(rule.judge(&case.expected, output)),
            Self::Text(rule) => Ok(judge_text(*rule, &case.expected, output)),
            Self::Checker(checker) => {
                checker.judge(case, output).map_err(|cause| case.problem_error(cause))
            }
        }
    }
}

/// Serializes the rule, or the checker's fingerprint. The run settings are hashed in serialized
/// form, so changing the comparer invalidates stored results.
impl Serialize for Comparer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(rule) | Self::Text(rule) => rule.serialize(serializer),
            Self::Checker(checker) => checker.fingerprint().serialize(serializer),
        }
    }
}

/// Judges an output whose answer may be any text, and finds the first line that differs.
fn judge_text(rule: OutputComparison, answer: &str, output: &[u8]) -> RunResult {
    let mut result = rule.judge(answer, output);
    if result.passed() {
        return result;
    }

    // The answer may be a list, so extra text may be a wrong item and not a debug print. Blame
    // debug prints only if the output has the right answer and something like a label.
    result.cause.take_if(|cause| match **cause {
        Cause::AnswerAmongText => !has_label(answer, output),
        Cause::WrongAmongText(_) => true,
        _ => false,
    });
    let is_difference_obvious = match result.cause.as_deref() {
        Some(Cause::EmptyOutput) => true,
        Some(Cause::Spacing) => false,
        _ => is_one_short_line(answer.as_bytes()) && is_one_short_line(output),
    };
    if !is_difference_obvious {
        result.difference = rule.first_difference(answer.as_bytes(), output).map(Box::new);
    }
    result
}

/// Guesses whether the output has a prompt or a label, such as `answer:`. It does if it has letters
/// and the answer has none, or if it has `:` or `=` and the answer has neither.
fn has_label(answer: &str, output: &[u8]) -> bool {
    let output = String::from_utf8_lossy(output);
    let kinds: [fn(char) -> bool; 2] =
        [char::is_alphabetic, |character| matches!(character, ':' | '=')];
    kinds.into_iter().any(|kind| output.contains(kind) && !answer.contains(kind))
}

fn is_one_short_line(text: &[u8]) -> bool {
    const MAX_BYTES: usize = 60;
    let text = text.trim_ascii();
    text.len() <= MAX_BYTES && !text.contains(&b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::OutputComparison::{Exact, TrimmedLines, Words};

    fn note(rule: OutputComparison, answer: &str, output: &str) -> String {
        judge_text(rule, answer, output.as_bytes()).note().to_string()
    }

    #[test]
    fn an_extra_item_of_a_list_is_not_called_a_debug_print() {
        for (answer, output) in
            [("2 3\n", "1 2 3"), ("5\n", "3 5"), ("NO\n", "YES NO"), ("0", "a 3")]
        {
            assert_eq!(note(Words, answer, output), "", "{output}");
        }
        for (answer, output) in [("2 3\n", "sorted 2 3"), ("NO\n", "answer: NO")] {
            assert!(note(Words, answer, output).contains("debug prints"), "{output}");
        }
    }

    #[test]
    fn a_wrong_output_is_shown_at_its_first_differing_line() {
        let answer = "1\n2 3\n4\n";
        for (output, expected) in [
            ("1\n2 9\n5\n", "line 2 of the output is `2 9`, and should be `2 3`"),
            ("\n\n1\n2 3\n5\n", "line 5 of the output is `5`, and should be `4`"),
            ("1\n2 3\n", "the output ends where its line 3 should be `4`"),
            ("1\n2\n", "line 2 of the output is `2`, and should be `2 3`"),
            ("1\n2 3\n4\n5\n", "line 4 of the output is `5`, where it should have ended"),
        ] {
            assert_eq!(note(Words, answer, output), expected);
        }
    }

    #[test]
    fn a_difference_in_spacing_is_made_visible() {
        assert!(
            note(Exact, "7\n", "7").ends_with(r"line 1 of the output is `7`, and should be `7\n`")
        );
        assert!(
            note(Exact, "7\n8\n", "7 \n8\n")
                .ends_with("line 1 of the output is `7 `, and should be `7`")
        );
        assert!(note(TrimmedLines, "a \n b\n", "a\nb\n").ends_with("is `b`, and should be ` b`"));
    }

    #[test]
    fn a_long_line_is_shown_around_the_difference() {
        let start = "뱀 ".repeat(500);
        let shown = note(Words, &format!("{start}1 {start}"), &format!("{start}2 {start}"));
        assert!(shown.contains("뱀 2 뱀") && shown.contains("뱀 1 뱀"), "{shown}");
        assert!(shown.chars().count() < 250 && !shown.contains('\u{FFFD}'), "{shown}");
    }

    #[test]
    fn the_lines_of_a_secret_case_are_dropped_for_students() {
        let result = judge_text(Words, "1\n2\n", b"1\n3\n");
        assert_eq!(result.without_input().note().to_string(), "");
    }
}
