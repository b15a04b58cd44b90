//! `stress`: searching for a case that a solver fails, and having that failure investigated.

mod results;
mod run;
mod search;
mod source;

pub use results::{SearchOutcome, StressCases, StressRuns};
pub use run::{Shrunk, StressJob};
pub use search::Budget;
pub use source::{CaseSource, Origin};
