//! Building and running other people's programs. Bytes in, bytes out: it knows nothing of snakes.

mod build;
mod java;
mod language;
mod limits;
mod notes;
mod runner;
mod solver;
mod source;
mod system;
mod toolchain;
mod verdict;

pub use build::{Builder, Built, Program};
pub use limits::{ByteSize, SolverLimits, parse_duration};
pub use runner::{RunError, Runner, Workshop};
pub use solver::{Selection, Solver};
pub use system::{LAUNCHER_FLAG, serve_as_launcher};
pub use verdict::{Judged, Usage, Verdict};
