//! Writing a case in canonical form, and checking a file for it: LF, single spaces, a final
//! newline.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::{Case, Second};
use crate::files::{LineError, line_at};
use crate::text::{Quoted, messages, quoted};

messages! {
    enum CanonicalError {
        Deviates(Deviation),
    }

    enum Deviation {
        Bom,
        Utf16,
        CarriageReturn,
        NoFinalNewline,
        Line { expected: Quoted },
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
    /// How many lines the canonical form has.
    pub fn lines(&self) -> usize {
        3 + self.apples().len() + self.turns().len()
    }
}

pub fn canonical_answer(answer: Second) -> String {
    format!("{answer}\n")
}

/// Reports the first position at which `bytes`, which were read as `case`, differ from the
/// canonical form.
pub fn check_canonical(bytes: &[u8], case: &Case) -> Result<(), LineError> {
    let canonical = case.to_string();
    if bytes == canonical.as_bytes() {
        return Ok(());
    }
    let same = bytes.iter().zip(canonical.bytes()).take_while(|&(&a, b)| a == b).count();
    let line = line_at(bytes, same);
    let deviation = match (&bytes[same..], canonical.lines().nth(line - 1).map(quoted)) {
        ([0xEF, 0xBB, 0xBF, ..], _) => Deviation::Bom,
        ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..], _) => Deviation::Utf16,
        ([b'\r', ..], _) => Deviation::CarriageReturn,
        ([], _) => Deviation::NoFinalNewline,
        (_, Some(expected)) => Deviation::Line { expected },
        (_, None) => Deviation::TrailingText,
    };
    Err(LineError::new(line, CanonicalError::Deviates(deviation)))
}
