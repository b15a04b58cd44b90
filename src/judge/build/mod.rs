//! Compiles the source code of a solver (a program that is being graded), so that it can be run.

mod builder;
mod compilation;
mod compiler;
mod headers;
mod host_programs;
mod live_compiler;
mod shortcuts;

pub use builder::Builder;
pub use compilation::Compilation;
pub use compiler::compile;
pub use host_programs::HostPrograms;
