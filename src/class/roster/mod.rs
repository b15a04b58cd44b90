//! The roster: a class list, or the grading sheet of an LMS.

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
pub use sheet::{Roster, RosterRow};
pub use status::Stage;
