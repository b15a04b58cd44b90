//! Reading CSV files as spreadsheets save them, with semicolons, tabs or title rows.

use std::path::Path;

use super::numeral::{Notation, NumeralError, plain_decimal, plain_digits};
use super::read::read_text;
use super::{FileError, LineError};
use crate::text::messages;

/// How many rows are searched for the header row. Rows with a title may come before the header.
pub const MAX_TITLE_ROWS: usize = 20;
pub(super) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

messages! {
    pub enum TableError {
        NoHeader { columns: String },
        DuplicateColumn { name: String },
        TooManyCells { cells: usize, columns: usize },
        BadNumber { column: &'static str, cause: NumeralError },
    }
}

/// A CSV table whose cells are accessed by column name. Rows are parsed lazily, since parsed rows
/// take many times the memory of their text.
pub struct Table {
    text: String,
    header: Vec<String>,
    delimiter: u8,
    /// The number of non-empty rows before the data, including the header.
    rows_above: usize,
}

pub struct Row<'a> {
    pub line: usize,
    table: &'a Table,
    cells: csv::StringRecord,
}

impl Table {
    pub fn read(path: &Path, required: &[&str]) -> Result<Self, FileError> {
        Self::parse(read_text(path)?, required).map_err(|error| error.in_file(path))
    }

    /// Does the same as [`find`](Self::find), but fails if there is no header row.
    pub fn parse(text: String, required: &[&str]) -> Result<Self, LineError> {
        Self::find(text, required)?.ok_or_else(|| {
            let columns = required.join(",");
            LineError::new(1, TableError::NoHeader { columns })
        })
    }

    /// Parses `text` as a table, or returns None if it has no header row. The header is the first
    /// row that names each `required` column, in any order and letter case. The delimiter (comma,
    /// semicolon or tab) is detected from the header.
    pub fn find(text: String, required: &[&str]) -> Result<Option<Self>, LineError> {
        for delimiter in DELIMITERS {
            if let Some(header) = find_header(&text, delimiter, required) {
                let table =
                    Self { text, header: header.names, delimiter, rows_above: header.row_number };
                return table.validated(header.line).map(Some);
            }
        }
        Ok(None)
    }

    /// Fails if two columns have the same name, or if a row has a value beyond the last column.
    fn validated(self, header_line: usize) -> Result<Self, LineError> {
        let mut names: Vec<_> = self.header.iter().filter(|name| !name.is_empty()).collect();
        names.sort();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            let name = pair[0].clone();
            return Err(LineError::new(header_line, TableError::DuplicateColumn { name }));
        }

        let columns = self.header.len();
        for Row { line, cells, .. } in self.rows() {
            if cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
                let cells = cells.len();
                return Err(LineError::new(line, TableError::TooManyCells { cells, columns }));
            }
        }
        Ok(self)
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.header.iter().any(|name| name == column)
    }

    /// Returns the rows under the header. Empty rows are skipped.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = non_empty_rows(&self.text, self.delimiter, csv::Trim::All).skip(self.rows_above);
        rows.map(|(line, cells)| Row { line, table: self, cells })
    }
}

impl Row<'_> {
    /// Returns the cell in `column`, or an empty string if the row or the header lacks that column.
    pub fn cell(&self, column: &str) -> &str {
        let index = self.table.header.iter().position(|name| name == column);
        index.and_then(|index| self.cells.get(index)).unwrap_or("")
    }

    /// Returns the cell in `column`. A whole number such as `2,770` or `9.0` is normalised to plain
    /// digits.
    pub fn numeral(&self, column: &'static str) -> Result<String, TableError> {
        let notations = Notation::possible_with(self.table.delimiter);
        plain_digits(self.cell(column), notations)
            .map_err(|cause| TableError::BadNumber { column, cause })
    }

    /// Returns the cell in `column`. A number such as `12,5` is normalised to `12.5`.
    pub fn decimal(&self, column: &'static str) -> Result<String, TableError> {
        let notations = Notation::possible_with(self.table.delimiter);
        plain_decimal(self.cell(column), notations)
            .map_err(|cause| TableError::BadNumber { column, cause })
    }
}

struct TableHeader {
    /// The names of the columns, in lower case.
    names: Vec<String>,
    line: usize,
    /// The header's 1-based position among the non-empty rows.
    row_number: usize,
}

fn find_header(text: &str, delimiter: u8, required: &[&str]) -> Option<TableHeader> {
    let rows = non_empty_rows(text, delimiter, csv::Trim::All).take(MAX_TITLE_ROWS);
    for (index, (line, cells)) in rows.enumerate() {
        let names: Vec<String> = cells.iter().map(str::to_lowercase).collect();
        if required.iter().all(|wanted| names.iter().any(|name| name == wanted)) {
            return Some(TableHeader { names, line, row_number: index + 1 });
        }
    }
    None
}

/// Returns the rows that have a value in any cell, each with the number of its first line.
pub(super) fn non_empty_rows(
    text: &str,
    delimiter: u8,
    trim: csv::Trim,
) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(trim)
        .from_reader(text.as_bytes());
    let line_break = if text.contains('\n') { b'\n' } else { b'\r' };

    let mut line = 1;
    let mut counted_offset = 0;
    // `flatten` drops no row, since the reader cannot fail: the text is valid UTF-8 in memory, and
    // rows may have any length.
    let rows = reader.into_records().flatten().map(move |cells| {
        // If blank lines come before a row, the csv crate reports the position of the first blank
        // line. Skip them to find where the row really starts, and count the line breaks up to that
        // offset.
        let bytes = text.as_bytes();
        let reported_offset =
            cells.position().map_or(counted_offset, |position| position.byte() as usize);
        let blanks = bytes[reported_offset..].iter().take_while(|byte| b"\r\n".contains(byte));
        let start = reported_offset + blanks.count();
        line += bytes[counted_offset..start].iter().filter(|&&byte| byte == line_break).count();
        counted_offset = start;
        (line, cells)
    });
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLUMNS: &[&str] = &["case", "output"];

    #[test]
    fn csv_dialects_give_the_same_cells_and_correct_line_numbers() {
        for (text, line) in [
            ("case,output\na,9\n", 2),
            ("Output;CASE\r\n\r\n;\r\n9;a\r\n", 4),
            ("3반 결과, 1차\n\ncase\toutput\t\n a \t\"9\"\t", 4),
            ("sep=;\rcase;output\ra;9", 3),
        ] {
            let table = Table::parse(text.into(), COLUMNS).unwrap();
            let rows = table
                .rows()
                .map(|row| (row.line, [row.cell("case"), row.cell("output")].join(" ")));
            assert_eq!(rows.collect::<Vec<_>>(), [(line, "a 9".into())], "{text:?}");
        }
    }

    #[test]
    fn ambiguous_input_is_rejected() {
        for (text, line, cause) in [
            ("a,9\n", 1, "no header row"),
            ("case,output,output\na,9,8\n", 1, "two columns named `output`"),
            ("case,output\na,9\nb,9,900\n", 3, "has 3 cells"),
        ] {
            let error = Table::parse(text.into(), COLUMNS).err().unwrap();
            assert_eq!(error.line, line);
            assert!(error.cause.to_string().contains(cause), "{}", error.cause);
        }
    }
}
