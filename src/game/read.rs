//! The one reader of cases.
//!
//! It reads words, so spacing is free and a case may stand on one line. That cannot misread a
//! file with a line too many or too few, because K fixes where the first letter stands and L where
//! the text ends. The shape of each line serves to name the cause of such a slip.

use std::num::IntErrorKind;

use serde::{Deserialize, Deserializer, de};

use super::case::PartialCase;
use super::rules::{Field, FieldRange, Violation};
use super::{Case, Cell, Limits, Second, Side, Turn};
use crate::files::numeral::is_digits;
use crate::files::printable::{counted, cut, quoted};
use crate::files::{LineError, pasted, text};

pub fn read_case(bytes: &[u8], limits: Limits) -> Result<Case, LineError> {
    let text = text::decode(bytes);
    let words = pasted::content_lines(&text).flat_map(|(line, whole_line)| {
        pasted::words(whole_line).map(move |text| InputWord {
            text,
            line,
            whole_line,
        })
    });
    let mut reader = Reader {
        words: words.peekable(),
        line: 1,
    };
    let size = reader.number(FieldRange::of(Field::Size, limits, 0))?;
    let mut draft = PartialCase::new(size, limits).map_err(|cause| reader.error(cause))?;
    let apples = reader.apples(&mut draft)?;
    let turns = reader.turns(&mut draft, apples)?;
    reader.end(turns)?;
    draft.finish().map_err(|cause| reader.error(cause))
}

impl<'de> Deserialize<'de> for Case {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let case = read_case(String::deserialize(deserializer)?.as_bytes(), Limits::LARGE);
        case.map_err(|error| de::Error::custom(error.cause))
    }
}

#[derive(Clone, Copy)]
struct InputWord<'a> {
    text: &'a str,
    line: usize,
    whole_line: &'a str,
}

/// What a line looks like, taken alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Count,
    Apple,
    Turn,
    Other,
}

impl Shape {
    fn of(line: &str) -> Self {
        let mut numeric = pasted::words(line).map(is_digits);
        match [numeric.next(), numeric.next(), numeric.next()] {
            [Some(true), None, _] => Self::Count,
            [Some(true), Some(true), None] => Self::Apple,
            [Some(true), Some(false), None] => Self::Turn,
            _ => Self::Other,
        }
    }
}

struct Reader<'a, Words: Iterator<Item = InputWord<'a>>> {
    words: std::iter::Peekable<Words>,
    /// The line of the last word taken.
    line: usize,
}

impl<'a, Words: Iterator<Item = InputWord<'a>>> Reader<'a, Words> {
    fn apples(&mut self, draft: &mut PartialCase) -> Result<usize, LineError> {
        self.refuse_line(Shape::Apple, || {
            "K is missing: an apple stands in its place".into()
        })?;
        let count = self.number(draft.bound(Field::AppleCount))? as usize;
        for listed in 0..count {
            let too_few = || {
                format!(
                    "K is {count} but the list ends after {}",
                    counted(listed, "apple")
                )
            };
            self.refuse_line(Shape::Count, too_few)?;
            self.refuse_line(Shape::Turn, too_few)?;
            let row = self.number(draft.bound(Field::AppleRow))?;
            let col = self.number(draft.bound(Field::AppleColumn))?;
            draft
                .add_apple(Cell { row, col })
                .map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    fn turns(&mut self, draft: &mut PartialCase, apples: usize) -> Result<usize, LineError> {
        self.refuse_line(Shape::Apple, || {
            format!("K is {apples} but more apples follow")
        })?;
        self.refuse_line(Shape::Turn, || {
            "L is missing: a turn stands in its place".into()
        })?;
        let count = self.number(draft.bound(Field::TurnCount))? as usize;
        for listed in 0..count {
            if self.words.peek().is_none() {
                let listed = counted(listed, "turn");
                return Err(self.error(format!("L is {count} but the list ends after {listed}")));
            }
            self.refuse_line(Shape::Count, || {
                format!(
                    "turn {} of {count} is a lone number; a turn is X, then L or D",
                    listed + 1
                )
            })?;
            let at = Second(self.number(draft.bound(Field::TurnSecond))?);
            let side = self.side()?;
            draft
                .add_turn(Turn { at, side })
                .map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    fn end(&mut self, turns: usize) -> Result<(), LineError> {
        self.refuse_line(Shape::Turn, || {
            format!("L is {turns} but more turns follow")
        })?;
        let Some(extra) = self.words.next() else {
            return Ok(());
        };
        let hint = match self.words.next() {
            None => "an answer belongs in the .ans file",
            Some(_) => "a file holds one case and nothing else",
        };
        let cause = format!("{} follows the last turn; {hint}", quoted(extra.text));
        Err(LineError::new(extra.line, cause))
    }

    /// Fails if the next word opens a line of this shape.
    fn refuse_line(&mut self, shape: Shape, cause: impl Fn() -> String) -> Result<(), LineError> {
        match self.words.peek() {
            Some(next) if next.line > self.line && Shape::of(next.whole_line) == shape => {
                Err(LineError::new(next.line, cause()))
            }
            _ => Ok(()),
        }
    }

    fn word(&mut self, expected: &str) -> Result<&'a str, LineError> {
        let word = self.words.next();
        let word =
            word.ok_or_else(|| self.error(format!("the file ends where {expected} is due")))?;
        self.line = word.line;
        Ok(word.text)
    }

    fn number(&mut self, bound: FieldRange) -> Result<u32, LineError> {
        let name = bound.field.name();
        let word = self.word(name)?;
        match word.parse::<i64>() {
            Ok(value) => bound.check(value).map_err(|cause| self.error(cause)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                let value = cut(word, 30);
                Err(self.error(Violation::Outside {
                    bound,
                    value,
                    hint: "",
                }))
            }
            Err(_) => Err(self.error(format!(
                "{name} {} is not a whole number in {}..{}",
                quoted(word),
                bound.least,
                bound.most
            ))),
        }
    }

    fn side(&mut self) -> Result<Side, LineError> {
        match self.word("the letter of a turn")? {
            "L" | "l" => Ok(Side::Left),
            "D" | "d" => Ok(Side::Right),
            other => Err(self.error(format!(
                "turn letter {} is not L or D; left is L and right is D",
                quoted(other)
            ))),
        }
    }

    fn error(&self, cause: impl std::fmt::Display) -> LineError {
        LineError::new(self.line, cause)
    }
}
