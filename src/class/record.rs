//! State saved between runs: the gradebook cells that baem generated and the decisions that it
//! applied. Without this record, every cell of a sheet is treated as entered by the teacher.
//!
//! The *roster* is the teacher's spreadsheet of students. The *gradebook* is the copy of the roster
//! into which baem writes the marks. A *decision* is a mark or another setting that the teacher
//! gave with `--decisions`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::additions::Additions;
use super::roster::{COMMENT_TAG, Roster, read_points};
use crate::files::read::read_bytes;
use crate::judge::Fingerprint;
use crate::text::escape_xml;

/// The version of the record's file format.
const FORMAT: u32 = 1;

/// The saved state of one run. Students are identified by `Student::key`.
#[derive(Default, Serialize, Deserialize)]
pub struct ClassRecord {
    format: u32,
    /// The full paths of the folders and zips that contained the students' work.
    pub download: Vec<PathBuf>,
    /// The title of the gradebook's column of marks.
    pub column: String,
    /// A hash of the roster's cells.
    sheet: Fingerprint,
    /// A hash of the test suite.
    pub suite: Fingerprint,
    pub cells: BTreeMap<String, WrittenCells>,
    pub decision_files: Vec<PathBuf>,
    /// The students for whom the teacher made a decision.
    pub decided: BTreeSet<String>,
    /// The value of `--late-penalty`.
    #[serde(default)]
    pub late_penalty: Option<String>,
    /// The columns and rows that the teacher added to the gradebook.
    #[serde(default)]
    pub additions: Additions,
}

/// What baem has put into one student's row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WrittenCells {
    /// The mark that baem last wrote for the student's work.
    pub earned: Option<String>,
    /// A mark that baem generated in an earlier run, and that the roster still had in the last run.
    /// The next run may read the same roster, and must not mistake this mark for the teacher's.
    pub outdated: Option<String>,
    /// The mark that the teacher decided, and the value that the cell had when baem first wrote
    /// that mark.
    pub decided: Option<Replacement>,
    /// The texts that baem has added to the comment, in this run and earlier ones.
    pub comments: BTreeSet<String>,
    /// The cells as last written to the gradebook, used to detect later edits.
    pub shown: RowCells,
    /// The teacher's edits to the gradebook, which override the roster's cells.
    pub typed_mark: Option<Replacement>,
    pub typed_comment: Option<Replacement>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RowCells {
    pub mark: String,
    pub comment: String,
}

/// A new cell value, with the roster value that it replaced.
#[derive(Clone, Serialize, Deserialize)]
pub struct Replacement {
    pub text: String,
    pub replaced: String,
}

impl RowCells {
    pub fn of(roster: &Roster, row: usize) -> Self {
        Self {
            mark: roster.cell(row, roster.grade_column).to_owned(),
            comment: roster.comment_column.map_or("", |column| roster.cell(row, column)).to_owned(),
        }
    }
}

impl ClassRecord {
    pub const FILE_NAME: &str = ".class-record";

    pub fn new() -> Self {
        Self { format: FORMAT, ..Self::default() }
    }

    /// Returns None if the folder has no record that this release can read.
    pub fn stored_in(folder: &Path) -> Option<Self> {
        let bytes = read_bytes(&folder.join(Self::FILE_NAME)).ok()?;
        serde_json::from_slice(&bytes).ok().filter(|record: &Self| record.format == FORMAT)
    }

    /// Records the cells that baem wrote into the gradebook that it made from `roster`.
    pub fn remember(&mut self, roster: &Roster, cells: &BTreeMap<String, WrittenCells>) {
        self.column = roster.grade_title().to_owned();
        self.sheet = roster.fingerprint;
        self.cells = cells.clone();
        self.additions.remember(roster);
    }

    /// Whether the recorded gradebook had its marks in the same column as this roster.
    pub fn has_same_grade_column(&self, roster: &Roster) -> bool {
        roster.grade_title() == self.column
    }

    /// Whether there was a gradebook, and it had its marks in another column than this roster.
    pub fn has_other_grade_column(&self, roster: &Roster) -> bool {
        !self.column.is_empty() && !self.has_same_grade_column(roster)
    }

    /// Whether the teacher has typed a mark or a comment into an earlier gradebook.
    pub fn has_typed_cells(&self) -> bool {
        self.cells.values().any(|cells| cells.typed_mark.is_some() || cells.typed_comment.is_some())
    }

    /// Discards the parts of the record that do not apply to this roster. All cells are dropped if
    /// the grade column differs. The `outdated` marks are dropped if the roster has changed, since
    /// the teacher may have typed an old mark back in on purpose.
    pub fn restricted_to(mut self, roster: &Roster) -> Self {
        if !self.has_same_grade_column(roster) {
            self.cells.clear();
        }
        if roster.fingerprint != self.sheet {
            for cells in self.cells.values_mut() {
                cells.outdated = None;
            }
        }
        self
    }
}

impl WrittenCells {
    /// Whether a cell holds a generated mark. Marks are compared numerically, since an LMS exports
    /// `15` as `15.00`.
    pub fn is_generated_mark(&self, cell: &str) -> bool {
        self.earned.iter().chain(&self.outdated).any(|mark| is_same_mark(mark, cell))
    }

    /// Whether the teacher typed the value `cell` into the roster after baem wrote the mark
    /// `decided`. That is the case if `cell` is not the decided mark, not the value that the
    /// decided mark replaced, and not a generated mark.
    pub fn was_changed_after(&self, decided: &impl ToString, cell: &str) -> bool {
        self.decided.as_ref().is_some_and(|Replacement { text: mark, replaced }| {
            *mark == decided.to_string()
                && !is_same_mark(mark, cell)
                && !is_same_mark(replaced, cell)
                && !self.is_generated_mark(cell)
        })
    }

    /// Returns a comment without its generated text. Both escaped and plain forms are removed,
    /// since Moodle imports HTML but exports plain text.
    pub fn without_generated_comments(&self, cell: &str) -> String {
        let mut texts: Vec<String> =
            self.comments.iter().flat_map(|text| [escape_xml(text), text.clone()]).collect();
        texts.sort_by_key(|text| Reverse(text.len()));

        let mut teacher_text = cell.to_owned();
        for text in texts {
            if let Some((before, after)) = split_around_comment(&teacher_text, &text) {
                teacher_text =
                    format!("{} {}", before.trim_end(), after.trim_start()).trim().to_owned();
            }
        }
        teacher_text
    }
}

/// Splits `cell` around the last occurrence of `comment`, which baem once appended. A decision's
/// comment may be as short as `late`, so it is not looked for inside a word such as `later`.
pub fn split_around_comment<'a>(cell: &'a str, comment: &str) -> Option<(&'a str, &'a str)> {
    let mut splits =
        cell.rmatch_indices(comment).map(|(at, _)| (&cell[..at], &cell[at + comment.len()..]));
    splits.find(|(before, after)| {
        let is_inside_word =
            before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        comment.contains(COMMENT_TAG) || !is_inside_word
    })
}

/// Whether two cells have the same text or the same number, as `15` and `15.00` do.
pub fn is_same_mark(one: &str, other: &str) -> bool {
    one == other || read_points(one).is_ok_and(|points| read_points(other) == Ok(points))
}
