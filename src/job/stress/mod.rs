//! `stress`: searching for a case that a solver fails, and then shrinking and diagnosing that
//! failure.

mod results;
mod run;
mod search;
mod source;

pub use results::{SearchOutcome, StressCases, StressRuns};
pub use run::{Shrunk, StressJob};
pub use search::Budget;
pub use source::{CaseSource, Origin};
