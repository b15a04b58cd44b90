//! Finds the programs among a set of source files, and the files that each program needs.

mod assembler;
mod c;
mod c_symbols;
mod files;
mod java;
mod javascript;
mod package;
mod python;
mod rust;
#[cfg(test)]
mod tests;

pub use assembler::Assembler;
pub use files::{Ownership, Project, SourceText};
pub use python::{prints, reads_input, runs_statements};
