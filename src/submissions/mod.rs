//! Finding the solvers that a user names, with the verdict that is expected of each.

pub mod class;
mod contents;
mod embedded;
mod entry;
mod examples;
mod expected;
mod find;
mod generated;
mod submission;
mod ungraded;
#[allow(dead_code)]
mod work;

pub use entry::Entry;
pub use examples::holds_only_examples;
pub use expected::{Expected, expected_verdict, folder_for, verdict_named};
pub use find::Selection;
pub use generated::is_accessory;
pub use submission::Submission;
pub use work::{AssembledWork, FoundProgram, Part, ProgramOrigin, Unread, UnreadKind};
