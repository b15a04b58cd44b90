//! The roster: a class list, or the grading sheet of an LMS.

mod columns;
mod error;
mod maximum;
mod reading;
mod sheet;
mod status;
mod titles;

pub use maximum::read_points;
pub use reading::{RosterOptions, read_id};
pub use sheet::{Roster, RosterRow};
pub use status::Stage;
