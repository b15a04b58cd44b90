//! Writes CSV files, escaping cells that a spreadsheet would interpret as formulas.

use std::io::{self, Write};

use crate::files::numeral::is_digits;
use crate::text::ToMessage;

/// Whether a CSV file starts with a byte-order mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bom {
    Omit,
    /// For Excel, which decodes a file without a byte-order mark using the local code page.
    Write,
}

impl Bom {
    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Omit => Ok(()),
            Self::Write => out.write_all("\u{FEFF}".as_bytes()),
        }
    }
}

/// A CSV writer that checks at compile time that each row has as many cells as the header.
pub struct CsvWriter<Out: Write, const COLUMNS: usize>(csv::Writer<Out>);

impl<Out: Write, const COLUMNS: usize> CsvWriter<Out, COLUMNS> {
    pub fn new(mut out: Out, header: [&str; COLUMNS], bom: Bom) -> io::Result<Self> {
        bom.write(&mut out)?;
        let mut writer = Self(csv::Writer::from_writer(out));
        writer.0.write_record(header)?;
        Ok(writer)
    }

    pub fn row(&mut self, cells: [&dyn ToMessage; COLUMNS]) -> io::Result<()> {
        Ok(self.0.write_record(cells.map(escape_formula))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Returns the text of a cell, in English and safe to open in a spreadsheet.
pub(super) fn escape_formula(cell: &dyn ToMessage) -> String {
    quote_if_formula(cell.to_message().in_english())
}

/// Puts an apostrophe before text that a spreadsheet would otherwise read as a formula.
pub(super) fn quote_if_formula(text: String) -> String {
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if starts_formula && !is_negative_number(&text) { format!("'{text}") } else { text }
}

fn is_negative_number(text: &str) -> bool {
    text.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_escaped_but_negative_numbers_are_not() {
        for formula in ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "-", "-1.2.3"] {
            assert_eq!(escape_formula(&formula), format!("'{formula}"));
        }
        for plain in ["-1", "-0.5", "9", "뱀.py", "a=b", ""] {
            assert_eq!(escape_formula(&plain), plain);
        }
        assert_eq!(escape_formula(&"\t=1"), r"\t=1");
    }
}
