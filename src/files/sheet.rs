//! Reading a whole spreadsheet, cell for cell: a CSV file, or a workbook of Excel.

use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, XlsxError};

use super::archive::Archive;
use super::encoding::decode;
use super::read::read_bytes;
use super::storage::Storage;
use super::table::{DELIMITERS, filled_rows};
use super::{AtPath, FileError};
use crate::text::messages;

const MAX_CELLS: usize = 2_000_000;
const MAX_WORKBOOK_MIB: u64 = 64;
/// How the files of Excel 97 and of Hancom's programs start, and an encrypted workbook.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

messages! {
    enum SheetError {
        OtherFormat,
        /// The library's message.
        Unreadable(String),
        TooManyCells { max: usize },
    }
}

/// Rows without a value are left out.
pub struct Sheet {
    /// Empty for a CSV file.
    pub name: String,
    pub delimiter: u8,
    pub rows: Vec<SheetRow>,
}

#[derive(Clone)]
pub struct SheetRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl SheetRow {
    /// Without the spaces around it; empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// Each sheet of a workbook; or a CSV file as each delimiter would split it.
pub fn read_sheets(path: &Path) -> Result<Vec<Sheet>, FileError> {
    let bytes = read_bytes(path)?;
    let too_large = FileError::new(path, SheetError::TooManyCells { max: MAX_CELLS });
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(FileError::new(path, SheetError::OtherFormat));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        if unpacked_size(&Storage::Disk.list_zip(path)?) > MAX_WORKBOOK_MIB << 20 {
            return Err(too_large);
        }
        let unreadable = |error: XlsxError| SheetError::Unreadable(error.to_string());
        return (read_workbook(&bytes).map_err(unreadable).at(path)?).ok_or(too_large);
    }
    let text = decode(&bytes);
    let breaks = text.bytes().filter(|it| b",;\t\n\r".contains(it));
    if breaks.count() > MAX_CELLS {
        return Err(too_large);
    }
    let split = |delimiter| {
        let rows = filled_rows(&text, delimiter, csv::Trim::None).map(|(line, cells)| SheetRow {
            line,
            cells: cells.iter().map(str::to_owned).collect(),
        });
        Sheet { name: String::new(), delimiter, rows: rows.collect() }
    };
    Ok(DELIMITERS.map(split).into())
}

fn unpacked_size(workbook: &Archive) -> u64 {
    let parts = workbook.files();
    let text = parts.filter(|it| it.extension().is_some_and(|it| it == "xml"));
    text.filter_map(|it| workbook.size_of(it)).sum()
}

/// None if it has too many cells. They are read one by one, since a single far cell would make the
/// library's table huge.
fn read_workbook(bytes: &[u8]) -> Result<Option<Vec<Sheet>>, XlsxError> {
    let (mut workbook, mut sheets, mut size) = (Xlsx::new(Cursor::new(bytes))?, Vec::new(), 0);
    for name in workbook.sheet_names() {
        let (mut rows, delimiter) = (Vec::<SheetRow>::new(), b',');
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            reader => reader?,
        };
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            let (line, column) = (row as usize + 1, column as usize);
            let text = cell_text(cell.get_value().clone().into());
            if text.is_empty() {
                continue;
            }
            let mut cells = (rows.pop_if(|it| it.line == line)).map_or(Vec::new(), |it| it.cells);
            size += (column + 1).saturating_sub(cells.len()) + text.len() / 32;
            if size > MAX_CELLS {
                return Ok(None);
            }
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
            rows.push(SheetRow { line, cells });
        }
        sheets.push(Sheet { name, delimiter, rows });
    }
    Ok(Some(sheets))
}

fn cell_text(value: Data) -> String {
    match value {
        // Excel's dates end with the year 9999.
        Data::DateTime(it) if it.is_datetime() && (1.0..2_958_466.0).contains(&it.as_f64()) => {
            let (year, month, day, hour, minute, ..) = it.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}");
            text.trim_end_matches(" 00:00").to_owned()
        }
        other => other.to_string(),
    }
}
