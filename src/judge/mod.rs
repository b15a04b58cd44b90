//! Building and running solvers. This module treats inputs and outputs as bytes, and does not
//! depend on Snake.
//!
//! Jobs see only the traits `Judge` and `Runner`. `LocalJudge` implements them with real processes.

mod advice;
mod build;
mod cache;
mod cause;
mod checker;
mod comparer;
mod comparison;
mod context;
mod difference;
mod error;
#[cfg(test)]
pub mod fake;
mod fingerprint;
mod host;
mod input_file;
mod inputs;
mod interface;
mod languages;
mod limits;
mod local;
mod locate;
mod log_event;
mod prepare;
mod probe;
mod problem_program;
mod program;
mod project;
mod result;
mod run;
mod sandbox;
mod scratch;
mod settings;
mod solver;
mod source;
mod stderr;
mod stray_text;
mod system;
mod timing;
mod toolchain;
mod usage;
mod verdict;
mod warm_policy;

pub use cache::Cache;
pub use cause::{Cause, Hint, Repeat};
pub use checker::{BuiltChecker, CheckerProtocol};
pub use comparer::{Checker, Comparer};
pub use comparison::{OutputComparison, Tolerance};
pub use difference::LineDifference;
pub use error::RunError;
pub use fingerprint::Fingerprint;
pub use input_file::InputFile;
pub use inputs::SolverInputs;
#[cfg(test)]
pub use interface::WarmError;
pub use interface::{Built, Judge, Plan, Runner, SWITCH_FILE, ScreeningRunner, TestCase};
pub use languages::{CommandLine, HostKind, Language, Languages, SanitizerMode, Screening};
pub use limits::{ByteSize, SolverLimits, parse_duration};
pub use local::LocalJudge;
pub use locate::find_program;
pub use prepare::MAX_SOURCE;
pub use probe::{LanguageCheck, WorkingToolchain};
pub use problem_program::{ProblemProgram, ProgramBuilder, ProgramRun};
pub use project::{
    Assembler, Ownership, Project, SourceText, prints, reads_input, runs_statements,
};
pub use result::{Mode, RunResult};
pub use run::Call;
pub use sandbox::{Sandbox, SandboxState};
pub use settings::{ProblemIdentity, RunSettings};
pub use solver::{Solver, SolverKind};
pub use source::{Grammar, as_java_main, extension_for};
pub use stderr::{Fault, SanitizerReport, SourceLine};
pub use system::{
    Kernel, PORTABLE_STACK, Protection, is_portable, return_freed_memory_promptly,
    serve_if_launcher, stack_limit,
};
pub use usage::Usage;
pub use verdict::Verdict;
pub use warm_policy::{HeaviestRuns, WarmPolicy, WarmStatus};
