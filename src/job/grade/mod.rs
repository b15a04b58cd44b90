//! `grade`: building each solver and running it on each case of a suite.

mod follow_up;
mod journal;
mod queue;
mod results;
mod run;
mod run_table;
mod score;
mod solver_state;
mod stop_rule;
#[cfg(test)]
pub mod tests;

pub(super) use follow_up::load_case;
pub use journal::Journal;
pub use results::SuiteRuns;
pub use run::{GradeJob, GradeOutcome, case_keys};
pub use run_table::Confirmation;
pub use score::Scorer;
pub use stop_rule::StopRule;
