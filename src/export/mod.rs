//! Exporting a suite as a package for a judge. The same suite always gives the same bytes.

mod cms;
mod dmoj;
mod fps;
mod hydro;
mod kattis;
mod markup;
mod names;
mod package;
mod pdf;
mod sink;
mod solvers;
mod statement;
mod warnings;
mod write;

pub use package::{Format, Package};
pub use solvers::PackedSolver;
pub use warnings::warnings;
pub use write::write_package;
