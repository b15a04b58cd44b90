//! Jobs: `grade`, `diff` and `stress`, and merging their shards. Each gives a `JobResult`, and
//! none prints.

mod assemblies;
pub mod check;
pub mod class;
mod conditions;
mod diagnostics;
pub mod diff;
mod expectation;
pub mod feedback;
pub mod grade;
mod investigate;
pub mod patch;
mod result;
pub mod shard;
mod split;
pub mod stress;
#[cfg(test)]
mod tests;

pub use assemblies::AssemblyTrial;
pub use conditions::Conditions;
pub use diagnostics::Diagnostics;
pub use expectation::{Earned, Expectation};
pub use result::{JobResult, Runs, SolverResult};
pub use split::{Assigned, Shard, Share};
