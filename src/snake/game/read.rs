//! The parser for case files.
//!
//! A case file has the board size N, the number of apples K, a row and a column for each apple, the
//! number of turns L, and a second and a letter (`L` or `D`) for each turn.
//!
//! The parser reads word by word, so any spacing works and a whole case may be on one line. An
//! extra or a missing line still causes an error, because K determines where the first letter must
//! be and L determines where the input must end. Line breaks are used only to choose a helpful
//! error message. For example, a line that looks like an apple where L is expected means that K is
//! too small.

use std::num::IntErrorKind;

use serde::{Deserialize, Deserializer, de};

use super::case::PartialCase;
use super::constraints::{Field, FieldRange};
use super::{Case, Cell, Limits, Second, Side, Turn};
use crate::files::encoding::decode;
use crate::files::numeral::is_digits;
use crate::files::{LineError, pasted};
use crate::text::{Message, Quoted, messages, quoted, truncate};

messages! {
    /// A syntax error in a case file. `count` is the K or L that the file states.
    enum ReadError {
        AppleCountMissing,
        TooFewApples { count: usize, apples: usize },
        TooManyApples { count: usize },
        TurnCountMissing,
        TooFewTurns { count: usize, turns: usize },
        TooManyTurns { count: usize },
        /// The line of the turn at position `number`, counted from 1, has a second but no letter.
        TurnWithoutLetter { number: usize, count: usize },
        /// One word follows the last turn, probably the answer.
        TrailingWord(Quoted),
        /// Several words follow the last turn, probably a second case.
        TrailingText(Quoted),
        /// The file ends where this field is expected.
        EndsBefore(Field),
        /// The file ends where the letter of a turn is expected.
        EndsBeforeLetter,
        NotANumber { field: Field, word: Quoted, min: u32, max: u32 },
        /// The letter of a turn is not L or D.
        BadLetter(Quoted),
    }
}

/// The number of digits that an error quotes from a number that is too large to parse.
const MAX_QUOTED_DIGITS: usize = 30;

/// Parses a case and validates it against `limits`.
///
/// It accepts the forms in which people save or paste a case, such as UTF-16, CRLF or lowercase
/// letters. [`check_canonical`](super::check_canonical) is the strict check.
pub fn read_case(bytes: &[u8], limits: Limits) -> Result<Case, LineError> {
    let text = decode(bytes);
    let words = pasted::content_lines(&text).flat_map(|(line, whole_line)| {
        pasted::words(whole_line).map(move |text| InputWord { text, line, whole_line })
    });
    let mut reader = Reader { words: words.peekable(), line: 1 };

    // The range of the size does not depend on the board, so the 0 is only a placeholder.
    let size = reader.read_number(FieldRange::of(Field::Size, limits, 0))?;
    let mut partial = PartialCase::new(size, limits).map_err(|cause| reader.error(cause))?;
    let apple_count = reader.read_apples(&mut partial)?;
    let turn_count = reader.read_turns(&mut partial, apple_count)?;
    reader.expect_end(turn_count)?;

    partial.finish().map_err(|cause| reader.error(cause))
}

impl<'de> Deserialize<'de> for Case {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        read_case(text.as_bytes(), Limits::LARGE).map_err(|error| de::Error::custom(error.cause))
    }
}

/// A word of the input, with the number and the text of the line that contains it.
#[derive(Clone, Copy)]
struct InputWord<'a> {
    text: &'a str,
    line: usize,
    whole_line: &'a str,
}

/// The part of a case that a line appears to be, judging by that line alone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineShape {
    /// The line has one number, like N, K or L.
    Count,
    /// The line has two numbers.
    Apple,
    /// The line has a number, and then a word that is not a number.
    Turn,
    Other,
}

impl LineShape {
    fn of(line: &str) -> Self {
        let mut is_number = pasted::words(line).map(is_digits);
        match [is_number.next(), is_number.next(), is_number.next()] {
            [Some(true), None, _] => Self::Count,
            [Some(true), Some(true), None] => Self::Apple,
            [Some(true), Some(false), None] => Self::Turn,
            _ => Self::Other,
        }
    }
}

/// A cursor over the words of a case file.
struct Reader<'a, Words: Iterator<Item = InputWord<'a>>> {
    words: std::iter::Peekable<Words>,
    /// The line of the word that was read last.
    line: usize,
}

impl<'a, Words: Iterator<Item = InputWord<'a>>> Reader<'a, Words> {
    /// Reads K and the apples, and returns K.
    fn read_apples(&mut self, partial: &mut PartialCase) -> Result<usize, LineError> {
        self.fail_if_next_line_is(LineShape::Apple, ReadError::AppleCountMissing)?;
        let count = self.read_number(partial.range(Field::AppleCount))? as usize;

        for apples_read in 0..count {
            for shape in [LineShape::Count, LineShape::Turn] {
                self.fail_if_next_line_is(
                    shape,
                    ReadError::TooFewApples { count, apples: apples_read },
                )?;
            }

            let row = self.read_number(partial.range(Field::AppleRow))?;
            let col = self.read_number(partial.range(Field::AppleColumn))?;
            partial.add_apple(Cell { row, col }).map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    /// Reads L and the turns, and returns L.
    fn read_turns(
        &mut self,
        partial: &mut PartialCase,
        apple_count: usize,
    ) -> Result<usize, LineError> {
        self.fail_if_next_line_is(
            LineShape::Apple,
            ReadError::TooManyApples { count: apple_count },
        )?;
        self.fail_if_next_line_is(LineShape::Turn, ReadError::TurnCountMissing)?;
        let count = self.read_number(partial.range(Field::TurnCount))? as usize;

        for turns_read in 0..count {
            if self.words.peek().is_none() {
                return Err(self.error(ReadError::TooFewTurns { count, turns: turns_read }));
            }
            let missing_letter = ReadError::TurnWithoutLetter { number: turns_read + 1, count };
            self.fail_if_next_line_is(LineShape::Count, missing_letter)?;

            let at = Second(self.read_number(partial.range(Field::TurnSecond))?);
            let side = self.read_side()?;
            partial.add_turn(Turn { at, side }).map_err(|cause| self.error(cause))?;
        }
        Ok(count)
    }

    /// Fails if anything follows the last turn.
    fn expect_end(&mut self, turn_count: usize) -> Result<(), LineError> {
        self.fail_if_next_line_is(LineShape::Turn, ReadError::TooManyTurns { count: turn_count })?;
        let Some(extra) = self.words.next() else {
            return Ok(());
        };

        // A single word is probably the answer, and more words are probably a second case.
        let cause = if self.words.next().is_none() {
            ReadError::TrailingWord(quoted(extra.text))
        } else {
            ReadError::TrailingText(quoted(extra.text))
        };
        Err(LineError::new(extra.line, cause))
    }

    /// Fails with `cause` if the next word starts a new line that has the given shape.
    fn fail_if_next_line_is(
        &mut self,
        shape: LineShape,
        cause: ReadError,
    ) -> Result<(), LineError> {
        match self.words.peek() {
            Some(next) if next.line > self.line && LineShape::of(next.whole_line) == shape => {
                Err(LineError::new(next.line, cause))
            }
            _ => Ok(()),
        }
    }

    /// Returns the next word, or fails with `error_at_end` if the input has no more words.
    fn read_word(&mut self, error_at_end: ReadError) -> Result<&'a str, LineError> {
        let word = self.words.next().ok_or_else(|| self.error(error_at_end))?;
        self.line = word.line;
        Ok(word.text)
    }

    fn read_number(&mut self, range: FieldRange) -> Result<u32, LineError> {
        let FieldRange { field, min, max, .. } = range;
        let word = self.read_word(ReadError::EndsBefore(field))?;

        match word.parse::<i64>() {
            Ok(value) => range.check(value).map_err(|cause| self.error(cause)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                Err(self.error(range.violation(truncate(word, MAX_QUOTED_DIGITS), None)))
            }
            Err(_) => {
                Err(self.error(ReadError::NotANumber { field, word: quoted(word), min, max }))
            }
        }
    }

    fn read_side(&mut self) -> Result<Side, LineError> {
        match self.read_word(ReadError::EndsBeforeLetter)? {
            "L" | "l" => Ok(Side::Left),
            "D" | "d" => Ok(Side::Right),
            other => Err(self.error(ReadError::BadLetter(quoted(other)))),
        }
    }

    /// Creates an error at the line of the word that was read last.
    fn error(&self, cause: impl Into<Message>) -> LineError {
        LineError::new(self.line, cause)
    }
}
