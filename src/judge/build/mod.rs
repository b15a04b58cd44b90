//! Building a solver's source into a program that can be run.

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
