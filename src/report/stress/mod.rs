//! The report of `stress`, which searched for a failing case of each solver.

mod job_kind;
mod json;
mod record;
mod terminal;

pub use terminal::describe_shrinking;
