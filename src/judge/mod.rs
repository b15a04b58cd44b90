//! Building and running other people's programs. Bytes in, bytes out: it knows nothing of snakes.
//!
//! A `JudgeContext` turns a `Solver` into a `Plan`. A `Runner` builds that into a `Program`, and
//! judges its runs.

mod build;
mod conditions;
mod context;
mod diagnostics;
mod fingerprint;
mod input_file;
mod languages;
mod limits;
mod notes;
mod plan;
mod probe;
mod program;
mod ruling;
mod runner;
mod sandbox;
mod scratch;
mod solver;
mod source;
mod standing;
mod stored;
mod system;
mod verdict;
mod warm;

pub use build::Cache;
pub use conditions::Conditions;
pub use context::{JudgeContext, Settings};
pub use diagnostics::Diagnostics;
pub use fingerprint::Fingerprint;
pub use input_file::InputFile;
pub use languages::Languages;
pub use limits::{ByteSize, SolverLimits, parse_duration};
pub use notes::joined;
pub use plan::Plan;
pub use probe::Checked;
pub use program::{Built, Program};
pub use runner::{RunError, Runner};
pub use sandbox::Sandbox;
pub use solver::{Found, Selection, Solver};
pub use standing::Expectation;
pub use system::{Protection, is_portable, serve_if_launcher, stack_limit};
pub use verdict::{Mode, RunResult, Usage, Verdict};
pub use warm::{DISTRUST_NOTE, Heaviest};
