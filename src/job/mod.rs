//! Jobs: `grade`, `diff` and `stress`, and merging their shards. Each job returns a `JobResult` and
//! prints nothing.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`.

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
