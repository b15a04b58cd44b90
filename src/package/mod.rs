//! Packages for online judges. Each judge has one module, which reads its packages and writes them.
//!
//! A reader returns the cases, points and limits that the judge would use, or refuses the package
//! and names the unsupported key. A writer is deterministic. The formats are problem-independent:
//! `snake/package` supplies the statement, samples, validators and example solvers.

mod cms;
mod contents;
mod dmoj;
mod fps;
mod handout;
mod hydro;
mod kattis;
mod names;
mod notes;
mod own;
mod polygon;
mod read;
mod scoring;
mod seal;
mod settings;
mod sink;
mod solvers;
mod statement;
#[cfg(test)]
mod tests;
mod warnings;
mod write;

pub use contents::{Format, Package, PackedProblem};
pub use own::{own_problem, require_format_supports_own_problem, require_same_comparison};
pub use read::read_package;
pub use solvers::PackedSolver;
pub use statement::{Prose, PublicSample, Statement, StatementHeading};
pub use warnings::{ExportWarning, warnings};
pub use write::{exported_case_count, write_package};
