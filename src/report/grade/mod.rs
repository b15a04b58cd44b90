//! The report of `grade` and `diff`, whose solvers ran on a suite.

mod job_kind;
mod json;
pub mod page;
pub mod record;
pub mod tables;
