//! Diagnosing why a solver fails: a plain cause, the known mistakes that explain all its results, or else what its
//! failures have in common.

mod batch;
mod common;
mod facts;
mod features;
mod finding;
mod hypotheses;
mod observed;
mod plain;
#[cfg(test)]
mod tests;

pub use batch::diagnose;
pub use common::{Pattern, Sample, in_common};
pub use facts::Fact;
pub use features::{Features, Measure};
pub use finding::{Diagnosis, Doubt, Fit};
pub use hypotheses::{Hypotheses, Predictions};
pub use observed::Observed;
pub use plain::PlainCause;
