//! Grading solvers on a suite, by running them or from outputs made elsewhere. Never prints.

mod diagnose;
mod journal;
mod outputs;
mod queue;
mod record;
mod results;
mod run;
mod scorecard;
mod stop_rule;

pub use diagnose::diagnose;
pub use journal::Journal;
pub use outputs::grade_outputs;
#[cfg(any(test, fuzzing))]
pub use outputs::grade_table;
pub use results::{Graded, Grading};
pub use run::{Batch, case_keys, grade_solvers};
pub use scorecard::RunTable;
pub use stop_rule::StopRule;
