//! Diagnosing why a solver fails: a plain cause, the models that explain all its results, or else what its
//! failures have in common.

mod batch;
mod challenge;
mod common;
mod cut_down;
mod facts;
mod features;
mod finding;
mod growth;
mod hypotheses;
mod observed;
mod plain;
mod predictions;
mod probes;
mod results;
mod search;
#[cfg(test)]
mod tests;
mod thresholds;

pub use batch::diagnose;
pub use challenge::{Challenger, TestDepth};
pub use common::{Pattern, Sample, in_common};
pub use cut_down::first_wrong_second;
pub use facts::Fact;
pub use features::{Features, Measure};
pub use finding::{Diagnosis, Doubt, Fit};
pub use growth::Growth;
pub use hypotheses::Hypotheses;
pub use observed::Observed;
pub use plain::PlainCause;
pub use predictions::Predictions;
