//! `grade --students`: turning the results of a class's programs into one grade for each student.

mod examples;
mod grades;

pub use examples::find_examples;
pub use grades::{ClassResult, Grade};
