//! Building a solver's source into a program that can be run.

mod builder;
mod compilation;
mod dedup;
mod host_programs;
mod shortcuts;

pub use builder::Builder;
pub use compilation::Compilation;
pub use host_programs::HostPrograms;
