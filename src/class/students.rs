//! A class before grading: its students, their work, and any work whose owner is uncertain.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::decision::Decision;
use super::hand_in::Lms;
use super::hold::Hold;
use super::lateness::Lateness;
use super::penalty::LatePenalty;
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
    /// Indices of the ownerless works whose names point to nobody, so that any student may have sent them.
    pub unattributed_works: Vec<usize>,
    /// The programs of all works.
    pub programs: Vec<Submission>,
    pub roster: Option<Roster>,
    pub late_penalty: Option<LatePenalty>,
    /// Paths in the download that were skipped because they are not student work.
    pub passed_over: Vec<PathBuf>,
}

/// One row of the grades: a student, or a hand-in that has no owner.
#[derive(Default)]
pub struct Student {
    /// The name from the roster, falling back to the LMS or the file name.
    pub name: String,
    /// The value of the `id` column.
    pub id: String,
    /// The student number, if it is known to be one.
    pub number: String,
    /// The position among the roster's students.
    pub roster_row: Option<usize>,
    /// Index of the student's confirmed work in `Class::works`. Team members share one index.
    pub work: Option<usize>,
    /// Indices of the works that are not counted for this student, but may be theirs.
    pub possible_works: Vec<usize>,
    /// Reasons to hold the mark regardless of the programs' scores.
    pub holds: Vec<Hold>,
    /// For a hand-in without an owner, the students who may have sent it.
    pub candidates: Vec<usize>,
    /// Whether the download or the roster says that the work was late, even if that is excused.
    pub is_late: bool,
    pub lateness: Lateness,
    /// The names under which the LMS takes feedback. Canvas has one for each of the student's files.
    pub uploads: Vec<Upload>,
    pub decision: Decision,
}

/// How an LMS wants a feedback file to be named.
#[derive(Clone)]
pub struct Upload {
    pub lms: Lms,
    pub prefix: String,
    /// The student's LMS id. It follows the name in `prefix`.
    pub id: String,
    /// The name of the student's file, which Canvas gives to the feedback. It may be empty for
    /// Moodle.
    pub file: String,
}

/// The hand-ins of one student or team, read together.
pub struct StudentWork {
    /// The names of the hand-ins.
    pub hand_ins: Vec<String>,
    pub programs: Vec<WorkProgram>,
    pub unread: Vec<Unread>,
    /// Remarks that the student may read.
    pub notes: Vec<Message>,
    /// Students named in the text files and documents, as in a list of a team's members.
    pub mentioned_students: BTreeSet<usize>,
}

pub struct WorkProgram {
    /// The index in `Class::programs`.
    pub index: usize,
    pub origin: ProgramOrigin,
    pub content: Fingerprint,
    /// Students named in the program's path within the hand-in, or in its first lines.
    pub named_students: BTreeSet<usize>,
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

    /// The student's name and id, for a list of students.
    pub fn label(&self) -> String {
        let id = if self.id == self.name { "" } else { &self.id };
        format!("{} {id}", self.name).trim().to_owned()
    }

    /// A key that identifies the student across runs.
    pub fn key(&self) -> &str {
        if self.id.is_empty() { &self.name } else { &self.id }
    }
}
