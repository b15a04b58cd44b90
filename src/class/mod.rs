//! A class: whose work each hand-in is, and which mark each student gets.
//!
//! The pipeline lists the hand-ins (`download`), parses their names (`naming`), matches them to the
//! `roster` (`matching`), computes the `marks` and fills in the `gradebook`. Each step reports any
//! ambiguity with its result. If an ambiguity could change a mark, the mark is held until the
//! teacher resolves it with a `decision`.

mod additions;
mod copies;
mod decision;
mod decision_sheet;
mod download;
mod edits;
mod filled_workbook;
mod gradebook;
mod hand_in;
mod hold;
mod identify;
mod late_work;
mod lateness;
mod marks;
mod matching;
mod naming;
mod penalty;
mod reading;
mod record;
mod roster;
mod students;
#[cfg(test)]
mod tests;
mod words;

pub use copies::find_copies;
pub use decision_sheet::Decisions;
pub use filled_workbook::GradebookWorkbook;
pub use gradebook::{Gradebook, GradebookCell, GradebookEntry};
pub use hand_in::Lms;
pub use hold::Hold;
pub use marks::{Grade, Mark, Marking, ProgramResult, UnseenCheck};
pub use naming::Naming;
pub use penalty::{Deduction, LatePenalty};
pub use reading::ClassSources;
pub use record::ClassRecord;
pub use roster::{Roster, RosterOptions, Stage};
pub use students::{Class, Student, Upload};
