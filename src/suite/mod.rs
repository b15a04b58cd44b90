//! Suites on disk: finding their cases, checking their answers, and writing new ones.

mod addition;
mod built_in;
mod case_file;
mod checked;
mod error;
mod extension;
mod inputs;
mod layout;
mod listing;
mod manifest;
mod store;
mod subtask_table;

pub use addition::Addition;
pub use built_in::{built_in_cases, cases_like_built_in};
pub use case_file::CaseFile;
use case_file::{ANSWER_EXTENSION, INPUT_EXTENSION};
pub use checked::{Suite, SuiteCase};
use error::SuiteError;
pub use extension::SuiteExtension;
pub use layout::{
    CaseStore, Judging, PackageReader, Source, StatedCase, StatedSubtask, SuiteLayout,
    is_inside_suite,
};
pub use listing::Listing;
pub use manifest::{Manifest, Planned};
pub use store::SuiteFolder;
pub use subtask_table::{SUBTASKS_FILE, subtasks_table};
