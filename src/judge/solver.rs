//! The `Solver` type: a program to be judged, which is a source, an executable or a command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Project;

#[derive(Debug, Clone)]
pub struct Solver {
    pub name: String,
    pub kind: SolverKind,
}

#[derive(Debug, Clone)]
pub enum SolverKind {
    Source {
        path: PathBuf,
        language: String,
    },
    /// A program that is held in memory, since it came from a zip, a notebook or several files.
    Project(Project),
    Executable(PathBuf),
    Command {
        program: PathBuf,
        arguments: Vec<OsString>,
    },
}

impl Solver {
    /// Returns a copy of the solver with its language set to `other`, or `None` if it is not built
    /// from source.
    pub(super) fn in_language(&self, other: &str) -> Option<Self> {
        let name = self.name.clone();
        let mut kind = self.kind.clone();
        let (SolverKind::Source { language, .. } | SolverKind::Project(Project { language, .. })) =
            &mut kind
        else {
            return None;
        };
        other.clone_into(language);
        Some(Self { name, kind })
    }

    /// Returns the name of the solver's language as reports show it, or `executable` or `command`
    /// if the solver has no source.
    pub fn language(&self) -> &str {
        match &self.kind {
            SolverKind::Source { language, .. } => language,
            SolverKind::Project(project) => &project.language,
            SolverKind::Executable(_) => "executable",
            SolverKind::Command { .. } => "command",
        }
    }
}
