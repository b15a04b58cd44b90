//! Patches: small edits that make a wrong solver right.

mod change;

pub use change::{LineKind, Patch};
