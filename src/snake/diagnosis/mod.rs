//! Snake-specific diagnosis. It finds the models that explain all of a solver's results, or else
//! what the failures have in common. It also shrinks cases, and decides which cases students may
//! see. This module never runs a solver.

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
pub use finding::{GameFinding, NamesModels};
pub use predictions::Predictions;
pub use secrets::SecretCases;
pub use shrink::{CaseSize, digest};

use candidates::CandidateModels;
use challenge::Challenger;
use common::{Pattern, SameResult, Sample, in_common};
use features::{Fact, Features, Measure};
use finding::{Doubt, NamedModel};
use growth::Growth;
use observed::Observed;
