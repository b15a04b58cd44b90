//! Writes cases in canonical form, and checks that a file is in that form.
//!
//! The canonical form is the input format of the problem statement, with LF line endings, single
//! spaces and a final newline.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::{Case, Second};
use crate::files::{LineError, line_at};
use crate::text::{Quoted, messages, quoted};

messages! {
    /// The error for a valid case file that is not in canonical form.
    enum CanonicalError {
        Deviates(Deviation),
    }

    /// The way in which a file first differs from the canonical form.
    enum Deviation {
        /// The file has a UTF-8 byte order mark.
        Bom,
        Utf16,
        CarriageReturn,
        NoFinalNewline,
        /// A line has different content or spacing.
        Line { expected: Quoted },
        /// The file continues after the last turn.
        TrailingText,
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.size(), self.apples().len())?;
        for apple in self.apples() {
            writeln!(f, "{apple}")?;
        }
        writeln!(f, "{}", self.turns().len())?;
        for turn in self.turns() {
            writeln!(f, "{} {}", turn.at, turn.side.letter())?;
        }
        Ok(())
    }
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Case {
    /// Returns the number of lines in the canonical form.
    pub fn lines(&self) -> usize {
        // The board size, the number of apples and the number of turns each take one line.
        3 + self.apples().len() + self.turns().len()
    }
}

/// Returns the contents of the answer file for `answer`.
pub fn canonical_answer(answer: Second) -> String {
    format!("{answer}\n")
}

/// Checks that `bytes`, which were parsed as `case`, are in canonical form. The error describes the
/// first difference.
pub fn check_canonical(bytes: &[u8], case: &Case) -> Result<(), LineError> {
    let canonical = case.to_string();
    if bytes == canonical.as_bytes() {
        return Ok(());
    }

    let first_difference = bytes
        .iter()
        .zip(canonical.as_bytes())
        .take_while(|(actual, expected)| actual == expected)
        .count();
    let line = line_at(bytes, first_difference);
    let expected_line = canonical.lines().nth(line - 1).map(quoted);

    let deviation = match (&bytes[first_difference..], expected_line) {
        ([0xEF, 0xBB, 0xBF, ..], _) => Deviation::Bom,
        // UTF-16 starts with one of these byte order marks, or has a zero byte beside each ASCII
        // character.
        ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..], _) => Deviation::Utf16,
        ([b'\r', ..], _) => Deviation::CarriageReturn,
        ([], _) => Deviation::NoFinalNewline,
        (_, Some(expected)) => Deviation::Line { expected },
        (_, None) => Deviation::TrailingText,
    };
    Err(LineError::new(line, CanonicalError::Deviates(deviation)))
}
