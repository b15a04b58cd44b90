//! What a solver's results depend on, part by part, for a caller that needs more than their hash.

use std::sync::Arc;

use super::languages::Language;
use super::{Fingerprint, InputFile, SolverLimits};

/// The solver and the settings that go into the fingerprint of its `Plan`.
pub struct SolverInputs {
    pub name: String,
    /// The fingerprint of the solver's files and of this machine.
    pub content: Fingerprint,
    /// This is `None` unless a source is built.
    pub main_source: Option<CompiledSource>,
    /// An executable or a command has no language.
    pub language: Option<Arc<Language>>,
    /// The limits, with the language's allowance.
    pub limits: SolverLimits,
    pub input_files: Vec<InputFile>,
}

/// The source that a program starts in, as the compiler gets it.
pub struct CompiledSource {
    /// The fingerprint of the toolchain that builds it.
    pub toolchain: Fingerprint,
    pub file_name: String,
    pub text: Vec<u8>,
}
