//! The HTML report, in one file. Its script builds the page from JSON data, so users' text is never
//! markup.

mod data;
mod document;
mod recording_json;
mod shown;

pub use data::{Page, PageKind, SolverRow};
