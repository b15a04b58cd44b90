//! Finding a case that a solver fails, making it small, and saying why. Never prints.

mod crew;
mod hunt;
mod inquiry;
mod job;
mod results;
mod shrink;
mod source;

pub use hunt::Budget;
pub use job::{Shrunk, Stress};
pub use results::{Counterexample, Outcome, Stressed, Stressing};
pub use source::{CaseSource, Origin};
