//! The `Solver` type: a program to be judged, which is a source, an executable or a command line.

use std::ffi::OsString;
use std::path::PathBuf;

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
            SolverKind::Executable(_) => "executable",
            SolverKind::Command { .. } => "command",
        }
    }
}
