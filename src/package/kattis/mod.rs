//! Kattis's problem packages, which DOMjudge and BAPCtools take too, in the legacy format and in
//! that of 2025-09.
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
