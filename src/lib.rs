//! A test-case generator and batch grader for the Snake problem (Baekjoon 3190).
//!
//! The modules are private: whatever is public has to be kept in every later release.

mod audit;
mod cli;
mod coverage;
mod diagnosis;
mod files;
mod game;
mod generate;
mod grade;
mod judge;
mod merge;
mod mistakes;
mod progress;
mod replay;
mod report;
mod shard;
mod stress;
mod suite;

pub use cli::run;
