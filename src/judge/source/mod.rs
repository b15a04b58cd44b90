//! What baem reads from a solver's source: the class to run, and hints on why it may fail.

mod copy;
mod hints;
mod java;
mod kotlin;
mod tokens;

pub use copy::SourceCopy;
pub use hints::{ALL_HEADERS, SourceHints};
pub use java::as_java_main;
