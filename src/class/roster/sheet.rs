//! The roster, the teacher's spreadsheet of students, as it was read.
//!
//! Every cell is kept, since the *gradebook* that baem writes is a copy of the roster with the
//! marks filled in. In the methods here, `row` is an index into `Roster::students`. An LMS is a
//! learning management system, such as Moodle or Canvas.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::columns::Columns;
use super::error::{CellObstacle, RosterError, UnknownMaximum};
use super::status::{SheetStatus, mentions_leaving};
use super::titles::{GRADES, Title, is_one_of};
use crate::class::hand_in::Lms;
use crate::class::lateness::Lateness;
use crate::class::words::id_key;
use crate::files::sheet::SheetRow;
use crate::files::workbook::{CellAddress, Worksheet};
use crate::files::{FileError, LineError};
use crate::judge::Fingerprint;
use crate::subtask::Points;
use crate::text::{Message, is_invisible};

/// The prefix that marks the generated part of a comment.
pub const COMMENT_TAG: &str = "[baem] ";

pub struct Roster {
    pub path: PathBuf,
    /// The LMS that exported the sheet. It is None for a list that the teacher made.
    pub lms: Option<Lms>,
    /// The Excel sheet that the roster is on. It is None for a CSV file.
    pub worksheet: Option<Worksheet>,
    /// Why a workbook has no `worksheet`: its values could be read, but its XML is too faulty to
    /// edit.
    pub workbook_error: Option<Message>,
    /// Every row as it was read, including any headings above the header.
    pub rows: Vec<SheetRow>,
    /// The position of the header in `rows`.
    pub header: usize,
    pub grade_column: usize,
    /// Whether baem has added the column of the marks, since the sheet has none.
    pub has_new_column: bool,
    /// The fingerprint of all cells as they were read.
    pub fingerprint: Fingerprint,
    pub comment_column: Option<usize>,
    /// The maximum mark, or the reason why it is unknown.
    pub maximum: Result<Points, UnknownMaximum>,
    pub students: Vec<RosterRow>,
    pub(super) columns: Columns,
    /// Whether the sheet uses `-` instead of an empty cell to mean "no mark yet".
    pub(super) has_dashes_for_blanks: bool,
    /// The cells that `set_cell` has replaced, each as a student's row and a column.
    pub(super) replaced_cells: BTreeSet<(usize, usize)>,
}

/// One student on the roster.
pub struct RosterRow {
    /// The index in `Roster::rows`.
    pub position: usize,
    /// The line number in the file, for messages.
    pub line: usize,
    pub name: String,
    /// The student's id in the LMS. It is empty unless the sheet is from Moodle or Canvas.
    pub lms_id: String,
    /// The student number, or empty.
    pub number: String,
    /// Every id that may identify the student in a file name: numbers, logins and e-mail addresses.
    pub all_ids: Vec<String>,
    /// An id that baem generated to distinguish this student from another with the same name, or
    /// empty.
    pub namesake_id: String,
    /// The student's number within the class, or empty.
    pub roll_number: String,
    pub status: SheetStatus,
    /// How late the submission was according to the LMS.
    pub lms_lateness: Option<Lateness>,
    /// How late the work was according to what the teacher typed into the sheet.
    pub noted_lateness: Option<Lateness>,
    /// Whether Moodle has locked the grade, and so would skip this row when importing marks.
    pub is_locked: bool,
}

impl Roster {
    pub fn is_workbook(&self) -> bool {
        self.worksheet.is_some() || self.workbook_error.is_some()
    }

    /// Returns the text in `column` of the student at `row`.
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

    /// Returns what the teacher has noted about a student: the cells of columns such as `notes` or
    /// `memo`, the notes that are attached to cells, and a deadline extension in a status that the
    /// teacher typed.
    pub fn remarks_on(&self, row: usize) -> Vec<&str> {
        let extension = self.students[row].status.extension.as_deref();
        let cells = self.columns.remarks.iter().map(|&column| self.cell(row, column));
        let notes = self.worksheet.iter().flat_map(|sheet| sheet.notes_in(self.students[row].line));
        cells.chain(notes).chain(extension.filter(|_| self.lms != Some(Lms::Moodle))).collect()
    }

    /// Returns the cell, under whatever title, which says that the student has left the course.
    pub fn note_of_leaving(&self, row: usize) -> Option<&str> {
        self.other_columns()
            .map(|column| self.cell(row, column))
            .find(|cell| mentions_leaving(cell))
    }

    /// Returns the words that start a generated comment on the marks in `column`. A list may have
    /// one column of comments for several homeworks, so they include the homework's title.
    pub fn comment_tag(&self, column: usize) -> String {
        let title = Title::read(self.rows[self.header].cell(column)).name;
        if self.lms.is_some() || title.is_empty() || is_one_of(&title, GRADES) {
            COMMENT_TAG.to_owned()
        } else {
            format!("{COMMENT_TAG}{title}: ")
        }
    }

    /// Whether `text` starts with a generated comment on the marks in another column.
    pub fn is_comment_on_other_homework(&self, text: &str) -> bool {
        let mut tags = self.other_columns().map(|column| self.comment_tag(column));
        tags.any(|tag| tag != COMMENT_TAG && text.starts_with(&tag))
    }

    /// Whether the comments show that baem has filled this sheet for another homework.
    pub(super) fn was_filled_for_other_homework(&self) -> bool {
        let Some(column) = self.comment_column else { return false };
        (0..self.students.len()).map(|row| self.cell(row, column)).any(|comment| {
            let mut tags = comment.match_indices(COMMENT_TAG);
            tags.any(|(position, _)| self.is_comment_on_other_homework(&comment[position..]))
        })
    }

    /// Replaces a cell of the student at `row`.
    pub fn set_cell(&mut self, row: usize, column: usize, text: &str) {
        self.rows[self.students[row].position].set_cell(column, text);
        self.replaced_cells.insert((row, column));
    }

    /// Whether `set_cell` has replaced this cell of the student at `row`.
    pub fn is_replaced(&self, row: usize, column: usize) -> bool {
        self.replaced_cells.contains(&(row, column))
    }

    /// Returns the reason why baem must not write into a cell of the student at `row`, if there is
    /// one. Only cells of a workbook can have such a reason.
    pub fn obstacle_in(&self, row: usize, column: usize) -> Option<CellObstacle> {
        let worksheet = self.worksheet.as_ref()?;
        let cell = CellAddress { line: self.students[row].line, column };
        if worksheet.has_formula(cell) {
            return Some(CellObstacle::Formula);
        }
        let range = worksheet.merged_range(cell)?;
        let covers_next_student =
            self.students.get(row + 1).is_some_and(|next| range.lines.contains(&next.line));
        (range.first_cell() != cell || covers_next_student).then_some(CellObstacle::Merged)
    }

    /// Fails if this edited gradebook has a mark that is a formula without a stored result, and
    /// `roster` has no formula there. The mark would look empty, and so would be replaced.
    pub fn refuse_uncomputed_marks_missing_from(&self, roster: &Self) -> Result<(), FileError> {
        let known: BTreeSet<String> =
            roster.rows_with_formula_as_mark().map(|row| roster.students[row].key()).collect();
        let is_lost = |&row: &usize| {
            self.mark_of(row).is_none() && !known.contains(&self.students[row].key())
        };
        let Some(row) = self.rows_with_formula_as_mark().find(is_lost) else { return Ok(()) };
        let cell = CellAddress { line: self.students[row].line, column: self.grade_column };
        Err(LineError::new(cell.line, RosterError::Uncomputed(cell)).in_file(&self.path))
    }

    fn rows_with_formula_as_mark(&self) -> impl Iterator<Item = usize> {
        (0..self.students.len()).filter(|&row| {
            matches!(self.obstacle_in(row, self.grade_column), Some(CellObstacle::Formula))
        })
    }

    /// Whether the teacher has typed `-` as the mark of the student at `row`. This is false for a
    /// `-` that the sheet uses to mean "no mark yet".
    pub fn has_typed_dash(&self, row: usize) -> bool {
        let is_placeholder =
            self.has_dashes_for_blanks && !self.is_replaced(row, self.grade_column);
        self.cell(row, self.grade_column) == "-" && !is_placeholder
    }

    /// Whether a workbook hides the row of the student at `row`, or strikes the student through.
    pub fn crosses_out(&self, row: usize) -> bool {
        let Some(sheet) = &self.worksheet else { return false };
        let line = self.students[row].line;
        let mut cells = self.columns.identifying().map(|column| CellAddress { line, column });
        sheet.is_row_hidden(line) || cells.any(|cell| sheet.is_struck_through(cell))
    }

    /// Returns the section of the student at `row`, or an empty text if the sheet has none.
    pub fn section_of(&self, row: usize) -> &str {
        self.columns.section.map_or("", |column| self.cell(row, column))
    }

    /// Returns the team of the student at `row`, or an empty text if the sheet has none.
    pub fn team_of(&self, row: usize) -> &str {
        self.columns.team.map_or("", |column| self.cell(row, column))
    }

    /// Whether the row has no id, although most rows have one. It may be a statistic, such as
    /// `median`, and not a student.
    pub fn lacks_usual_id(&self, row: usize) -> bool {
        let has_id = |student: &&RosterRow| !student.shown_id().is_empty();
        !has_id(&&self.students[row])
            && self.students.iter().filter(has_id).count() * 2 > self.students.len()
    }

    /// Whether the sheet records late work, in a column for lateness or in the LMS's status.
    pub fn records_lateness(&self) -> bool {
        self.has_late_column() || self.students.iter().any(|row| row.lms_lateness.is_some())
    }

    pub fn has_late_column(&self) -> bool {
        !self.columns.late.is_empty()
    }

    /// The columns that say who a student is.
    pub fn identifying_columns(&self) -> impl Iterator<Item = usize> {
        self.columns.identifying()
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
    /// Returns a key that still identifies the row after the sheet has been sorted and saved in a
    /// spreadsheet.
    pub fn key(&self) -> String {
        match self.shown_id() {
            "" if self.namesake_id.is_empty() => self.name.clone(),
            "" => self.namesake_id.clone(),
            id => id_key(id),
        }
    }

    /// The id to display to the teacher. It is empty if the sheet has only names.
    pub fn shown_id(&self) -> &str {
        let mut ids = [&self.number, &self.lms_id].into_iter().chain(&self.all_ids);
        ids.find(|id| !id.is_empty()).map_or("", String::as_str)
    }
}
