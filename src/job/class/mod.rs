//! `grade --students`: running the programs of a class, and giving each student a mark.

mod run;
mod unseen;

pub use run::{ClassJob, ClassOutcome, ClassResult, Scale};
