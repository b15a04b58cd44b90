//! The canonical form: LF, single spaces, a final newline, nothing else.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::{Case, Second};
use crate::files::LineError;
use crate::files::printable::quoted;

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

/// Names the first place where `bytes`, which were read as `case`, leave the canonical form.
pub fn check_canonical(bytes: &[u8], case: &Case) -> Result<(), LineError> {
    let canonical = case.to_string();
    if bytes == canonical.as_bytes() {
        return Ok(());
    }
    let same = bytes
        .iter()
        .zip(canonical.bytes())
        .take_while(|&(&a, b)| a == b)
        .count();
    let line = LineError::at_offset(bytes, same, "").line;
    let cause = match (&bytes[same..], canonical.lines().nth(line - 1)) {
        ([0xEF, 0xBB, 0xBF, ..], _) => "a byte-order mark".to_owned(),
        ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..], _) => "UTF-16".to_owned(),
        ([b'\r', ..], _) => "a Windows line ending (CR)".to_owned(),
        ([], _) => "no newline at the end".to_owned(),
        (_, Some(expected)) => format!("the line should be exactly {}", quoted(expected)),
        (_, None) => "the file should end after the last turn".to_owned(),
    };
    let cause = format!("not canonical: {cause}; `baem validate --fix` rewrites it");
    Err(LineError::new(line, cause))
}
