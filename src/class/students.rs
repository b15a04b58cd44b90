//! A class before grading: its students, their work, and any work whose owner is uncertain.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *download* is the folder or
//! zip with all hand-ins. The *roster* is the teacher's spreadsheet of students. An LMS is a
//! learning management system, such as Moodle or Canvas.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::decision::{DecidedLateness, Decision};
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
    /// The students in the order of the roster, and then the hand-ins that have no owner.
    pub students: Vec<Student>,
    pub works: Vec<StudentWork>,
    /// Indices of the ownerless works whose file names suggest no particular student, so that any
    /// student may have sent them.
    pub unattributed_works: Vec<usize>,
    /// The programs of all works.
    pub programs: Vec<Submission>,
    pub roster: Option<Roster>,
    pub late_penalty: Option<LatePenalty>,
    /// Paths in the download that were skipped because they are not student work.
    pub skipped: Vec<PathBuf>,
}

/// One row of the grades: a student, or a hand-in that has no owner.
#[derive(Default)]
pub struct Student {
    /// The name from the roster, falling back to the LMS or the file name.
    pub name: String,
    /// The id that reports show in their `id` column.
    pub id: String,
    /// The student number. It is empty if none of the student's ids is known to be a student
    /// number.
    pub number: String,
    /// The position among the roster's students.
    pub roster_row: Option<usize>,
    /// The key of the student's row of the roster, from `RosterRow::key`.
    pub roster_key: Option<String>,
    /// Index of the student's confirmed work in `Class::works`. Team members share one index.
    pub work: Option<usize>,
    /// Indices of the works that are not graded for this student, but may be the student's.
    pub possible_works: Vec<usize>,
    /// Reasons to leave the mark for the teacher to decide, whatever the programs score.
    pub holds: Vec<Hold>,
    /// For a hand-in without an owner, the indices of the students who may have sent it.
    pub candidates: Vec<usize>,
    /// Whether the download or the roster says that the work was late, even if that is excused.
    pub is_late: bool,
    pub lateness: Lateness,
    /// How the LMS requires this student's feedback files to be named. For Canvas there is one
    /// entry for each file that the student submitted.
    pub uploads: Vec<Upload>,
    /// What the teacher has set for this student with `--decisions`.
    pub decision: Decision,
}

/// The naming that an LMS requires of a feedback file that is uploaded for a student.
#[derive(Clone)]
pub struct Upload {
    pub lms: Lms,
    /// The required start of the file name.
    pub prefix: String,
    /// The student's LMS id. In `prefix`, it comes after the student's name.
    pub id: String,
    /// The name of the student's file. Canvas uses it as the name of the feedback file too. It may
    /// be empty for Moodle.
    pub file: String,
}

/// The hand-ins of one student or team, read together.
pub struct StudentWork {
    /// The names of the hand-ins.
    pub hand_ins: Vec<String>,
    pub programs: Vec<WorkProgram>,
    /// The files that baem could not read or did not grade.
    pub unread: Vec<Unread>,
    /// Remarks that the student may read.
    pub notes: Vec<Message>,
    /// Students named in the text files and documents, as in a list of a team's members.
    pub mentioned_students: BTreeSet<usize>,
    /// Students whose id is in the text files and documents.
    pub mentioned_by_id: BTreeSet<usize>,
}

pub struct WorkProgram {
    /// The index in `Class::programs`.
    pub index: usize,
    pub origin: ProgramOrigin,
    /// A hash of the program's text, to detect the same program in several works.
    pub content: Fingerprint,
    /// Students named in the program's path within the hand-in, or in its first lines.
    pub named_students: BTreeSet<usize>,
}

impl Class {
    /// Returns the maximum mark, or None if the roster does not make it clear. Without a roster,
    /// the maximum is the value of `--out-of`, or else `full_score`, the test suite's maximum
    /// score.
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
    /// Whether this row is a hand-in that was not matched to any student.
    pub fn has_no_owner(&self) -> bool {
        matches!(self.holds.first(), Some(Hold::NoOwner(_)))
    }

    /// Whether the work was late, and the teacher has waived the penalty.
    pub fn is_lateness_excused(&self) -> bool {
        self.is_late && self.decision.late == Some(DecidedLateness::Excused)
    }

    /// The student's name and id, for a list of students.
    pub fn label(&self) -> String {
        let id = if self.id == self.name { "" } else { &self.id };
        format!("{} {id}", self.name).trim().to_owned()
    }

    /// A key that identifies the student across runs. The roster's key is preferred, since an id
    /// or a name that the roster lacks comes from a hand-in, which may arrive later.
    pub fn key(&self) -> &str {
        self.roster_key.as_deref().unwrap_or(self.id_or_name())
    }

    pub fn id_or_name(&self) -> &str {
        if self.id.is_empty() { &self.name } else { &self.id }
    }
}
