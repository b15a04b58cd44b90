//! The gradebook: a copy of the roster with marks and comments filled in. Every other cell stays as
//! it was.
//!
//! The *roster* is the teacher's spreadsheet of students. A *generated* mark or comment is one that
//! baem wrote, in this run or an earlier one. A mark is *held* when baem does not write it, but
//! leaves it for the teacher to decide.

use std::collections::BTreeMap;

use super::hand_in::Lms;
use super::marks::{Grade, Mark};
use super::record::{
    ClassRecord, Replacement, RowCells, WrittenCells, is_same_mark, split_around_comment,
};
use super::roster::{COMMENT_TAG, Roster};
use super::students::Student;
use crate::files::{FileError, LineError};
use crate::subtask::Points;
use crate::text::{Quoted, escape_xml, messages, quoted};

messages! {
    enum GradebookWarning {
        /// A mark that the teacher entered was overwritten.
        Replaced { earlier: Quoted, mark: String },
        /// The teacher's mark was kept, although it differs from the computed one.
        Kept { earlier: Quoted, mark: Points },
        /// An earlier generated comment was kept, since the teacher's text may follow it.
        OldComment,
        /// The roster has no grade column, so one with this title was added.
        NewColumn(String),
        /// This many `-` cells in the grade column were replaced by marks.
        DashesFilled(usize),
    }
}

pub struct Gradebook {
    /// The cells that differ from the roster, keyed by row position and column.
    filled: BTreeMap<(usize, usize), String>,
    /// The generated cells, keyed by `Student::key`. They are saved so that the next run can detect
    /// the teacher's edits.
    pub written: BTreeMap<String, WrittenCells>,
    pub warnings: Vec<FileError>,
}

pub struct GradebookCell {
    pub text: String,
    /// Whether the roster had nothing in this cell.
    pub was_empty: bool,
}

/// The result to write into one student's row.
pub struct GradebookEntry<'a> {
    pub student: &'a Student,
    pub grade: &'a Grade,
    /// Why points were lost, in words that the student may read. It is empty for full marks.
    pub cause: String,
}

impl Gradebook {
    /// Computes the new cells. `earlier` says which cells baem generated in earlier runs, and
    /// `overwrites` is the value of `--overwrite-marks`.
    pub fn fill<'a>(
        roster: &Roster,
        entries: impl Iterator<Item = GradebookEntry<'a>>,
        earlier: &ClassRecord,
        overwrites: bool,
    ) -> Self {
        let mut book =
            Self { filled: BTreeMap::new(), written: earlier.cells.clone(), warnings: Vec::new() };
        if roster.has_new_column {
            let warning = GradebookWarning::NewColumn(roster.grade_title().to_owned());
            book.warnings.push(FileError::new(&roster.path, warning));
        }

        for entry in entries {
            let Some(row) = entry.student.roster_row else { continue };
            let mut filler = RowFiller {
                roster,
                row,
                written: book.written.entry(entry.student.key().to_owned()).or_default(),
                warnings: Vec::new(),
            };
            let mark = filler.mark(&entry.grade.mark);
            let comment = roster
                .comment_column
                .and_then(|column| Some((column, filler.comment(column, &entry, overwrites)?)));

            let unchanged = RowCells::of(roster, row);
            filler.written.shown = RowCells {
                mark: mark.clone().unwrap_or(unchanged.mark),
                comment: comment.clone().map_or(unchanged.comment, |(_, text)| text),
            };

            let student = &roster.students[row];
            let at_line = |warning| LineError::new(student.line, warning).in_file(&roster.path);
            book.warnings.extend(filler.warnings.into_iter().map(at_line));
            for (column, cell) in
                mark.map(|mark| (roster.grade_column, mark)).into_iter().chain(comment)
            {
                book.filled.insert((student.position, column), cell);
            }
        }

        let is_filled_dash = |&row: &usize| {
            roster.cell(row, roster.grade_column) == "-"
                && book.filled.contains_key(&(roster.students[row].position, roster.grade_column))
        };
        let filled_dashes = (0..roster.students.len()).filter(is_filled_dash).count();
        if filled_dashes > 0 {
            let warning = GradebookWarning::DashesFilled(filled_dashes);
            book.warnings.push(FileError::new(&roster.path, warning));
        }
        book
    }

    /// Returns the new text of a cell, or None if the cell is the same as in the roster's file.
    /// `row` is an index into `roster.students`.
    pub fn changed_text<'a>(
        &'a self,
        roster: &'a Roster,
        row: usize,
        column: usize,
    ) -> Option<&'a str> {
        let filled = self.filled.get(&(roster.students[row].position, column)).map(String::as_str);
        filled.or_else(|| roster.is_replaced(row, column).then(|| roster.cell(row, column)))
    }

    /// Returns the roster's rows with the new cells filled in. Rows are padded to equal width, as
    /// Moodle requires.
    pub fn rows(&self, roster: &Roster) -> impl Iterator<Item = Vec<GradebookCell>> {
        let width = roster.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        roster.rows.iter().enumerate().map(move |(position, row)| {
            let cell = |column: usize| {
                let old = row.cells.get(column).cloned().unwrap_or_default();
                let was_empty = old.is_empty();
                GradebookCell {
                    text: self.filled.get(&(position, column)).cloned().unwrap_or(old),
                    was_empty,
                }
            };
            (0..width).map(cell).collect()
        })
    }
}

/// Computes the new cells of one student's row. Its methods return None for an unchanged cell.
struct RowFiller<'a> {
    roster: &'a Roster,
    row: usize,
    written: &'a mut WrittenCells,
    warnings: Vec<GradebookWarning>,
}

impl RowFiller<'_> {
    /// Returns the new text of the mark cell, and records in `self.written` where the mark came
    /// from.
    fn mark(&mut self, mark: &Mark) -> Option<String> {
        let cell = self.roster.mark_of(self.row).unwrap_or_default();
        let new_mark = mark.to_string();
        let is_generated = self.written.is_generated_mark(cell);
        self.written.outdated = is_generated.then(|| cell.to_owned());
        match mark {
            Mark::Held { .. } => return None,
            Mark::OnSheet { earned, .. } => {
                let differing_computed_mark =
                    earned.filter(|&earned| Some(earned) != mark.points());
                self.warnings.extend(
                    differing_computed_mark
                        .map(|mark| GradebookWarning::Kept { earlier: quoted(cell), mark }),
                );
                self.written.earned = None;
                return None;
            }
            Mark::Earned(_) => self.written.earned = Some(new_mark.clone()),
            Mark::Decided(_) => {
                self.written.earned = None;
                self.written.outdated.take_if(|outdated| is_same_mark(outdated, &new_mark));
                if self.written.decided.as_ref().is_none_or(|decided| decided.text != new_mark) {
                    self.written.decided =
                        Some(Replacement { text: new_mark.clone(), replaced: cell.to_owned() });
                }
            }
        }

        self.written.typed_mark = None;
        if is_same_mark(cell, &new_mark) {
            return None;
        }
        if !cell.is_empty() && !is_generated {
            self.warnings
                .push(GradebookWarning::Replaced { earlier: quoted(cell), mark: new_mark.clone() });
        }
        Some(new_mark)
    }

    /// Removes previously generated text from the comment, and appends the new text after the
    /// teacher's.
    fn comment(
        &mut self,
        column: usize,
        entry: &GradebookEntry,
        overwrites: bool,
    ) -> Option<String> {
        let cell = &self.roster.rows[self.roster.students[self.row].position].cells;
        let cell = cell.get(column).map_or("", String::as_str);
        let is_earned = matches!(entry.grade.mark, Mark::Earned(_));
        let decided_comment = &entry.student.decision.comment;
        let may_have_outdated_cause =
            matches!(entry.grade.mark, Mark::OnSheet { .. }) && !self.written.comments.is_empty();
        let is_decided =
            matches!(entry.grade.mark, Mark::Decided(_)) || !decided_comment.is_empty();
        if !is_earned && !is_decided && !may_have_outdated_cause {
            return None;
        }

        // If the teacher entered the mark, do not add a new explanation of the lost points (the
        // cause). Keep the cause from an earlier run only if it equals the current cause.
        let mut comment = self.written.without_generated_comments(cell);
        let tag = self.roster.comment_tag(self.roster.grade_column);
        let cause = Some(format!("{tag}{}", entry.cause)).filter(|cause| {
            !entry.cause.is_empty()
                && (is_earned || (may_have_outdated_cause && cell.contains(cause)))
        });
        let contains_text = |comment: &str, text: &str| {
            text.is_empty()
                || [text, &escape_xml(text)]
                    .iter()
                    .any(|text| split_around_comment(comment, text).is_some())
        };

        // If the tag is still in the comment, the text after it was generated by a run of which
        // baem has no record. The teacher may have written more after that text, so keep it and
        // warn. Only `--overwrite-marks` removes it.
        let old_comment_start = comment
            .match_indices(COMMENT_TAG)
            .map(|(position, _)| position)
            .find(|&position| !self.roster.is_comment_on_other_homework(&comment[position..]));
        if let Some(start) = old_comment_start
            && !cause.as_ref().is_some_and(|cause| contains_text(&comment, cause))
        {
            if overwrites {
                comment = comment[..start].trim_end().to_owned();
            } else {
                self.warnings.push(GradebookWarning::OldComment);
            }
        }

        for text in [decided_comment.clone(), cause.unwrap_or_default()] {
            if contains_text(&comment, &text) {
                continue;
            }
            if !comment.is_empty() && !comment.ends_with(char::is_whitespace) {
                comment.push(' ');
            }
            // Escape the text for Moodle, which renders comments as HTML.
            comment += &if self.roster.lms == Some(Lms::Moodle) {
                escape_xml(&text)
            } else {
                text.clone()
            };
            self.written.comments.insert(text);
        }
        (comment != cell).then_some(comment)
    }
}
