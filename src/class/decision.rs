//! The teacher's manual decisions about a student: which files are the student's, which program to
//! grade, a final mark, a comment, and how late the work was.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. A *hold* is a reason why baem
//! leaves a mark for the teacher to decide.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::hold::{Hold, NO_OWNER, OWNER_UNCLEAR};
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
    /// Those of `hand_ins` that baem had not matched to this student by itself.
    pub gained: BTreeSet<usize>,
    pub(super) files: Vec<NamedFile>,
}

/// A hand-in, a folder or a program that the teacher named in the `file` column.
pub(super) struct NamedFile {
    /// The name that reports show for the file.
    pub path: String,
    pub place: RowPlace,
    /// Whether `path` is a hand-in, and not something inside a hand-in.
    pub is_whole_hand_in: bool,
    /// Whether baem had not matched the hand-in to this student by itself.
    pub changes_owner: bool,
    /// The code of the hold that the teacher was answering, such as `draft`. baem writes it into
    /// the `held` column of `review.csv`, the list of held marks that the teacher fills in. It is
    /// empty if the teacher wrote the row from scratch.
    pub seen_hold: String,
}

impl Decision {
    pub fn is_empty(&self) -> bool {
        self.mark.is_none()
            && self.comment.is_empty()
            && self.late.is_none()
            && self.files.is_empty()
    }

    /// Returns those of a student's `programs` that may be graded: the ones that the teacher chose,
    /// or all of them if the teacher chose none.
    pub fn eligible_programs<'a>(&self, programs: &[&'a str]) -> Vec<&'a str> {
        let chooses_a_program = |file: &NamedFile| {
            let is_choice = !file.is_whole_hand_in || !file.only_assigns_owner();
            is_choice && programs.iter().any(|program| is_within_path(program, &file.path))
        };
        if !self.files.iter().any(chooses_a_program) {
            return programs.to_vec();
        }

        // If the teacher named both a folder and something in it, the narrower choice counts.
        let contains_another = |outer: &NamedFile| {
            let mut others = self.files.iter().filter(|other| other.path != outer.path);
            others.any(|other| is_within_path(&other.path, &outer.path))
        };
        let mut chosen = Vec::new();
        for file in self.files.iter().filter(|file| !contains_another(file)) {
            // A project has the name of its folder, and that folder may contain other programs too.
            if programs.contains(&file.path.as_str()) {
                chosen.extend(programs.iter().copied().filter(|&program| program == file.path));
            } else {
                let is_inside = |program: &&str| is_within_path(program, &file.path);
                chosen.extend(programs.iter().copied().filter(is_inside));
            }
        }
        chosen
    }

    /// Whether the teacher named a file in answer to a doubt about the work, such as an unread
    /// archive. Such an answer says nothing about programs that arrive later.
    pub fn answers_doubt_about_work(&self) -> bool {
        self.files.iter().any(|file| !file.seen_hold.is_empty() && !file.is_asked_for_owner())
    }

    /// Whether the teacher has lifted `hold` by naming `program` in the `file` column. `program` is
    /// the student's best program.
    pub fn settles(&self, hold: &Hold, program: &str) -> bool {
        let file_of_program = program.rsplit_once('#').map_or(program, |(file, _)| file);
        self.files.iter().any(|file| {
            let names_program = file.path == program || file.path == file_of_program;
            match hold {
                // Any row that names the program confirms that it is this student's, even if the
                // row answers another hold.
                Hold::NamesAnother { .. } => names_program,
                // These holds are about a whole hand-in, so naming a folder is enough.
                Hold::Draft(_) | Hold::MayBeTheirs(_) => {
                    is_within_path(program, &file.path) && file.answers(hold)
                }
                _ => names_program && file.answers(hold),
            }
        })
    }
}

impl NamedFile {
    /// Whether the teacher's row only says whose hand-in this is. Such a row does not answer any
    /// doubt about the hand-in's contents.
    fn only_assigns_owner(&self) -> bool {
        self.changes_owner && (self.seen_hold.is_empty() || self.is_asked_for_owner())
    }

    /// Whether the teacher's row answers the question of whose work something is.
    fn is_asked_for_owner(&self) -> bool {
        self.seen_hold == NO_OWNER || self.seen_hold == OWNER_UNCLEAR
    }

    /// Whether the teacher's row is an answer to `hold`. A row from `review.csv` answers only the
    /// hold that it lists, since the teacher does not know of any other.
    fn answers(&self, hold: &Hold) -> bool {
        if self.only_assigns_owner() {
            return hold.code() == OWNER_UNCLEAR && self.seen_hold == OWNER_UNCLEAR;
        }
        self.seen_hold.is_empty() || self.seen_hold == hold.code()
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
