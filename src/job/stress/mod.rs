//! `stress`: finding a case that a solver fails, shrinking it, and diagnosing the failure.

mod pool;
mod results;
mod run;
mod search;
mod secret;
mod shrink;
mod source;
mod subject;
mod triage;

pub use results::{Counterexample, SearchOutcome, StressCases, StressRuns};
pub use run::{Shrunk, StressJob};
pub use search::Budget;
pub use secret::SecretCases;
pub use source::{CaseSource, Origin};
