//! A built solver, with the command and the folder that are needed to start it.

use std::ffi::OsString;
use std::path::Path;

use super::ByteSize;
use super::SolverLimits;
use super::build_files::BuildFiles;
use super::scratch::Scratch;
use super::source::SourceHints;
use super::stderr::SourceFile;
use super::system::{Access, Launch, Role};
use super::toolchain::Toolchain;

pub struct Program<'a> {
    /// The solver's name, for the log.
    pub name: String,
    pub command: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub limits: SolverLimits,
    pub role: Role,
    pub access: Access,
    pub hints: SourceHints,
    pub source: SourceFile,
    /// None for an executable or a command.
    pub toolchain: Option<&'a Toolchain>,
    /// Where a source was built. It is removed with the program.
    pub folder: Option<Scratch>,
    pub files: BuildFiles,
}

impl Program<'_> {
    pub fn launch_in(&self, folder: &Path, limits: SolverLimits) -> Launch {
        // A sanitizer can name an endless recursion only if the stack ends before the memory does.
        let sanitized = self.toolchain.and_then(|toolchain| toolchain.language.sanitized);
        Launch {
            command: self.command.clone(),
            folder: folder.into(),
            temporary: folder.into(),
            variables: self.variables.clone(),
            limits,
            stack: sanitized.map(|_| ByteSize::bytes(limits.memory.as_bytes() / 2)),
            role: self.role,
            access: self.access.clone(),
        }
    }
}
