//! Building and running other people's programs. Bytes in, bytes out: it knows nothing of snakes.
//!
//! A `Workshop` turns a `Solver` into a `Plan`. A `Runner` builds that into a `Program`, and
//! judges its runs.

mod build;
mod conditions;
mod fingerprint;
mod input_file;
mod languages;
mod limits;
mod notes;
mod obstacles;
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
mod workshop;

pub use build::Cache;
pub use conditions::Conditions;
pub use fingerprint::Fingerprint;
pub use input_file::InputFile;
pub use languages::Languages;
pub use limits::{ByteSize, SolverLimits, parse_duration};
pub use notes::joined;
pub use obstacles::Obstacles;
pub use plan::Plan;
pub use probe::Checked;
pub use program::{Built, Program};
pub use runner::{RunError, Runner};
pub use sandbox::Sandbox;
pub use solver::{Found, Selection, Solver};
pub use standing::Standing;
pub use system::{Protection, is_portable, serve_if_launcher, stack_limit};
pub use verdict::{Judged, Mode, Usage, Verdict};
pub use warm::{DISTRUST_NOTE, Heaviest};
pub use workshop::{Settings, Workshop};
