//! The roster: the teacher's spreadsheet of students. It is a plain class list, or a grading sheet
//! exported from a learning management system (LMS) such as Moodle.

mod columns;
mod error;
mod maximum;
mod namesakes;
mod reading;
mod sheet;
mod status;
mod titles;
mod workbook;

pub use error::CellObstacle;
pub use maximum::read_points;
pub use reading::{RosterOptions, read_id};
pub use sheet::{COMMENT_TAG, Roster, RosterRow};
pub use status::Stage;
