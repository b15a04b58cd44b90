//! The command line, with one file for each command.
//!
//! This is the only module that prints or picks an exit code. The help of commands and flags comes
//! from the Fluent files (see `help.rs`), so the fields of the clap structs have no doc comments:
//! clap would show those as help.

mod audit;
mod check;
mod class;
mod class_args;
mod commands;
mod completions;
mod consent;
mod console;
mod diff;
mod doctor;
mod exit;
mod export;
mod finish;
mod generate;
mod generate_own;
mod grade;
mod grading;
mod help;
mod interrupt;
mod judge_args;
mod lang;
mod merge;
mod messages;
mod one_case;
mod patch;
mod problem_args;
mod replay;
mod report_args;
mod shrink;
mod solve;
mod solver_args;
mod stress;
mod suite_args;
mod usage;
mod validate;
mod values;

#[cfg(test)]
pub use commands::help_keys;
pub use commands::run;
