//! The solvers that go into a package, each with the verdict that it should get.

use std::path::Path;

use crate::files::FileError;
use crate::files::encoding::{decode, lower_extension, path_text, with_lf};
use crate::files::read::read_text;
use crate::judge::SolverKind;
use crate::submissions::{Expected, Submission};
use crate::text::messages;

messages! {
    pub enum PackingError {
        /// The solver has several files, but a package stores each solver as one file.
        SeveralFiles,
    }
}

#[derive(Clone)]
pub struct PackedSolver {
    /// The name by which warnings refer to the solver.
    pub name: String,
    pub stem: String,
    pub extension: String,
    pub language: String,
    /// The code, with LF as its line end.
    pub source: String,
    pub expected: Expected,
}

impl PackedSolver {
    /// Reads a solver's source. Returns None for an executable or a command, which no judge takes.
    pub fn of(submission: &Submission) -> Result<Option<Self>, FileError> {
        let pack = |path: &Path, language: &str, source: &str| {
            Self::new(path, language, with_lf(source), submission.expected)
        };
        Ok(match &submission.solver.kind {
            SolverKind::Source { path, language } => Some(pack(path, language, &read_text(path)?)),
            SolverKind::Project(project) if !project.helpers.is_empty() => {
                return Err(FileError::new(submission.name.as_ref(), PackingError::SeveralFiles));
            }
            SolverKind::Project(project) => {
                Some(pack(Path::new(&submission.name), &project.language, &decode(&project.text)))
            }
            SolverKind::Executable(_) | SolverKind::Command { .. } => None,
        })
    }

    pub fn new(path: &Path, language: &str, source: String, expected: Expected) -> Self {
        Self {
            name: path_text(path),
            stem: path_text(path.file_stem().unwrap_or_default().as_ref()),
            extension: lower_extension(path),
            language: language.to_owned(),
            source,
            expected,
        }
    }

    /// Returns the folder for the solver's expected verdict, such as `wrong_answer`.
    pub(super) fn folder(&self) -> &'static str {
        self.expected.folder()
    }

    pub(super) fn is_right(&self) -> bool {
        self.expected == Expected::ACCEPTED
    }
}
