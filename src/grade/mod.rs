//! Grading solvers on a suite, by running them or from outputs made elsewhere. Never prints.

mod outputs;
mod queue;
mod results;
mod run;
mod stop_rule;

pub use outputs::grade_outputs;
pub use results::{Graded, Grading};
pub use run::grade_solvers;
pub use stop_rule::StopRule;
