//! A built solver: the command that starts it, and the files that it needs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::ByteSize;
use super::SolverLimits;
use super::scratch::Scratch;
use super::source::SourceHints;
use super::stderr::SourceFile;
use super::system::{Access, Launch, Role};
use super::toolchain::Toolchain;

/// A solver that is ready to run.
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
    /// The toolchain that built the program, or `None` for an executable or a command.
    pub toolchain: Option<&'a Toolchain>,
    /// The folder in which the source was built. It is removed with the program.
    pub folder: Option<Scratch>,
    pub files: BuildFiles,
}

impl Program<'_> {
    /// Describes one run of the program, with `folder` as its working folder.
    pub fn launch_in(&self, folder: &Path, limits: SolverLimits) -> Launch {
        // Limit the stack in sanitizer builds. A sanitizer can report infinite recursion only if
        // the stack overflows before the memory limit is reached.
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

/// The files that a build folder held when the build was done.
///
/// They are recorded so that baem notices if one is removed or changed later. A temporary-file
/// cleaner can do that, and so can another solver if there is no sandbox.
#[derive(Default)]
pub struct BuildFiles(Vec<(PathBuf, Option<FileStamp>)>);

#[derive(PartialEq)]
struct FileStamp {
    size: u64,
    modified: Option<SystemTime>,
}

impl BuildFiles {
    pub fn in_folder(folder: &Path) -> Self {
        let entries = WalkDir::new(folder).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        Self(files.map(|file| (file.path().to_owned(), FileStamp::of(file.path()))).collect())
    }

    /// Tells whether each file is still as it was. New files do not matter, since a runtime may
    /// keep caches beside a source.
    pub fn are_intact(&self) -> bool {
        self.0.iter().all(|(path, stamp)| stamp.is_some() && FileStamp::of(path) == *stamp)
    }
}

impl FileStamp {
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self { size: metadata.len(), modified: metadata.modified().ok() })
    }
}
