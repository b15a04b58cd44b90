//! The HTML report, in one file. Its script builds the page from JSON data, so users' text is never
//! markup.

mod checksum;
mod data;
mod document;
mod recording_json;
mod row;
mod shown;

pub use checksum::{owner_of_page, with_checksum};
pub use data::{Page, PageKind, ReviewJson};
#[cfg(test)]
pub use document::SCRIPTS;
pub use row::{SolverRow, StudentJson};
pub use shown::shown;
