//! `LineDifference`: the first line on which a wrong output differs from the answer.

use serde::{Deserialize, Serialize};

use crate::files::line_at;
use crate::text::{Message, ToMessage, escape_controls, escape_invisible, messages, truncate};

/// How many characters of a long line are shown before and after the first difference.
const CHARACTERS_BEFORE: usize = 30;
const CHARACTERS_AFTER: usize = 40;
const MAX_BYTES_PER_CHARACTER: usize = 4;

messages! {
    enum DifferenceText {
        Differs { line: usize, actual: String, expected: String },
        EndsEarly { line: usize, expected: String },
        GoesOn { line: usize, actual: String },
    }
}

/// The first differing line of an output and its answer. The field names are stored in result
/// files, so they must not change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineDifference {
    /// The number of the line in the output, from 1.
    pub line: usize,
    /// The answer's line, cut and escaped for display, or `None` if the answer has ended.
    pub expected: Option<String>,
    /// The output's line in the same form, or `None` if the output has ended.
    pub actual: Option<String>,
}

impl LineDifference {
    /// Describes the line of `answer` that contains the byte `answer_offset`, and the line of
    /// `output` that contains `output_offset`. An offset is `None` if that text has ended before
    /// the difference.
    pub(super) fn at(
        answer: &[u8],
        answer_offset: Option<usize>,
        output: &[u8],
        output_offset: Option<usize>,
    ) -> Self {
        let line = match output_offset {
            Some(offset) => line_at(output, offset),
            None => output.split_inclusive(|&byte| byte == b'\n').count() + 1,
        };
        let mut expected = answer_offset.map(|offset| line_around(answer, offset));
        let mut actual = output_offset.map(|offset| line_around(output, offset));

        // If the lines look the same, they differ in the line break that only one of them has.
        if expected == actual {
            let has_break = answer_offset.is_some_and(|offset| answer.get(offset) == Some(&b'\n'));
            if let Some(line_with_break) = if has_break { &mut expected } else { &mut actual } {
                line_with_break.push_str(r"\n");
            }
        }
        Self { line, expected, actual }
    }
}

impl ToMessage for LineDifference {
    fn to_message(&self) -> Message {
        let line = self.line;
        match (self.actual.clone(), self.expected.clone()) {
            (Some(actual), Some(expected)) => {
                DifferenceText::Differs { line, actual, expected }.into()
            }
            (None, Some(expected)) => DifferenceText::EndsEarly { line, expected }.into(),
            (Some(actual), None) => DifferenceText::GoesOn { line, actual }.into(),
            (None, None) => Message::default(),
        }
    }
}

/// Returns the part of a line that is near `offset`, escaped for display.
fn line_around(text: &[u8], mut offset: usize) -> String {
    // Move back to the start of a UTF-8 character. Its later bytes have the form `10xxxxxx`.
    while offset > 0 && text.get(offset).is_some_and(|byte| byte & 0xC0 == 0x80) {
        offset -= 1;
    }
    let (before, after) = text.split_at(offset);
    let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let after = after.split(|&byte| byte == b'\n').next().unwrap_or_default();

    // Decode one character more than is shown on each side, to notice that the line is cut there.
    let start = before.len().saturating_sub((CHARACTERS_BEFORE + 1) * MAX_BYTES_PER_CHARACTER);
    let end = after.len().min((CHARACTERS_AFTER + 1) * MAX_BYTES_PER_CHARACTER);
    // `truncate` shortens a text at its end. Reverse `before` to shorten it at its start instead.
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    let before = String::from_utf8_lossy(&before[start..]);
    let before = reversed(&truncate(&reversed(&before), CHARACTERS_BEFORE));
    let after = truncate(&String::from_utf8_lossy(&after[..end]), CHARACTERS_AFTER);
    escape_controls(&escape_invisible(&(before + &after)))
}
