//! Keeping the marks and comments that the teacher has typed into a gradebook.
//!
//! The *roster* is the teacher's spreadsheet of students. The *gradebook* is the copy of the roster
//! into which baem writes the marks.
//!
//! Each run makes a new gradebook from the roster, so edits to the old gradebook would be lost.
//! baem therefore records each edit, and applies it to the roster in memory in each later run. This
//! goes on until the teacher changes the same cell in the roster's file.

use std::collections::HashMap;

use super::record::{ClassRecord, Replacement, RowCells, is_same_mark};
use super::roster::{Roster, RosterRow};
use super::students::Class;

impl ClassRecord {
    /// Records the marks and comments in which `edited` differs from the gradebook that baem wrote.
    pub fn record_edits(&mut self, class: &Class, edited: &Roster) {
        let Some(roster) = &class.roster else { return };
        let edited_rows: HashMap<_, usize> =
            edited.students.iter().map(RosterRow::key).zip(0..).collect();

        for (row, student) in class.students.iter().take(roster.students.len()).enumerate() {
            let edited_row = edited_rows.get(student.key());
            let Some((written, &edited_row)) = self.cells.get_mut(student.key()).zip(edited_row)
            else {
                continue;
            };
            let typed = RowCells::of(edited, edited_row);
            let on_roster = RowCells::of(roster, row);
            if !is_same_mark(&typed.mark, &written.shown.mark) {
                // The typed mark is the teacher's, even if baem once generated the same.
                written.earned.take_if(|mark| is_same_mark(mark, &typed.mark));
                written.outdated.take_if(|mark| is_same_mark(mark, &typed.mark));
                written.typed_mark = replacement(typed.mark, on_roster.mark);
            }
            // Ignore leading apostrophes, since baem writes an apostrophe before a comment that
            // looks like a formula.
            if typed.comment.trim_start_matches('\'')
                != written.shown.comment.trim().trim_start_matches('\'')
            {
                written.typed_comment = replacement(typed.comment, on_roster.comment);
            }
        }
    }

    /// Applies the recorded edits to the class's roster. An edit is discarded if the teacher has
    /// since changed that cell of the roster. The edit is kept if the roster's cell now has only a
    /// mark or comment that baem generated.
    pub fn apply_edits(&mut self, class: &mut Class) {
        let Some(roster) = &mut class.roster else { return };
        for (row, student) in class.students.iter().take(roster.students.len()).enumerate() {
            let Some(written) = self.cells.get_mut(student.key()) else { continue };
            let on_roster = RowCells::of(roster, row);

            let is_generated = written.is_generated_mark(&on_roster.mark);
            written.typed_mark.take_if(|typed| !is_generated && typed.replaced != on_roster.mark);
            if let Some(typed) = &written.typed_mark {
                roster.set_cell(row, roster.grade_column, &typed.text);
            }

            let has_no_teacher_text =
                written.without_generated_comments(&on_roster.comment).is_empty();
            written
                .typed_comment
                .take_if(|typed| !has_no_teacher_text && typed.replaced != on_roster.comment);
            if let Some((typed, column)) = written.typed_comment.as_ref().zip(roster.comment_column)
            {
                roster.set_cell(row, column, &typed.text);
            }
        }
    }
}

/// Records that `text` overrides the roster's value `replaced`. Returns None if the teacher cleared
/// the cell, so that baem fills the cell in again.
fn replacement(text: String, replaced: String) -> Option<Replacement> {
    (!text.is_empty()).then_some(Replacement { text, replaced })
}
