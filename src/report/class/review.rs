//! The *review list*: a CSV file of the questions that the teacher must decide.
//!
//! It has a row for each *held* mark, which baem left empty because it is in doubt, and for each
//! submitted file whose owner is unknown. The teacher fills in the rows and passes the file to
//! `--decisions`.

use std::io::{self, Write};

use super::rows::StudentRow;
use crate::class::{Class, Mark};
use crate::report::names::REVIEW_COLUMNS;
use crate::report::{Bom, CsvWriter};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

/// If more students than this could be the owner of a file, none of them is suggested.
const MAX_SUGGESTED_OWNERS: usize = 3;

messages! {
    enum ReviewText {
        /// The mark that a file with an unknown owner would earn.
        WouldEarn(Points),
    }
}

/// A row of the review list.
///
/// A row names a student or a file, but never both. In a decisions file, a row with both assigns
/// the file to the student, and a row that the teacher has not edited must decide nothing.
pub struct ReviewRow {
    pub student: String,
    pub id: String,
    pub file: String,
    /// The code of the first reason why the mark is held.
    pub held: &'static str,
    /// A mark for a student, or the likely owners of a file.
    pub suggested: Message,
    /// The explanation of what is in doubt.
    pub detail: Message,
}

impl ReviewRow {
    /// Returns what the row is about: the student's name and id, or the name of the file.
    pub fn subject(&self) -> String {
        let id = if self.id == self.student { "" } else { &self.id };
        format!("{} {id}{}", self.student, self.file).trim().to_owned()
    }
}

/// Returns a row for each student whose mark is held, and for each file whose owner is unknown.
pub fn review_rows(class: &Class, rows: &[StudentRow]) -> Vec<ReviewRow> {
    let mut review = Vec::new();
    for row in rows {
        let Mark::Held { reasons, suggested } = &row.grade.mark else { continue };
        let held = row.held().unwrap_or_default();
        if !row.student.has_no_owner() {
            review.push(ReviewRow {
                student: row.student.name.clone(),
                id: row.shown_id().to_owned(),
                file: String::new(),
                held,
                suggested: suggested.to_message(),
                detail: Message::join(Separator::Semicolon, reasons),
            });
            continue;
        }

        // This "student" is a placeholder for work whose owner is unknown. List each of its files,
        // and suggest the students to whom it could belong.
        let candidates = row.student.candidates.iter().map(|&candidate| &rows[candidate]);
        let owners = candidates
            .map(|owner| format!("{} {}", owner.student.name, owner.shown_id()).trim().to_owned());
        let owners = owners.filter(|_| row.student.candidates.len() <= MAX_SUGGESTED_OWNERS);
        let owners = Message::join(Separator::Or, owners);
        let detail = [reasons[0].to_message(), suggested.map(ReviewText::WouldEarn).to_message()];
        for file in class.work_of(row.student).iter().flat_map(|work| &work.hand_ins) {
            review.push(ReviewRow {
                student: String::new(),
                id: String::new(),
                file: file.clone(),
                held,
                suggested: owners.clone(),
                detail: Message::join(Separator::Semicolon, &detail),
            });
        }
    }
    review
}

/// Writes the review list. The columns `mark`, `comment` and `late` are left empty for the teacher.
pub fn write_review(rows: &[ReviewRow], bom: Bom, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, REVIEW_COLUMNS, bom)?;
    for row in rows {
        let suggested = row.suggested.for_csv();
        csv.row([
            &row.student,
            &row.id,
            &row.file,
            &"",
            &"",
            &row.held,
            &suggested,
            &row.detail.for_csv(),
            &"",
        ])?;
    }
    csv.finish()
}
