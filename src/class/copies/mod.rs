//! Finding the students whose graded programs are the same apart from comments, layout and the names
//! of variables.
//!
//! Solutions of a short problem all look alike, so nothing here measures similarity. Where it is
//! unclear whether two programs are the same, or whether they were given out, they are not reported.

mod groups;
mod normal_form;
mod roles;
#[cfg(test)]
mod tests;

pub use groups::find_copies;
