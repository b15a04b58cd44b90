//! The HTML report, which is a single file. Its script builds the page from JSON data, so that
//! users' text never becomes markup.

mod data;
mod document;
mod recording_json;
mod row;

pub use data::{Page, PageKind, ReviewJson};
#[cfg(test)]
pub use document::SCRIPTS;
pub use document::{owner_of_page, shown, with_checksum};
pub use row::{SolverRow, StudentJson};
