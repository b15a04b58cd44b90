//! The `Solver` type: a program to be judged, which is a source, an executable or a command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Project;

#[derive(Debug)]
pub struct Solver {
    pub name: String,
    pub kind: SolverKind,
}

#[derive(Debug)]
pub enum SolverKind {
    Source {
        path: PathBuf,
        language: String,
    },
    /// From a zip, a notebook or several files.
    Project(Project),
    Executable(PathBuf),
    Command {
        program: PathBuf,
        arguments: Vec<OsString>,
    },
}

impl Solver {
    /// The value of the `language` column.
    pub fn language(&self) -> &str {
        match &self.kind {
            SolverKind::Source { language, .. } => language,
            SolverKind::Project(project) => &project.language,
            SolverKind::Executable(_) => "executable",
            SolverKind::Command { .. } => "command",
        }
    }
}
