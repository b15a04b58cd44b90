//! `diff`: grading saved outputs without running a solver.

mod case_names;
mod collector;
mod folder;
mod run;
mod table;

pub use run::grade_outputs;
#[cfg(any(test, fuzzing))]
pub use {collector::Collector, table::read_table};
