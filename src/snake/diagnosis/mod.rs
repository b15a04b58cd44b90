//! Diagnoses a failing Snake solver.
//!
//! A *model* is a simulated solver with known mistakes. This module finds the models that give the
//! same results as the real solver. If there is none, it finds what the failures have in common. It
//! also shrinks cases, and decides which cases students may see. It never runs a real solver.

mod batch;
mod candidates;
mod challenge;
mod common;
mod cut_down;
mod explainer;
mod features;
mod finding;
mod growth;
mod guesses;
mod observed;
mod predictions;
mod probes;
mod results;
mod search;
mod secrets;
mod shrink;
#[cfg(test)]
mod tests;
mod thresholds;

pub use batch::explain_suite;
pub use explainer::GameExplainer;
pub use finding::{GameFinding, SnakeDiagnosis};
pub use predictions::Predictions;
pub use secrets::SecretCases;
pub use shrink::{CaseSize, digest};

use candidates::CandidateModels;
use challenge::TestSelector;
use common::{Pattern, RunSummary, SameResult, in_common};
use features::{Fact, Features, Measure};
use finding::{Doubt, NamedModel};
use growth::Growth;
use observed::Observed;
