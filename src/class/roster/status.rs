//! Parsing what the teacher's spreadsheet of students says about a submission: whether there is
//! one, and how late it was.
//!
//! Moodle and Blackboard are learning management systems, from which the spreadsheet may have been
//! exported.

use std::collections::BTreeMap;

use super::columns::Columns;
use super::titles::{is_one_of, letters};
use crate::class::lateness::Lateness;
use crate::class::words::{is_hangul, words};
use crate::files::encoding::to_nfc;
use crate::files::sheet::SheetRow;
use crate::text::is_invisible;

/// Statuses that mean that nothing was submitted. This list and the next two have Moodle's texts in
/// English, Korean and German, and words that teachers type themselves. Entries are in lower case,
/// without spaces or punctuation.
const NOT_SUBMITTED: &str = "nosubmission|noattempt|newsubmission|제출이없습니다|제출안함|제출물없음|keineabgabe|neueabgabe|\
    keinversuch|notsubmitted|missing|미제출|없음|안냄|no|n|x|false|0";
const DRAFT: &str = "draftnotsubmitted|draft|reopened|초안제출되지않았음|초안|다시열림|재개됨|entwurfnichtabgegeben|erneutgeöffnet";
const SUBMITTED: &str = "submittedforgrading|submitted|late|채점을위해제출되었습니다|제출완료|제출함|제출|지각|\
    지각제출|zurbewertungabgegeben|abgegeben|yes|y|o";
/// Blackboard writes the statuses `NEEDS_GRADING` and `IN_PROGRESS` into the mark cell, in English
/// or Korean.
const NEEDS_GRADING: &str = "needsgrading|채점필요";
const IN_PROGRESS: [&str; 2] = ["inprogress", "진행중"];
/// Ways to write "yes" in a column for late work. Korean uses `O` for "yes".
const LATE_ANSWERS: &str = "yes|y|o|true|예|네|ja";
const ON_TIME_ANSWERS: &str =
    "no|n|false|ontime|notlate|excused|아니오|아니요|정상|정상제출|없음|지각아님|면제|nein";
/// Stems of the word for a deadline extension, in several languages.
const EXTENSION: [&str; 7] =
    ["extens", "연장", "verlänger", "prolong", "prórroga", "proroga", "延長"];

/// Stems of the words for a student who has left the course or is on leave.
const LEFT_THE_COURSE: &str = "withdraw|dropped|onleave|leaveofabsence|beurlaubt|exmatrikuliert|\
    휴학|자퇴|제적|철회|수강취소|수강포기|전출";

#[derive(Debug, Clone, Default)]
pub struct SheetStatus {
    /// The first part of the status, verbatim. Later parts say whether the work is late or graded.
    pub text: String,
    pub stage: Stage,
    /// The date of the submission, if the sheet has one. A draft has one too.
    pub date: Option<String>,
    /// The part of the status that grants a deadline extension, if any.
    pub extension: Option<String>,
}

/// How far a student has got with submitting the work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    /// The sheet has no status, or one in a language that baem does not know.
    #[default]
    Unknown,
    NotSubmitted,
    /// The student has uploaded work but not submitted it as final, or may submit again.
    Draft,
    Submitted,
}

impl SheetStatus {
    /// Parses a status that Blackboard writes in the mark cell. Returns None for any other text.
    ///
    /// A status with an earlier mark, such as `Needs Grading(10.00)`, means that the student has
    /// submitted again. It is treated as a draft, since the teacher may not accept the new attempt.
    pub fn in_mark_cell(cell: &str) -> Option<Self> {
        let status = letters(cell);
        let stage = if is_one_of(cell, NEEDS_GRADING) {
            Stage::Submitted
        } else if NEEDS_GRADING.split('|').chain(IN_PROGRESS).any(|start| status.starts_with(start))
        {
            Stage::Draft
        } else {
            return None;
        };
        Some(Self { text: cell.to_owned(), stage, ..Self::default() })
    }

    /// Parses a status cell, whose parts are separated by ` -`, and the cell with the submission
    /// date.
    pub fn read(status: &str, date: &str) -> Self {
        let mut parts = status.split(" -").map(str::trim);
        let text = parts.next().unwrap_or_default();
        let extension = Some(text)
            .filter(|text| mentions_extension(text))
            .or_else(|| parts.find(|part| grants_extension(part)));
        let known = [
            (NOT_SUBMITTED, Stage::NotSubmitted),
            (DRAFT, Stage::Draft),
            (SUBMITTED, Stage::Submitted),
        ];
        let stage = known.into_iter().find(|(list, _)| is_one_of(text, list));
        Self {
            text: text.to_owned(),
            stage: stage.map_or(Stage::Unknown, |(_, stage)| stage),
            date: Some(date.to_owned()).filter(|date| date.contains(char::is_numeric)),
            extension: extension.map(str::to_owned),
        }
    }
}

/// Reads how late a submission is from Moodle's whole status, such as
/// `Submitted for grading - 2 hours late`. In every language, only two parts of a status can have a
/// number: a deadline extension, and the part about lateness. So a part that has a number and is
/// not an extension is about lateness.
pub fn lateness_in_moodle_status(status: &str) -> Lateness {
    // The sheet shows no submission. If the student has work anyway, it was submitted after the
    // sheet was exported, and may or may not be late.
    if SheetStatus::read(status, "").stage == Stage::NotSubmitted {
        return Lateness::unclear(status);
    }
    let mut parts = status.split(" -").skip(1).map(str::trim);
    let late_part = parts.find(|part| part.contains(char::is_numeric) && !grants_extension(part));
    late_part.map(Lateness::in_moodle_status).unwrap_or_default()
}

/// Reads how late a student's work was from the columns in which the teacher notes late work.
/// Returns None if all those cells of the student's `row` are empty.
pub fn lateness_in_columns(
    header: &SheetRow,
    row: &SheetRow,
    columns: &Columns,
) -> Option<Lateness> {
    let mut by_title: BTreeMap<String, Vec<Option<Lateness>>> = BTreeMap::new();
    for &column in &columns.late {
        let title = header.cell(column);
        let cell = to_nfc(row.cell(column).trim_matches(is_invisible));
        by_title.entry(letters(title)).or_default().push(lateness_in_cell(&cell, title));
    }

    // Columns with the same title are for different homeworks, and any one may be this homework's,
    // so take the range of days that covers them all. Columns with different titles describe the
    // same work, so intersect their ranges.
    let filled = by_title.into_values().filter(|cells| cells.iter().any(Option::is_some));
    let ranges = filled.filter_map(|cells| {
        cells.into_iter().map(Option::unwrap_or_default).reduce(Lateness::covering_range)
    });
    let lateness = ranges.reduce(Lateness::intersection)?;
    let least_days = if columns.is_late_uncertain { 0 } else { lateness.least_days };
    Some(Lateness { least_days, ..lateness })
}

/// Reads a cell of a column in which the teacher notes late work. `title` is the column's title.
/// Returns None for an empty cell.
fn lateness_in_cell(cell: &str, title: &str) -> Option<Lateness> {
    if ["", "-"].contains(&cell) {
        return None;
    }
    let source = format!("{title}: {cell}");
    // In Korean an X means "no". In English it may also be a tick, so it counts as "no" only under
    // a Korean title.
    let is_korean_no =
        cell.eq_ignore_ascii_case("x") && words(title).iter().any(|word| is_hangul(word));
    // A Korean title with `여부` ("whether") asks for yes or no, so 1 means "yes" and not one day.
    let is_yes_as_number = cell == "1" && title.contains("여부");

    let lateness = if cell.contains('?') {
        Lateness::unclear(cell)
    } else if is_one_of(cell, ON_TIME_ANSWERS) || is_korean_no {
        Lateness::default()
    } else if is_one_of(cell, LATE_ANSWERS) || is_yes_as_number {
        Lateness::late(cell)
    } else {
        Lateness::in_free_text(cell)
    };
    Some(Lateness { source, ..lateness })
}

/// Whether a cell says that the student has left the course or is on leave.
pub fn mentions_leaving(cell: &str) -> bool {
    let letters = letters(cell);
    LEFT_THE_COURSE.split('|').any(|stem| letters.contains(stem))
}

fn grants_extension(part: &str) -> bool {
    mentions_extension(part) || has_year(part)
}

fn mentions_extension(text: &str) -> bool {
    EXTENSION.iter().any(|word| text.to_lowercase().contains(word))
}

/// Whether the text contains a four-digit year. This detects a deadline extension in any language,
/// since no other part of Moodle's status has a date.
fn has_year(part: &str) -> bool {
    part.split(|character: char| !character.is_ascii_digit()).any(|number| number.len() == 4)
}
