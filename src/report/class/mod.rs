//! The report of a class: the tables of the graded programs, the marks, the list of marks that wait
//! for the teacher's review, the gradebook and the feedback.

mod earlier;
mod feedback;
mod feedback_file;
mod files;
mod json;
mod page;
mod report;
mod review;
mod rows;
mod sources;
mod terminal;

pub use earlier::{EarlierClass, refuse_folder_with_marks};
pub use report::{ClassReport, ClassRun};
