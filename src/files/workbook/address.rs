//! The addresses of cells and ranges in a spreadsheet, such as `B3` and `B3:D9`. A *line* is a row
//! number as the spreadsheet shows it.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::text::same_in_every_language;

/// Excel's last column is `XFD`.
const MAX_COLUMN_LETTERS: usize = 3;
/// Excel's last row is 1,048,576.
const LAST_LINE: usize = 1 << 20;

// Messages show an address as it is, without translating it.
same_in_every_language!(CellAddress);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellAddress {
    /// The row number that a spreadsheet shows, which starts at 1.
    pub line: usize,
    /// The index of the column, which is 0 for `A`.
    pub column: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CellRange {
    pub lines: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

impl CellAddress {
    /// Parses an address such as `B3` or `$B$3`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('$', "");
        let (letters, digits) = text.split_at(text.find(|digit: char| digit.is_ascii_digit())?);
        let line = digits.parse().ok().filter(|line| (1..=LAST_LINE).contains(line))?;
        Some(Self { line, column: parse_column(letters)? })
    }
}

impl Display for CellAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Column names count in base 26 without a zero: A is 1, Z is 26, and AA is 27.
        let mut letters = String::new();
        let mut number = self.column + 1;
        while number > 0 {
            letters.insert(0, char::from(b'A' + ((number - 1) % 26) as u8));
            number = (number - 1) / 26;
        }
        write!(f, "{letters}{}", self.line)
    }
}

impl CellRange {
    /// Parses one cell, a block such as `B3:D9`, or whole columns such as `B:D`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((first, last)) = text.replace('$', "").split_once(':')
            && let (Some(first), Some(last)) = (parse_column(first), parse_column(last))
        {
            return Some(Self { lines: 1..=LAST_LINE, columns: first.min(last)..=first.max(last) });
        }

        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let first = CellAddress::parse(first)?;
        let last = CellAddress::parse(last)?;
        Some(Self {
            lines: first.line.min(last.line)..=first.line.max(last.line),
            columns: first.column.min(last.column)..=first.column.max(last.column),
        })
    }

    pub fn contains(&self, cell: CellAddress) -> bool {
        self.lines.contains(&cell.line) && self.columns.contains(&cell.column)
    }

    /// Returns the top left cell. In a merged range, only that cell's value is shown.
    pub fn first_cell(&self) -> CellAddress {
        CellAddress { line: *self.lines.start(), column: *self.columns.start() }
    }
}

/// Converts a column name to its index: `A` is 0, `Z` is 25, and `AA` is 26.
fn parse_column(letters: &str) -> Option<usize> {
    let is_column = (1..=MAX_COLUMN_LETTERS).contains(&letters.len())
        && letters.bytes().all(|letter| letter.is_ascii_alphabetic());
    if !is_column {
        return None;
    }
    let digits = letters.bytes().map(|letter| usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    Some(digits.fold(0, |number, digit| number * 26 + digit) - 1)
}
