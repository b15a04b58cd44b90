//! The edits that make an input smaller without knowing its format.
//!
//! Most formats state how many lines, numbers or characters follow. Such a number is a *count*.
//! baem cannot know which number counts the deleted items, so each deletion is proposed once for
//! each likely count, with that count lowered to match, and once on its own. The problem's
//! validator then rejects the wrong guesses.

use std::collections::BTreeSet;
use std::ops::Range;

/// Deletions of one length are tried in at most this many places. The limit stops mattering once
/// the input has become small.
const MAX_PLACES: usize = 32;
/// Words are deleted from only this many lines, and only this many numbers are moved towards zero,
/// counting from the start of the input. Later lines and numbers get their turn once the input has
/// become small.
const MAX_EDITED_SINGLY: usize = 64;
/// The limit on each kind of guess: the numbers that may be a count, the widths of a matrix, and
/// the line lengths of a grid.
const MAX_GUESSES: usize = 4;

/// An input as the words of each of its lines.
pub struct Words<'a>(Vec<Vec<&'a str>>);

pub struct TextEdit {
    deletion: Option<Deletion>,
    /// A number that is replaced, with its new value.
    number: Option<WholeNumber>,
}

#[derive(Clone)]
enum Deletion {
    Lines(Range<usize>),
    WordsOfLine {
        line: usize,
        words: Range<usize>,
    },
    /// Columns of a matrix: the words at these positions in every line that has `width` words,
    /// except in the first line of the input.
    Columns {
        width: usize,
        words: Range<usize>,
    },
    /// Columns of a grid: the characters at these positions in every line that is one word of
    /// `length` characters.
    Characters {
        length: usize,
        characters: Range<usize>,
    },
}

/// A word of the input that is a whole number.
#[derive(Clone, Copy, PartialEq, Eq)]
struct WholeNumber {
    line: usize,
    word: usize,
    value: i64,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(text.lines().map(|line| line.split_ascii_whitespace().collect()).collect())
    }

    /// Returns the edits to try, with those that remove the most first.
    pub fn edits(&self) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        let mut delete = |deletion: Deletion, length: usize, counts: &[WholeNumber]| {
            for count in counts.iter().filter(|count| count.value >= length as i64) {
                let lowered = WholeNumber { value: count.value - length as i64, ..*count };
                edits.push(TextEdit { deletion: Some(deletion.clone()), number: Some(lowered) });
            }
            edits.push(TextEdit { deletion: Some(deletion), number: None });
        };

        for lines in ranges_to_delete(self.0.len()) {
            delete(Deletion::Lines(lines.clone()), lines.len(), &self.counts_of_line(lines.start));
        }
        for width in self.repeated_widths() {
            let counts = self.numbers_equal_to(width);
            for words in ranges_to_delete(width) {
                delete(Deletion::Columns { width, words: words.clone() }, words.len(), &counts);
            }
        }
        for (line, all_words) in self.0.iter().enumerate().take(MAX_EDITED_SINGLY) {
            // The count is on an earlier line, or is the first word of the line itself.
            let mut counts = self.numbers_equal_to(all_words.len());
            counts.retain(|count| count.line < line);
            let first_number = self.numbers_on(line).next();
            counts.extend(first_number.filter(|first| first.value + 1 == all_words.len() as i64));
            for words in ranges_to_delete(all_words.len()) {
                delete(Deletion::WordsOfLine { line, words: words.clone() }, words.len(), &counts);
            }
        }
        let lengths = self.0.iter().filter_map(|words| length_of_lone_word(words));
        for length in BTreeSet::from_iter(lengths).into_iter().rev().take(MAX_GUESSES) {
            let counts = self.numbers_equal_to(length);
            for characters in ranges_to_delete(length) {
                let count = characters.len();
                delete(Deletion::Characters { length, characters }, count, &counts);
            }
        }

        for number in self.numbers().take(MAX_EDITED_SINGLY) {
            for value in values_nearer_zero(number.value) {
                edits.push(TextEdit {
                    deletion: None,
                    number: Some(WholeNumber { value, ..number }),
                });
            }
        }
        edits
    }

    /// Returns the text after `edit`, with single spaces between its words.
    pub fn edited(&self, edit: &TextEdit) -> String {
        let mut text = String::new();
        for (line, original) in self.0.iter().enumerate() {
            let mut words: Vec<String> = original.iter().map(|&word| word.to_owned()).collect();
            let number = edit.number.filter(|number| number.line == line);
            if let Some(number) = number {
                words[number.word] = number.value.to_string();
            }

            match edit.deletion.clone() {
                Some(Deletion::Lines(lines)) if lines.contains(&line) => continue,
                Some(Deletion::WordsOfLine { line: target, words: range }) if target == line => {
                    words.drain(range);
                }
                Some(Deletion::Columns { width, words: range })
                    if line > 0 && width == words.len() =>
                {
                    words.drain(range);
                }
                Some(Deletion::Characters { length, characters })
                    if number.is_none() && length_of_lone_word(original) == Some(length) =>
                {
                    words[0].replace_range(characters, "");
                }
                _ => {}
            }
            text += &words.join(" ");
            text.push('\n');
        }
        text
    }

    /// Returns the numbers that may state how many lines are in the block that contains `line`.
    /// They are taken from the first line of the input, and from the block's likely heading: the
    /// nearest earlier line that has more or fewer words than `line`.
    fn counts_of_line(&self, line: usize) -> Vec<WholeNumber> {
        let width = self.0[line].len();
        let heading = (1..line).rfind(|&earlier| self.0[earlier].len() != width);
        let first = (line > 0).then_some(0);
        let headings = heading.into_iter().chain(first);
        headings.flat_map(|heading| self.numbers_on(heading).take(MAX_GUESSES)).collect()
    }

    /// Returns the widths, in words, that two consecutive lines share, as the rows of a matrix do.
    /// The first line is ignored.
    fn repeated_widths(&self) -> Vec<usize> {
        let pairs = self.0.windows(2).skip(1).filter(|pair| pair[0].len() == pair[1].len());
        let widths: BTreeSet<_> = pairs.map(|pair| pair[0].len()).collect();
        widths.into_iter().rev().take(MAX_GUESSES).collect()
    }

    /// Returns the first few numbers that have this value.
    fn numbers_equal_to(&self, value: usize) -> Vec<WholeNumber> {
        self.numbers().filter(|number| number.value == value as i64).take(MAX_GUESSES).collect()
    }

    fn numbers(&self) -> impl Iterator<Item = WholeNumber> {
        (0..self.0.len()).flat_map(|line| self.numbers_on(line))
    }

    /// Returns the numbers of a line. Skips a word with a leading zero, which is probably a string
    /// of digits, and a number whose magnitude is 2^62 or more.
    fn numbers_on(&self, line: usize) -> impl Iterator<Item = WholeNumber> {
        self.0[line].iter().enumerate().filter_map(move |(word, text)| {
            let value: i64 = text.parse().ok()?;
            let is_number =
                (text.len() == 1 || !text.starts_with('0')) && value.unsigned_abs() < 1 << 62;
            is_number.then_some(WholeNumber { line, word, value })
        })
    }
}

/// Returns the length of the line's word, if the line is one word of ASCII characters.
fn length_of_lone_word(words: &[&str]) -> Option<usize> {
    match words {
        [word] if word.is_ascii() => Some(word.len()),
        _ => None,
    }
}

/// Returns the ranges to delete from a sequence of `length` items: its halves, then its quarters,
/// and so on down to single items. A sequence of one item has none.
fn ranges_to_delete(length: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut step = length / 2;
    while step > 0 {
        let ends = (step..=length).rev().step_by(step).take(MAX_PLACES);
        ranges.extend(ends.map(|end| end - step..end));
        step /= 2;
    }
    ranges
}

/// Returns values nearer to zero to try in place of `value`. For example, 20 gives 0, 1, 10, 15, 18
/// and 19.
fn values_nearer_zero(value: i64) -> Vec<i64> {
    let distances = std::iter::successors(Some(value), |distance| Some(distance / 2));
    let by_halving =
        distances.take_while(|&distance| distance != 0).map(|distance| value - distance);
    let mut values: Vec<_> = by_halving.collect();
    if value.abs() > 2 {
        values.insert(1, value.signum());
    }
    values
}
