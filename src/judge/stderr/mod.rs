//! Reading a compiler's or a solver's stderr: the error that matters, and its line. The
//! result has nothing that varies between runs, such as a temporary path or a thread's number.

mod compile;
mod crash;
mod message;
mod sanitizer;

pub use compile::{compile_error, count_errors};
pub use crash::{Crash, crash_report, last_words};
pub use message::{ErrorMessage, SourceFile, SourceLine};
pub use sanitizer::{Fault, SanitizerReport, sanitizer_report};
