//! Suites on disk: finding their cases, checking their answers, and writing new ones.

mod case_file;
mod checked;
mod inputs;
mod manifest;
mod store;

pub use case_file::{CaseFile, Listing};
pub use checked::{Suite, SuiteCase};
pub use manifest::Manifest;
pub use store::{Planned, store};

const INPUT_ENDING: &str = "in";
const ANSWER_ENDING: &str = "ans";
