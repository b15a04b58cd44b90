//! Finding the programs among the files of one submission, each with the files that it needs.

mod c;
mod files;
mod java;
mod javascript;
mod programs;
mod python;

pub use files::{Project, SourceText};
pub use programs::Programs;
