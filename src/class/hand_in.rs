//! A hand-in, and what its name says about who sent it.

use crate::submissions::Entry;

/// A file, a folder or a zip at the top of a download.
pub struct HandIn {
    pub entry: Entry,
    /// The name of the file or the folder.
    pub name: String,
    /// The name in reports and decisions, which is unique in the download.
    pub shown: String,
    /// Numbers the folders that hand-ins lie in. One name in two of them may be two students.
    pub section: usize,
}

/// What the name of a hand-in says about its sender.
#[derive(Debug, Clone, Default)]
pub struct HandInLabel {
    /// The LMS's id of the student or the team.
    pub lms_id: Option<(Lms, String)>,
    /// The part that holds the sender's name, student number or login.
    pub text: String,
    /// Whether a system wrote `text`, so that it holds nothing but who the sender is.
    pub is_exact: bool,
    /// The name that the student gave the file. It is empty for a folder of an LMS.
    pub file: String,
    pub is_late: bool,
    /// What the LMS wants at the start of the name of a feedback file.
    pub upload_prefix: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
}
