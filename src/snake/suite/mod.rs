//! Snake's suites: the built-in one, and those that `gen` and `audit --fix` write with a manifest.

mod built_in;
mod extension;
mod manifest;
mod own_input;
mod store;

use std::path::Path;

pub use built_in::{built_in_cases, cases_like_built_in};
pub use extension::SuiteExtension;
pub use manifest::{CaseToWrite, has_own_cases, plan_of};
pub use store::{NewSuite, allow_replacing};

use crate::files::FileError;
use crate::snake::game::{Case, read_case};
use crate::suite::{CaseFile, Suite, SuiteCase};

/// Reads and parses a case file, for the Snake-specific commands.
pub fn read_file(file: &CaseFile) -> Result<Case, FileError> {
    let bytes = file.storage.read(&file.path)?;
    read_case(&bytes, file.limits).map_err(|error| error.in_file(&file.path))
}

/// Reads a case of a loaded suite. Fails if it is not a valid Snake case.
pub fn case_in(suite: &Suite, case: &SuiteCase) -> Result<Case, FileError> {
    let read = read_case(&suite.input(case)?, suite.limits);
    read.map_err(|error| error.in_file(Path::new(&case.name)))
}
