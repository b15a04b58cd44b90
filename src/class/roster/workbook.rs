//! Handling the features of an Excel workbook that a CSV roster lacks: several sheets, merged
//! titles, formulas and hidden sheets. The *roster* is the teacher's spreadsheet of students.

use super::columns::Columns;
use super::error::RosterError;
use crate::files::LineError;
use crate::files::encoding::to_nfc;
use crate::files::sheet::{Sheet, SheetRow};
use crate::files::workbook::{CellAddress, Worksheet};
use crate::text::quoted;

/// Returns the sheets in which to look for the students: the one that `--sheet` names, or else all
/// that are not hidden.
pub fn candidate_sheets<'a>(
    sheets: &'a [Sheet],
    wanted: Option<&str>,
) -> Result<Vec<&'a Sheet>, RosterError> {
    let Some(wanted) = wanted else {
        return Ok(sheets.iter().filter(|sheet| !sheet.is_hidden).collect());
    };
    if sheets.iter().any(|sheet| sheet.name.is_empty()) {
        return Err(RosterError::NoSheets);
    }

    let normalised = |name: &str| to_nfc(name.trim()).to_lowercase();
    match sheets.iter().find(|sheet| normalised(&sheet.name) == normalised(wanted)) {
        Some(sheet) => Ok(vec![sheet]),
        None => Err(RosterError::NoSuchSheet {
            name: quoted(wanted),
            sheets: sheets.iter().map(|sheet| quoted(&sheet.name)).collect(),
        }),
    }
}

/// Joins a header of two rows into one. For example, a merged cell `Homework` above the cells `1`
/// and `2` gives the titles `Homework 1` and `Homework 2`. A header has two rows if the title of
/// the name or id column is merged with the cell below it. `header` is the position of the first
/// row.
pub fn join_header_rows(
    rows: &mut Vec<SheetRow>,
    header: usize,
    columns: &Columns,
    worksheet: &Worksheet,
) {
    let upper = rows[header].clone();
    let range_at = |column| worksheet.merged_range(CellAddress { line: upper.line, column });
    let continues_header = |lower: &SheetRow| {
        let mut ranges = columns.identifying().filter_map(range_at);
        ranges.any(|range| range.lines.contains(&lower.line))
    };
    if !rows.get(header + 1).is_some_and(continues_header) {
        return;
    }

    let lower = rows.remove(header + 1);
    for column in (0..lower.cells.len()).filter(|&column| !lower.cell(column).is_empty()) {
        let first_column = range_at(column).map_or(column, |range| range.first_cell().column);
        let title = format!("{} {}", upper.cell(first_column), lower.cell(column));
        rows[header].set_cell(column, title.trim());
    }
}

/// Fails if a cell that baem must read has a formula whose result the file does not store. Such a
/// cell would look empty, and its student would be left out.
pub fn refuse_uncomputed_cells(
    worksheet: &Worksheet,
    header: &SheetRow,
    columns: &Columns,
    rows: &[SheetRow],
) -> Result<(), LineError> {
    // A row of totals may have a formula in a name or id column. Such a row is recognised by a
    // label such as `Total`, and its cells are not needed.
    let is_summary = |line: usize| {
        let row = rows.iter().find(|row| row.line == line);
        row.is_some_and(|row| columns.is_summary_row(row))
    };
    let is_needed = |cell: &CellAddress| {
        let mut needed_columns = columns.identifying().chain(columns.affecting_marks());
        cell.line > header.line
            && needed_columns.any(|column| column == cell.column)
            && !is_summary(cell.line)
    };
    match worksheet.uncomputed_cells().find(is_needed) {
        Some(cell) => Err(LineError::new(cell.line, RosterError::Uncomputed(cell))),
        None => Ok(()),
    }
}

/// Whether most students have a formula in this column, as in a column of totals.
pub fn is_computed_column(worksheet: &Worksheet, student_lines: &[usize], column: usize) -> bool {
    let has_formula = |&&line: &&usize| worksheet.has_formula(CellAddress { line, column });
    student_lines.iter().filter(has_formula).count() * 2 > student_lines.len()
}
