//! Patches: small edits that make a wrong solver right.
//!
//! This module works on text alone. It parses a source, lists the edits that its syntax suggests,
//! builds many of them into one `Switchboard`, and writes the diff of the one that is chosen.
//! `job/patch/` runs the edits and decides which one that is.

mod change;
mod diff;
mod edit;
mod edits;
mod switchboard;
mod syntax;
mod variables;

pub use change::{LineKind, Patch};
pub use diff::OriginalSource;
pub use edit::{Edit, EditKind};
pub use edits::{Clues, edits_for};
pub use switchboard::{OUT_OF_FUEL, Switchboard};
pub use syntax::Syntax;
