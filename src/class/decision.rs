//! What the teacher has decided for a student: whose work a file is, which program counts, a final
//! mark, a comment, how late the work was.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::files::{FileError, LineError};
use crate::subtask::Points;
use crate::text::Message;

/// Canvas's mark for a student who is excused.
pub const EXCUSED: &str = "EX";

/// Where the teacher wrote a decision.
#[derive(Clone)]
pub struct RowPlace {
    pub path: PathBuf,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecidedMark {
    Points(Points),
    Excused,
}

/// A value of the `late` column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecidedLateness {
    /// The work costs no penalty, however late it was.
    Excused,
    /// The work was late. The teacher does not say by how much.
    Late,
    /// The number of late days that are charged, which may be 0.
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
    /// Report names of the hand-ins, folders and programs that the teacher selected for grading.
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

/// Whether `path` is `outer`, a file below it, or a numbered program in it such as `a.ipynb#2`.
pub fn is_within_path(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']))
}
