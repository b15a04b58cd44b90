//! Suites on disk: finding their cases, checking their answers, and writing or adding cases. A
//! suite is a set of cases, and may belong to any problem.

mod addition;
mod case_file;
mod checked;
mod error;
mod folder;
mod inputs;
mod layout;
mod listing;
mod manifest;
mod own_manifest;
mod problem_mark;
mod subtask_table;

pub use addition::Addition;
pub use case_file::{ANSWER_EXTENSION, CaseFile, INPUT_EXTENSION};
pub use checked::{Suite, SuiteCase};
pub use error::SuiteError;
pub use folder::{EarlierCase, GeneratedCase, SuiteFolder, files_of_case};
pub use layout::{
    CaseStore, Judging, PackageReader, StatedCase, StatedChecker, StatedSubtask, SuiteLayout,
    SuiteSource, is_inside_suite,
};
pub use listing::Listing;
pub use manifest::{Manifest, ManifestError, PinnedHash};
pub use own_manifest::{CaseOrigin, OWN_COLUMNS};
pub use problem_mark::ProblemMark;
pub use subtask_table::{SUBTASKS_FILE, subtasks_table};
