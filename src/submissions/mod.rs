//! Finding the solvers in the files, folders, zips and commands that a user gives, and the verdict
//! that each solver is expected to get.

mod contents;
mod embedded;
mod entry;
mod examples;
mod expected;
mod expected_scores;
mod find;
mod generated;
mod globs;
mod kinds;
mod left_out;
mod misnamed;
mod notebook;
mod solvers;
mod submission;
#[cfg(test)]
mod tests;
mod ungraded;
mod work;

pub use contents::{Unread, UnreadKind};
pub use embedded::ProgramOrigin;
pub use entry::{Entry, Part};
pub use examples::contains_only_examples;
pub use expected::Expected;
pub use expected_scores::ExpectedScores;
pub use find::Selection;
pub use generated::is_accessory;
pub use misnamed::without_version;
pub use submission::Submission;
