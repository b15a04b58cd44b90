//! A class as it was read: its students, the work that is certainly each one's, and what is in doubt.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::decision::Decision;
use super::hand_in::Lms;
use super::hold::Hold;
use super::roster::Roster;
use crate::judge::Fingerprint;
use crate::submissions::{ProgramOrigin, Submission, Unread};
use crate::subtask::Points;
use crate::text::Message;

#[derive(Default)]
pub struct Class {
    /// The roster's students in its order, and then the hand-ins that have no owner.
    pub students: Vec<Student>,
    pub works: Vec<StudentWork>,
    /// The indices of the works without an owner that any student may have sent.
    pub anyones_works: Vec<usize>,
    /// The programs of all works.
    pub programs: Vec<Submission>,
    pub roster: Option<Roster>,
    /// What lies in the download and is nobody's work.
    pub passed_over: Vec<PathBuf>,
}

/// One row of the grades: a student, or a hand-in that has no owner.
#[derive(Default)]
pub struct Student {
    /// As the roster has it, else as the LMS or the file name does.
    pub name: String,
    /// The value of the `id` column.
    pub id: String,
    /// The student number, if it is known to be one.
    pub number: String,
    /// The position among the roster's students.
    pub roster_row: Option<usize>,
    /// The index of the work that is certainly theirs. The members of a team have the same.
    pub work: Option<usize>,
    /// The indices of the works without an owner whose names point to them.
    pub possible_works: Vec<usize>,
    /// The doubts that hold the mark whatever the programs earn.
    pub holds: Vec<Hold>,
    /// For a hand-in without an owner, the students whom its name points to.
    pub candidates: Vec<usize>,
    pub is_late: bool,
    pub upload: Option<Upload>,
    pub decision: Decision,
}

/// How an LMS wants a feedback file to be named.
#[derive(Clone)]
pub struct Upload {
    pub lms: Lms,
    pub prefix: String,
    /// The LMS's id, which the prefix holds after the name.
    pub id: String,
}

/// The hand-ins of one student or team, read together.
pub struct StudentWork {
    /// The names of the hand-ins.
    pub hand_ins: Vec<String>,
    pub programs: Vec<WorkProgram>,
    pub unread: Vec<Unread>,
    /// Remarks that the student may read.
    pub notes: Vec<Message>,
}

pub struct WorkProgram {
    /// The index in `Class::programs`.
    pub index: usize,
    pub origin: ProgramOrigin,
    pub content: Fingerprint,
    /// The students whom its path names, inside the hand-in.
    pub names: BTreeSet<usize>,
    /// The students whom its first lines name.
    pub authors: BTreeSet<usize>,
}

impl Class {
    /// What full marks are worth. Without a roster that is `out_of`, or else the suite's own score.
    /// It is None if the roster leaves it in doubt.
    pub fn full_mark(&self, out_of: Option<Points>, full_score: Points) -> Option<Points> {
        match &self.roster {
            Some(roster) => roster.maximum.clone().ok(),
            None => Some(out_of.unwrap_or(full_score)),
        }
    }

    pub fn work_of(&self, student: &Student) -> Option<&StudentWork> {
        student.work.map(|work| &self.works[work])
    }
}

impl Student {
    pub fn has_no_owner(&self) -> bool {
        matches!(self.holds.first(), Some(Hold::NoOwner(_)))
    }

    /// What tells the student from the others, from one run to the next.
    pub fn key(&self) -> &str {
        if self.id.is_empty() { &self.name } else { &self.id }
    }
}
