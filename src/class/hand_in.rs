//! A hand-in, and what its name says about who sent it.
//!
//! A *hand-in* is a file, folder or zip that a student or a team submitted. The *download* is the
//! folder or zip with all hand-ins of a class.

use crate::submissions::Entry;

/// A file, a folder or a zip at the top of a download.
pub struct HandIn {
    pub entry: Entry,
    /// The name of the file or the folder.
    pub name: String,
    /// The name that reports show, and that the teacher uses to refer to the hand-in. It is unique
    /// in the download.
    pub display_name: String,
    /// Identifies the parent folder. Hand-ins with the same name in different folders may belong to
    /// different students.
    pub folder_id: usize,
    /// The names of the folders and zips that contain the hand-in, outermost first. The list starts
    /// with the download itself.
    pub folders: Vec<String>,
}

/// What the name of a hand-in says about its sender.
#[derive(Debug, Clone, Default)]
pub struct HandInLabel {
    /// The id that the learning management system (LMS) has for the student or the team.
    pub lms_id: Option<(Lms, String)>,
    /// The part of the hand-in's name that has the sender's name, student number or login.
    pub text: String,
    /// Whether the hand-in's name follows an LMS's format or the `--names` pattern. If so, `text`
    /// contains only the sender's identity.
    pub has_known_format: bool,
    /// The name that the student gave the file. It is empty if the hand-in is a folder that the LMS
    /// created.
    pub file: String,
    pub is_late: bool,
    /// The prefix that the LMS requires in the name of a feedback file.
    pub upload_prefix: Option<String>,
}

impl HandInLabel {
    pub fn is_from_canvas(&self) -> bool {
        matches!(self.lms_id, Some((Lms::Canvas, _)))
    }
}

/// A learning management system: the website through which students submit their work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lms {
    Moodle,
    Canvas,
    Blackboard,
}
