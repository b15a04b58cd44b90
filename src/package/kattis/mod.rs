//! Kattis's problem packages, which DOMjudge and BAPCtools also accept. Both the legacy format and
//! the 2025-09 format are supported.
//!
//! The readers follow the two specifications, problemtools' default grader, and DOMjudge's import.

mod groups;
mod legacy_groups;
mod read;
mod submissions;
mod validator;
mod write;

pub use read::{DOMJUDGE_SETTINGS, read};
pub use submissions::{SolverChange, adapted};
pub use write::files;
