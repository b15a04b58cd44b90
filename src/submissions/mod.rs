//! Finding the solvers that a user names, with the verdict that is expected of each.

pub mod class;
mod contents;
mod embedded;
mod entry;
mod examples;
mod expected;
mod find;
mod generated;
mod globs;
mod kinds;
mod notebook;
mod solvers;
mod submission;
#[cfg(test)]
mod tests;
mod ungraded;
#[allow(dead_code)]
mod work;

#[allow(unused_imports)]
pub use contents::{Unread, UnreadKind};
#[allow(unused_imports)]
pub use embedded::ProgramOrigin;
pub use entry::{Entry, Part};
pub use examples::holds_only_examples;
pub use expected::Expected;
pub use find::Selection;
pub use generated::is_accessory;
pub use submission::Submission;
