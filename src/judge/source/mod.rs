//! Prepares a solver's source for building, and extracts information from it, such as the class to
//! run and hints about why it may fail.

mod copy;
mod grammar;
mod guess;
mod hints;
mod includes;
mod java;
mod kotlin;
mod tokens;

pub use copy::{Helper, SourceCopy};
pub use grammar::Grammar;
pub use guess::extension_for;
pub use hints::SourceHints;
pub use includes::HeaderSet;
pub use java::{as_java_main, java_file_name};
pub use tokens::{code_of, is_word_part};
