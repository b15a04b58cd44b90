//! Reading every cell of a spreadsheet, from a CSV file or an Excel workbook.

use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, SheetVisible, Style, Xlsx, XlsxError};

use super::encoding::decode;
use super::numeral::is_digits;
use super::read::read_bytes;
use super::storage::Storage;
use super::table::{DELIMITERS, non_empty_rows};
use super::walk::has_extension;
use super::{AtPath, FileError};
use crate::text::messages;

const MAX_CELLS: usize = 2_000_000;
const MAX_WORKBOOK_MIB: u64 = 64;
/// A cell with a long text counts as several cells against `MAX_CELLS`: one more for each
/// `BYTES_PER_CELL` bytes. This bounds memory use, since a small workbook can reference one long
/// string from many cells.
const BYTES_PER_CELL: usize = 32;
/// The file signature of Excel 97 files, Hancom Office files and encrypted workbooks.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// A zip with one of these files is a workbook in a format that baem cannot read: `.ods`, `.xlsb`
/// or `.numbers`.
const OTHER_FORMAT_PARTS: [&str; 3] = ["content.xml", "workbook.bin", "Document.iwa"];

messages! {
    pub enum SheetError {
        /// The file is a workbook with a password or in another format, which baem cannot read.
        OtherFormat,
        /// The error message from the workbook library.
        Unreadable(String),
        TooManyCells { max: usize },
        /// `line` is the line number of the widest row.
        TooWide { line: usize, columns: usize, max: usize },
    }
}

/// One table of cells. Rows without a value are left out.
#[derive(Clone)]
pub struct Sheet {
    /// The worksheet's name, or an empty string for a CSV file.
    pub name: String,
    pub is_hidden: bool,
    pub delimiter: u8,
    pub rows: Vec<SheetRow>,
}

#[derive(Clone)]
pub struct SheetRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    /// Fails if the number of rows times the width of the widest row exceeds `MAX_CELLS`. Later
    /// steps search the sheet and write it back as a full rectangle, so one stray cell far to the
    /// right can make a small file huge.
    fn check_area(&self) -> Result<(), SheetError> {
        match self.rows.iter().max_by_key(|row| row.cells.len()) {
            Some(widest) if widest.cells.len().saturating_mul(self.rows.len()) > MAX_CELLS => {
                let columns = widest.cells.len();
                Err(SheetError::TooWide { line: widest.line, columns, max: MAX_CELLS })
            }
            _ => Ok(()),
        }
    }
}

impl SheetRow {
    /// Replaces a cell. If the row is too short to have that column, it is padded with empty cells.
    pub fn set_cell(&mut self, column: usize, text: &str) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        text.clone_into(&mut self.cells[column]);
    }

    /// Returns the trimmed text of a cell, or an empty string if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

impl From<XlsxError> for SheetError {
    fn from(error: XlsxError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// Returns each sheet of a workbook. The delimiter of a CSV file is unknown, so the file is parsed
/// once with each possible delimiter, and each result is returned as a sheet.
pub fn read_sheets(path: &Path) -> Result<Vec<Sheet>, FileError> {
    let bytes = read_bytes(path)?;
    let sheets = if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        Err(SheetError::OtherFormat)
    } else if bytes.starts_with(ZIP_SIGNATURE) {
        check_zip(path)?;
        read_workbook(&bytes)
    } else {
        split_csv(&decode(&bytes))
    };
    let sheets = sheets.at(path)?;
    sheets.iter().try_for_each(Sheet::check_area).at(path)?;
    Ok(sheets)
}

fn split_csv(text: &str) -> Result<Vec<Sheet>, SheetError> {
    let cell_ends = text.bytes().filter(|byte| b",;\t\n\r".contains(byte));
    if cell_ends.count() > MAX_CELLS {
        return Err(SheetError::TooManyCells { max: MAX_CELLS });
    }
    let split = |delimiter| {
        let rows = non_empty_rows(text, delimiter, csv::Trim::None).map(|(line, cells)| SheetRow {
            line,
            cells: cells.iter().map(str::to_owned).collect(),
        });
        Sheet { name: String::new(), is_hidden: false, delimiter, rows: rows.collect() }
    };
    Ok(DELIMITERS.map(split).into())
}

/// Fails if a zip is a workbook in another format, or is too large when unpacked. The size must be
/// checked first, because calamine loads all strings and styles into memory before it reads any
/// cell.
fn check_zip(path: &Path) -> Result<(), FileError> {
    let workbook = Storage::Disk.list_zip(path)?;
    // An entry that exceeds the per-file size limit is missing from `files()`, so check the refused
    // entries first.
    if let Some((_, cause)) = workbook.refused_in(path).next() {
        return Err(FileError::new(path, cause.clone()));
    }
    if workbook.files().any(|part| OTHER_FORMAT_PARTS.iter().any(|name| part.ends_with(name))) {
        return Err(FileError::new(path, SheetError::OtherFormat));
    }
    let xml_parts = workbook.files().filter(|part| has_extension(part, "xml"));
    let size: u64 = xml_parts.filter_map(|part| workbook.size_of(part)).sum();
    if size > MAX_WORKBOOK_MIB << 20 {
        return Err(FileError::new(path, SheetError::TooManyCells { max: MAX_CELLS }));
    }
    Ok(())
}

/// Reads every worksheet, one cell at a time. calamine can also return a whole sheet as a grid, but
/// that grid would be huge if a single cell were far from the rest.
pub(super) fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    let mut cell_count = 0;
    for calamine::Sheet { name, visible, .. } in workbook.sheets_metadata().to_vec() {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader?,
        };
        let mut rows: Vec<SheetRow> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let text = cell_text(cell.get_value().clone().into(), reader.styles().get(style));
            if text.is_empty() {
                continue;
            }
            let (row, column) = cell.get_position();
            let line = row as usize + 1;
            let column = column as usize;

            // Continue the last row if this cell is on the same line, or else start a new row.
            let mut cells = rows.pop_if(|row| row.line == line).map_or(Vec::new(), |row| row.cells);
            cell_count += (column + 1).saturating_sub(cells.len()) + text.len() / BYTES_PER_CELL;
            if cell_count > MAX_CELLS {
                return Err(SheetError::TooManyCells { max: MAX_CELLS });
            }
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
            rows.push(SheetRow { line, cells });
        }
        let is_hidden = visible != SheetVisible::Visible;
        sheets.push(Sheet { name, is_hidden, delimiter: b',', rows });
    }
    Ok(sheets)
}

/// Returns a cell's value as text. Dates are formatted, and student ids appear as the sheet
/// displays them. Other numbers keep their exact value, so that a student's mark is never rounded.
fn cell_text(value: Data, style: Option<&Style>) -> String {
    match value {
        // Excel stores a date as a count of days. Format only the valid range, from day 1
        // (1900-01-01) to day 2,958,465 (9999-12-31).
        Data::DateTime(date)
            if date.is_datetime() && (1.0..2_958_466.0).contains(&date.as_f64()) =>
        {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
            text.trim_end_matches(" 00:00").to_owned()
        }
        Data::Float(_) | Data::Int(_) => {
            let number = value.to_string();
            let format = style.and_then(|style| style.number_format.as_ref());
            format
                .and_then(|format| apply_id_format(&number, &format.format_code))
                .unwrap_or(number)
        }
        other => other.to_string(),
    }
}

/// Applies a number format of the kind that is used for ids: zeros that pad the number, with
/// letters, digits or dashes before or between them, as in `00000000` or `"2024-"0000`. Returns
/// None for any other format, and for a number that is not whole.
fn apply_id_format(number: &str, format: &str) -> Option<String> {
    // Each element of the pattern is a literal character, or None for a digit placeholder.
    let mut pattern = Vec::new();
    // A format has sections separated by `;`. Use only the first, since the others are for negative
    // numbers, zero and text.
    let mut code = format.split(';').next()?.chars();
    while let Some(character) = code.next() {
        match character {
            '0' => pattern.push(None),
            '-' | '1'..='9' => pattern.push(Some(character)),
            '\\' => pattern.push(Some(code.next()?)),
            '"' => pattern.extend(code.by_ref().take_while(|&quoted| quoted != '"').map(Some)),
            // `_` only adds a gap as wide as the next character, so skip both.
            '_' => _ = code.next(),
            _ => return None,
        }
    }

    let width = pattern.iter().filter(|place| place.is_none()).count();
    let is_id = width > 1
        && pattern.last() == Some(&None)
        && pattern
            .iter()
            .flatten()
            .all(|&literal| literal.is_ascii_alphanumeric() || literal == '-');
    if !is_id || !is_digits(number) {
        return None;
    }

    // If there are more digits than placeholders, the first placeholder takes the extra digits.
    let padding = "0".repeat(width.saturating_sub(number.len()));
    let mut extra_digits = number.len().saturating_sub(width);
    let mut digits = padding.chars().chain(number.chars());
    let mut formatted = String::new();
    for place in pattern {
        match place {
            Some(literal) => formatted.push(literal),
            None => formatted.extend(digits.by_ref().take(1 + std::mem::take(&mut extra_digits))),
        }
    }
    Some(formatted)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::files::workbook::tests::{TestSheet, workbook_with_format};
    use crate::text::ToMessage;

    /// Makes a workbook with one sheet, whose rows are the XML in `rows`. A cell with `s='1'` is
    /// displayed with the number format `format`.
    fn workbook(rows: &str, format: &str) -> Vec<u8> {
        let xml = format!("<sheetData>{rows}</sheetData>");
        workbook_with_format(&[TestSheet { name: "S".into(), is_hidden: false, xml }], format)
    }

    fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        read_sheets(file.path()).map_err(|error| error.to_message().to_string())
    }

    #[test]
    fn number_formats_apply_to_ids_but_not_to_marks() {
        for (format, value, expected) in [
            ("00000000", "512", "00000512"),
            (r"00000000_);[Red]\(0\)", "512", "00000512"),
            (r"0000\-0000", "240512", "0024-0512"),
            ("&quot;2024&quot;0000", "512", "20240512"),
            (r"\S00-00", "123456", "S1234-56"),
            ("0", "17.5", "17.5"),
            ("00", "7.5", "7.5"),
            ("00", "-3", "-3"),
            ("0.00", "8", "8"),
            ("00&quot;점&quot;", "8", "8"),
            ("#,##0", "20240512", "20240512"),
        ] {
            let row = format!("<row><c s='1'><v>{value}</v></c><c><v>{value}</v></c></row>");
            let sheets = read(&workbook(&row, format)).unwrap();
            assert_eq!(sheets[0].rows[0].cells, [expected, value], "{format}");
        }
    }

    #[test]
    fn a_far_cell_is_kept_in_a_short_sheet_and_refused_in_a_long_one() {
        // `XFD` is the last column that Excel allows, number 16,384.
        let with_far_cell = |rows: usize| {
            let others = "<row><c><v>2</v></c></row>".repeat(rows);
            workbook(&format!("<row><c r='XFD1'><v>1</v></c></row>{others}"), "0")
        };
        assert_eq!(read(&with_far_cell(40)).unwrap()[0].rows[0].cell(16_383), "1");
        let error = read(&with_far_cell(6000)).err().unwrap();
        assert!(error.contains("row 1 reaches to column 16384"), "{error}");

        let csv = format!("id\n1{}\n{}", ",".repeat(50_000), "2\n".repeat(6000));
        let error = read(csv.as_bytes()).err().unwrap();
        assert!(error.contains("row 2 reaches to column 50001"), "{error}");
    }

    #[test]
    fn an_oversized_workbook_entry_is_rejected_without_reading_it() {
        // The unpacked size is at offset 24 of the entry's central directory record.
        let mut bytes = workbook("", "0");
        let record = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
        bytes[record + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
        let error = read(&bytes).err().unwrap();
        assert!(error.contains("xl/sheet1.xml") && error.contains("256 MiB"), "{error}");
    }
}
