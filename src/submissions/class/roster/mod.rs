//! The roster: a class list, or the grading sheet of an LMS.

mod columns;
mod error;
mod sheet;

pub use sheet::{Roster, RosterRow};
