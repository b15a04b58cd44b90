//! Finding the solvers that a user names, with the verdict that is expected of each.

pub mod class;
mod expected;
mod find;
mod generated;
mod submission;
mod ungraded;

pub use expected::{expected_verdict, folder_for, verdict_named};
pub use find::Selection;
pub use submission::Submission;
