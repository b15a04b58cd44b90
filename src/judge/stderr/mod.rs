//! Parsing the stderr of a compiler or a solver, to extract the most useful error and its source
//! line. Details that vary between runs, such as temporary paths and thread numbers, are left out.

mod compile;
mod crash;
mod message;
mod paths;
mod sanitizer;
mod standards;

pub use compile::{compile_error, count_errors, is_write_error};
pub use crash::{Crash, crash_report, last_error_line};
pub use message::{ErrorMessage, SourceFile, SourceLine};
pub use paths::hide_folders;
pub use sanitizer::{Fault, SanitizerReport, sanitizer_report, sanitizer_reports};
pub use standards::fails_in_every_standard;
