//! Suites on disk: finding their cases, checking their answers, and writing new ones.

mod addition;
mod built_in;
mod case_file;
mod checked;
mod inputs;
mod manifest;
mod storage;
mod store;

pub use addition::Addition;
pub use built_in::built_in_cases;
pub use case_file::{CaseFile, Listing};
pub use checked::{Suite, SuiteCase};
pub use manifest::Manifest;
pub use store::{Planned, check_folder, store};

const INPUT_EXTENSION: &str = "in";
const ANSWER_EXTENSION: &str = "ans";
