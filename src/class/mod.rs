//! A class: whose work each hand-in is, and which mark each student gets.
//!
//! The steps go from the `download` through its `naming` and the `matching` with the `roster` to
//! the `marks` and the `gradebook`. Each step passes on its doubts with its result. A mark is given
//! only if no doubt could change it. Otherwise it is held, until the teacher's `decision` settles it.

mod decision;
mod decision_sheet;
mod download;
mod edits;
mod gradebook;
mod hand_in;
mod hold;
mod identify;
mod marks;
mod matching;
mod naming;
mod reading;
mod record;
mod roster;
mod students;
#[cfg(test)]
mod tests;
mod words;

pub use decision_sheet::Decisions;
pub use gradebook::{Gradebook, GradebookCell, GradebookEntry};
pub use hand_in::Lms;
pub use marks::{Grade, Mark, Marking, ProgramResult, UnseenCheck};
pub use naming::Naming;
pub use reading::ClassSources;
pub use record::ClassRecord;
pub use roster::{Roster, RosterOptions, Stage};
pub use students::{Class, Student, Upload};
