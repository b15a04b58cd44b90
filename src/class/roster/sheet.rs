//! The roster as it was read. It keeps every cell, for the gradebook.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::columns::Columns;
use super::error::UnknownMaximum;
use super::status::SheetStatus;
use crate::class::hand_in::Lms;
use crate::files::sheet::SheetRow;
use crate::judge::Fingerprint;
use crate::subtask::Points;
use crate::text::is_invisible;

pub struct Roster {
    pub path: PathBuf,
    /// The LMS that wrote the sheet. It is None for a plain list.
    pub lms: Option<Lms>,
    pub is_workbook: bool,
    /// Every row as it was read, from the first title row on.
    pub rows: Vec<SheetRow>,
    /// The position of the header in `rows`.
    pub header: usize,
    pub grade_column: usize,
    /// Whether baem has added the column of the marks, since the sheet has none.
    pub has_new_column: bool,
    /// The fingerprint of all cells as they were read.
    pub fingerprint: Fingerprint,
    pub comment_column: Option<usize>,
    /// What full marks are worth.
    pub maximum: Result<Points, UnknownMaximum>,
    pub students: Vec<RosterRow>,
    pub(super) columns: Columns,
}

pub struct RosterRow {
    /// The position in the roster's rows.
    pub position: usize,
    pub line: usize,
    pub name: String,
    /// Empty unless the sheet is Moodle's or Canvas's.
    pub lms_id: String,
    /// The student number, or empty.
    pub number: String,
    /// Every id that may identify the student in a file name: numbers, logins and e-mail addresses.
    pub all_ids: Vec<String>,
    pub status: SheetStatus,
    /// Whether Moodle's import skips the row.
    pub is_locked: bool,
}

impl Roster {
    /// A cell of the student at `row` among the roster's students.
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[self.students[row].position].cell(column)
    }

    /// The mark that the sheet already has for a student. It need not be a number.
    pub fn mark_of(&self, row: usize) -> Option<&str> {
        let cell = self.cell(row, self.grade_column);
        let is_empty = cell.trim_matches(is_invisible).is_empty()
            || cell == "-"
            || SheetStatus::in_mark_cell(cell).is_some();
        (!is_empty).then_some(cell)
    }

    /// The title of the gradebook's column of marks.
    pub fn grade_title(&self) -> &str {
        self.rows[self.header].cell(self.grade_column)
    }

    /// Returns what the teacher has noted about a student in a column such as `메모`.
    pub fn remark_on(&self, row: usize) -> Option<&str> {
        let mut cells = self.columns.remarks.iter().map(|&column| self.cell(row, column));
        cells.find(|cell| cell.contains(char::is_alphanumeric))
    }

    /// Replaces a cell of the student at `row`.
    pub fn set_cell(&mut self, row: usize, column: usize, text: &str) {
        self.rows[self.students[row].position].set_cell(column, text);
    }

    /// The columns that neither identify a student nor hold a mark or a comment.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> {
        let mut used: BTreeSet<usize> = self.columns.identifying().collect();
        used.insert(self.grade_column);
        used.extend(self.comment_column);
        (0..self.rows[self.header].cells.len()).filter(move |column| !used.contains(column))
    }

    /// The lines of the file that these students are on.
    pub fn lines(&self, rows: &BTreeSet<usize>) -> Vec<usize> {
        rows.iter().map(|&row| self.students[row].line).collect()
    }
}

impl RosterRow {
    /// The id to display to the teacher. It is empty if the sheet has only names.
    pub fn shown_id(&self) -> &str {
        let mut ids = [&self.number, &self.lms_id].into_iter().chain(&self.all_ids);
        ids.find(|id| !id.is_empty()).map_or("", String::as_str)
    }
}
