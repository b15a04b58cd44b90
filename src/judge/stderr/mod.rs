//! Reading a compiler's or a solver's stderr: the error that matters, and its line. The
//! result has nothing that varies between runs, such as a temporary path or a thread's number.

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
pub use sanitizer::{Fault, SanitizerReport, sanitizer_report};
pub use standards::fails_in_every_standard;
