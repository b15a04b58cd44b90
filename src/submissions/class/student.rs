//! `Student`: one row of the grades, before anything is run.

use super::sender::Lms;
use crate::text::Message;

pub struct Student {
    /// As the roster has it, else as the LMS or the file name does.
    pub name: String,
    pub id: String,
    /// The position among the roster's students.
    pub roster_row: Option<usize>,
    pub attendance: Attendance,
    pub is_late: bool,
    /// Indices among the programs of the class.
    pub programs: Vec<usize>,
    /// Why a part of the submission cannot be graded. The student may read these.
    pub problems: Vec<Message>,
    /// What is in doubt about whose work it is. It may name other students.
    pub doubt: Option<Message>,
    /// The LMS, and what it wants at the start of an uploaded file's name.
    pub upload: Option<(Lms, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attendance {
    HandedIn,
    Absent,
    /// A submission may be this student's or another's.
    Unclear,
}
