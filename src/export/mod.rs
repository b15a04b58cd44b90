//! Exporting a suite as a package for a judge. The same suite always gives the same bytes.

mod kattis;
mod names;
mod package;
mod sink;
mod write;

pub use package::{Format, Package};
pub use write::write_package;
