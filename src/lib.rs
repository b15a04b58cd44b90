//! A test-case generator and batch grader for the Snake problem (Baekjoon 3190).
//!
//! Most people want the `baem` command. This library reads, generates, solves and audits cases:
//!
//! ```
//! use baem::{Case, Limits};
//!
//! let mut cases = Vec::new();
//! for family in baem::families() {
//!     let case = Case::generate(family, 2024, Limits::BOJ)?;
//!     println!("{case}has the answer {}", case.solve().answer);
//!     cases.push(case);
//! }
//! let audit = baem::audit(&cases, Limits::BOJ)?;
//! assert!(!audit.missed_mistakes.contains(&"one-short"));
//! # Ok::<(), baem::Error>(())
//! ```
//!
//! Everything else is private, because every later release must keep supporting the public items.

#![warn(missing_docs)]

mod api;
mod class;
mod cli;
mod diagnosis;
mod files;
mod job;
mod judge;
mod lock;
mod own_problem;
mod package;
mod patch;
mod problem;
mod progress;
#[cfg(any(test, fuzzing))]
pub mod readers;
mod report;
mod snake;
mod submissions;
mod subtask;
mod suite;
mod text;
mod upgrade;

pub use api::{Audit, Case, Ending, Error, Limits, Outcome, audit, families};
pub use cli::run;
