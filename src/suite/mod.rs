//! Suites on disk: finding their cases, checking their answers, and writing new ones.

mod addition;
mod built_in;
mod case_file;
mod checked;
mod error;
mod inputs;
mod manifest;
mod storage;
mod store;

pub use addition::Addition;
pub use built_in::built_in_cases;
use case_file::{ANSWER_EXTENSION, INPUT_EXTENSION};
pub use case_file::{CaseFile, Listing};
pub use checked::{Suite, SuiteCase};
use error::SuiteError;
pub use manifest::{Manifest, Planned};
pub use store::SuiteFolder;
