//! Suites on disk: finding their cases, checking their answers, and adding cases. They may be of
//! any problem.

mod addition;
mod case_file;
mod checked;
mod error;
mod inputs;
mod layout;
mod listing;
mod manifest;
mod problem_mark;
mod subtask_table;

pub use addition::Addition;
pub use case_file::{ANSWER_EXTENSION, CaseFile, INPUT_EXTENSION};
pub use checked::{Suite, SuiteCase};
pub use error::SuiteError;
pub use layout::{
    CaseStore, Judging, PackageReader, StatedCase, StatedChecker, StatedSubtask, SuiteLayout,
    SuiteSource, is_inside_suite,
};
pub use listing::Listing;
pub use manifest::Manifest;
pub use problem_mark::ProblemMark;
pub use subtask_table::{SUBTASKS_FILE, subtasks_table};
