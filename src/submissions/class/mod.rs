//! A class as an LMS's download or a folder holds it: who handed in what, and who is on the roster.

mod download;
mod labels;
mod matching;
mod roster;
mod sender;
mod student;

pub use download::Download;
pub use matching::students;
pub use roster::Roster;
pub use sender::Lms;
pub use student::{Attendance, Student};
