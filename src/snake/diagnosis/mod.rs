//! Diagnosing why a solver fails: a plain cause, the models that explain all its results, or else
//! what its failures have in common. Nothing here runs a solver. `job/investigate` does that, and
//! asks this module which cases to run and what the results mean.

mod batch;
mod candidates;
mod challenge;
mod common;
mod cut_down;
mod evidence;
mod features;
mod finding;
mod growth;
mod observed;
mod plain;
mod predictions;
mod probes;
mod results;
mod search;
mod secrets;
mod shrink;
#[cfg(test)]
mod tests;
mod thresholds;

pub use batch::{IndexedRuns, SuiteEvidence};
pub use challenge::{Challenger, TestDepth};
pub use common::Pattern;
pub use evidence::{Counterexample, Evidence, FailedCase};
pub use finding::{Diagnosis, NamedModel};
pub use plain::{PlainCause, fails_alike, hidden_failure, runs_away, same_result};
pub use predictions::Predictions;
pub use secrets::SecretCases;
pub use shrink::{Attempt, Predicate};

use candidates::CandidateModels;
use common::{Sample, in_common};
use features::{Fact, Features, Measure};
use finding::Doubt;
use growth::Growth;
use observed::Observed;
