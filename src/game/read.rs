//! The parser for case files.
//!
//! It reads words, so spacing is free and a case may be on one line. That cannot misread a file
//! with a line too many or too few, because K fixes where the first letter is and L where the text
//! ends. The shape of each line is used to name the cause of such an error.

use std::num::IntErrorKind;

use serde::{Deserialize, Deserializer, de};

use super::case::PartialCase;
use super::constraints::{Field, FieldRange};
use super::{Case, Cell, Limits, Second, Side, Turn};
use crate::files::encoding::decode;
use crate::files::numeral::is_digits;
use crate::files::{LineError, pasted};
use crate::text::{Message, Quoted, cut, messages, quoted};

messages! {
    /// Why a text does not have the shape of a case. `count` is the K or L that it states.
    enum ReadError {
        AppleCountMissing,
        TooFewApples { count: usize, apples: usize },
        TooManyApples { count: usize },
        TurnCountMissing,
        TooFewTurns { count: usize, turns: usize },
        TooManyTurns { count: usize },
        TurnWithoutLetter { number: usize, count: usize },
        TrailingWord(Quoted),
        TrailingText(Quoted),
        EndsBefore(Field),
        EndsBeforeLetter,
        NotANumber { field: Field, word: Quoted, min: u32, max: u32 },
        BadLetter(Quoted),
    }
}

pub fn read_case(bytes: &[u8], limits: Limits) -> Result<Case, LineError> {
    let text = decode(bytes);
    let words = pasted::content_lines(&text).flat_map(|(line, whole_line)| {
        pasted::words(whole_line).map(move |text| InputWord { text, line, whole_line })
    });
    let mut reader = Reader { words: words.peekable(), line: 1 };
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
        self.refuse_line(Shape::Apple, ReadError::AppleCountMissing)?;
        let count = self.number(draft.bound(Field::AppleCount))? as usize;
        for apples in 0..count {
            self.refuse_line(Shape::Count, ReadError::TooFewApples { count, apples })?;
            self.refuse_line(Shape::Turn, ReadError::TooFewApples { count, apples })?;
            let row = self.number(draft.bound(Field::AppleRow))?;
            let col = self.number(draft.bound(Field::AppleColumn))?;
            draft.add_apple(Cell { row, col }).map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    fn turns(&mut self, draft: &mut PartialCase, apples: usize) -> Result<usize, LineError> {
        self.refuse_line(Shape::Apple, ReadError::TooManyApples { count: apples })?;
        self.refuse_line(Shape::Turn, ReadError::TurnCountMissing)?;
        let count = self.number(draft.bound(Field::TurnCount))? as usize;
        for turns in 0..count {
            if self.words.peek().is_none() {
                return Err(self.error(ReadError::TooFewTurns { count, turns }));
            }
            let number = turns + 1;
            self.refuse_line(Shape::Count, ReadError::TurnWithoutLetter { number, count })?;
            let at = Second(self.number(draft.bound(Field::TurnSecond))?);
            let side = self.side()?;
            draft.add_turn(Turn { at, side }).map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    fn end(&mut self, turns: usize) -> Result<(), LineError> {
        self.refuse_line(Shape::Turn, ReadError::TooManyTurns { count: turns })?;
        let Some(extra) = self.words.next() else {
            return Ok(());
        };
        let cause = match self.words.next() {
            None => ReadError::TrailingWord(quoted(extra.text)),
            Some(_) => ReadError::TrailingText(quoted(extra.text)),
        };
        Err(LineError::new(extra.line, cause))
    }

    /// Fails if the next word starts a line of this shape.
    fn refuse_line(&mut self, shape: Shape, cause: ReadError) -> Result<(), LineError> {
        match self.words.peek() {
            Some(next) if next.line > self.line && Shape::of(next.whole_line) == shape => {
                Err(LineError::new(next.line, cause))
            }
            _ => Ok(()),
        }
    }

    fn word(&mut self, at_end: ReadError) -> Result<&'a str, LineError> {
        let word = self.words.next().ok_or_else(|| self.error(at_end))?;
        self.line = word.line;
        Ok(word.text)
    }

    fn number(&mut self, bound: FieldRange) -> Result<u32, LineError> {
        let (field, min, max) = (bound.field, bound.min, bound.max);
        let word = self.word(ReadError::EndsBefore(field))?;
        match word.parse::<i64>() {
            Ok(value) => bound.check(value).map_err(|cause| self.error(cause)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                Err(self.error(bound.violation(cut(word, 30), None)))
            }
            Err(_) => {
                let word = quoted(word);
                Err(self.error(ReadError::NotANumber { field, word, min, max }))
            }
        }
    }

    fn side(&mut self) -> Result<Side, LineError> {
        match self.word(ReadError::EndsBeforeLetter)? {
            "L" | "l" => Ok(Side::Left),
            "D" | "d" => Ok(Side::Right),
            other => Err(self.error(ReadError::BadLetter(quoted(other)))),
        }
    }

    fn error(&self, cause: impl Into<Message>) -> LineError {
        LineError::new(self.line, cause)
    }
}
