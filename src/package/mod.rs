//! Packages for online judges. Each judge has one module, which reads its packages and writes them.
//!
//! A reader gives the cases, points and limits that the judge would use, or refuses the package by
//! the key that baem cannot honour. A writer gives the same bytes for the same suite. The formats
//! know no problem: `snake/package` hands them a statement, samples, validators and example solvers.

mod cms;
mod contents;
mod dmoj;
mod fps;
mod hydro;
mod kattis;
mod names;
mod notes;
mod pdf;
mod polygon;
mod read;
mod scoring;
mod settings;
mod sink;
mod solvers;
mod statement;
#[cfg(test)]
mod tests;
mod warnings;
mod write;

pub use contents::{Format, Package, PackedProblem};
pub use read::read_package;
pub use solvers::PackedSolver;
pub use statement::{Block, PublicSample, Statement};
pub use warnings::warnings;
pub use write::write_package;
