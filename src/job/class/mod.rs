//! `grade --students`: turning the results of a class's programs into one grade for each student.

mod grades;

pub use grades::{ClassResult, Grade};
