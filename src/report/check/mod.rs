//! What `check` adds to the report of a `grade` job: its findings, a summary that fits on one
//! screen, and a plot of the times for the page.

mod findings;
mod plot;
mod terminal;

pub use findings::CheckRecord;
