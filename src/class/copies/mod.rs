//! Finding the students whose graded programs are the same apart from comments, whitespace and the
//! names of variables.
//!
//! Solutions of a short problem all look alike, so nothing here measures similarity. Two programs
//! are not reported if it is unclear whether they are the same, or if the teacher may have given
//! that program to the whole class.

mod groups;
mod normal_form;
mod roles;
#[cfg(test)]
mod tests;

pub use groups::find_copies;
