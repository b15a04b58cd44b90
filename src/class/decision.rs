//! The teacher's manual decisions about a student: which files are the student's, which program to
//! grade, a final mark, a comment, and how late the work was.
//!
//! A *hand-in* is a file, folder or zip that a student submitted.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::files::{FileError, LineError};
use crate::subtask::Points;
use crate::text::Message;

/// The text that Canvas uses in place of a mark for a student who is excused.
pub const EXCUSED: &str = "EX";

/// The file and line in which the teacher wrote a decision.
#[derive(Clone)]
pub struct RowPlace {
    pub path: PathBuf,
    pub line: usize,
}

/// A value of the `mark` column in the teacher's file of decisions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecidedMark {
    Points(Points),
    Excused,
}

/// A value of the `late` column in the teacher's file of decisions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecidedLateness {
    /// No penalty is deducted, however late the work was.
    Excused,
    /// The work was late. The teacher does not say by how much.
    Late,
    /// The number of late days to deduct a penalty for. It may be 0.
    Days(u32),
}

/// All that the teacher has decided for one student.
#[derive(Default)]
pub struct Decision {
    pub mark: Option<DecidedMark>,
    pub comment: String,
    pub late: Option<DecidedLateness>,
    /// Indices of the hand-ins that the teacher assigned to this student.
    pub hand_ins: BTreeSet<usize>,
    /// The hand-ins, folders and programs that the teacher named in the `file` column. Each has the
    /// name that reports show for it, and the location of the teacher's row.
    pub(super) files: Vec<(String, RowPlace)>,
}

impl Decision {
    pub fn is_empty(&self) -> bool {
        self.mark.is_none()
            && self.comment.is_empty()
            && self.late.is_none()
            && self.files.is_empty()
    }

    /// Whether the teacher selected this exact program, or the file that it is embedded in.
    pub fn selects_exactly(&self, program: &str) -> bool {
        let file_of_program = program.rsplit_once('#').map_or(program, |(file, _)| file);
        self.files.iter().any(|(file, _)| file == program || file == file_of_program)
    }

    /// Whether the teacher selected this program, or a folder or hand-in that contains it.
    pub fn selects_or_contains(&self, program: &str) -> bool {
        self.files.iter().any(|(file, _)| is_within_path(program, file))
    }
}

impl RowPlace {
    pub fn error(&self, cause: impl Into<Message>) -> FileError {
        LineError::new(self.line, cause).in_file(&self.path)
    }
}

/// Whether `path` is `outer`, a file inside the folder `outer`, or a numbered program inside the
/// file `outer`. For example, `a.ipynb#2` is within `a.ipynb`.
pub fn is_within_path(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']))
}
