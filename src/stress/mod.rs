//! Finding a case that a solver fails, making it small, and saying why. Never prints.

mod crew;
mod hunt;
mod inquiry;
mod job;
mod programme;
mod results;
mod shrink;

pub use hunt::Budget;
pub use job::{Shrunk, Stress};
pub use programme::{Origin, Programme};
pub use results::{Counterexample, Outcome, Stressed, Stressing};
