//! The list of what the teacher must decide: each held mark, and each hand-in without an owner.

use std::io::{self, Write};

use super::rows::StudentRow;
use crate::class::{Class, Mark};
use crate::report::names::REVIEW_COLUMNS;
use crate::report::{Bom, CsvWriter};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

/// If a hand-in has more candidate owners than this, none is suggested.
const MAX_SUGGESTED_OWNERS: usize = 3;

messages! {
    enum ReviewText {
        /// The mark that an ownerless hand-in would earn.
        WouldEarn(Points),
    }
}

/// A row of the review list. It names a student or a file but not both, so an unedited row has no
/// effect as a decision.
pub struct ReviewRow {
    pub student: String,
    pub id: String,
    pub file: String,
    pub held: &'static str,
    /// A mark for a student, or the likely owners of a file.
    pub suggested: Message,
    pub detail: Message,
}

impl ReviewRow {
    /// The student or the file, in a few words.
    pub fn subject(&self) -> String {
        let id = if self.id == self.student { "" } else { &self.id };
        format!("{} {id}{}", self.student, self.file).trim().to_owned()
    }
}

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
