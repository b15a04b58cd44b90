//! A web page in one file. The results are data in it, from which its script builds what is seen,
//! so no text of a user is ever markup.

mod data;
mod document;
mod recording_json;
mod shown;

pub use data::{Page, PageKind, SolverRow};
