//! One line on the cause of a verdict.
//!
//! A note holds nothing that varies between runs, such as a temporary path or a thread's number.

mod local_file;
mod messages;
mod stray_text;

pub use local_file::{local_input, local_output};
pub use messages::{compile_error, crash, refusal};
pub use stray_text::surrounds_answer;

/// Joins the parts of a note that say something.
pub fn joined<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let filled: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    filled.join("; ")
}
