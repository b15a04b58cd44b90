//! Grading a class: finding out who submitted each file, and which mark each student gets.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *roster* is the teacher's
//! spreadsheet of students, and the *gradebook* is the copy of the roster into which baem writes
//! the marks.
//!
//! The pipeline lists the hand-ins (`download`), parses their names (`naming`), matches them to the
//! `roster` (`matching`), computes the `marks` and fills in the `gradebook`. Each step returns any
//! ambiguities along with its result. If an ambiguity could change a mark, the mark is *held*: baem
//! does not write the mark until the teacher resolves the ambiguity with a `decision`.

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
pub use roster::{Roster, RosterOptions, RosterRow, Stage};
pub use students::{Class, Student, Upload};
