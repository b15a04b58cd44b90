//! `SolverInputs`: the source and the settings that a solver's results depend on. A *fingerprint*
//! hashes them all together, and this type is for callers that need them one by one.

use std::sync::Arc;

use super::languages::Language;
use super::{Fingerprint, InputFile, SolverLimits};

/// The solver and the settings that go into the fingerprint of its `Plan`.
pub struct SolverInputs {
    pub name: String,
    /// The fingerprint of the solver's files, and of the toolchain and the sandbox that it runs
    /// with.
    pub content: Fingerprint,
    /// The main source file, or `None` if the solver is not built from source.
    pub main_source: Option<CompiledSource>,
    /// The solver's language, or `None` for an executable or a command.
    pub language: Option<Arc<Language>>,
    /// The limits, including the extra time and memory that the solver's language gets.
    pub limits: SolverLimits,
    pub input_files: Vec<InputFile>,
    /// The fingerprint of the problem and the output comparison. It is `None` in the default setup,
    /// in which there is no `--problem` and outputs are compared word by word.
    pub non_default_judging: Option<Fingerprint>,
}

/// The source file with the program's entry point, exactly as it is passed to the compiler.
pub struct CompiledSource {
    /// The fingerprint of the toolchain that builds it.
    pub toolchain: Fingerprint,
    pub file_name: String,
    pub text: Vec<u8>,
}
