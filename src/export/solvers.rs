//! The solvers that go into a package, each with the verdict that it should get.

use std::path::Path;

use crate::files::FileError;
use crate::files::encoding::{decode, path_text, with_lf};
use crate::files::read::read_text;
use crate::judge::{SolverKind, Verdict};
use crate::submissions::{Submission, folder_for};

const PARTIAL: &str = "partially_accepted";

#[derive(Clone)]
pub struct PackedSolver {
    /// The name in messages.
    pub name: String,
    pub stem: String,
    pub extension: String,
    pub language: String,
    /// In UTF-8 with LF.
    pub source: String,
    pub expected: Verdict,
    /// Whether it is under `partially_accepted`, and so earns only some of the points.
    pub is_partial: bool,
}

impl PackedSolver {
    /// None for an executable, which no judge takes.
    pub fn of(submission: &Submission) -> Result<Option<Self>, FileError> {
        let (path, language, source) = match &submission.solver.kind {
            SolverKind::Source { path, language } => (path.as_path(), language, read_text(path)?),
            SolverKind::Project(it) => {
                let path = Path::new(&submission.name);
                (path, &it.language, decode(&it.text).into_owned())
            }
            SolverKind::Executable(_) | SolverKind::Command { .. } => return Ok(None),
        };
        let source = with_lf(&source);
        Ok(Some(Self::new(path, language, source, submission.expected)))
    }

    pub(super) fn new(path: &Path, language: &str, source: String, expected: Verdict) -> Self {
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| path_text(part.unwrap_or_default().as_ref()));
        Self {
            name: path_text(path),
            stem,
            extension: extension.to_lowercase(),
            language: language.to_owned(),
            source,
            expected,
            is_partial: path.iter().any(|part| part == PARTIAL),
        }
    }

    /// The folder that is named after its verdict.
    pub(super) fn folder(&self) -> &'static str {
        if self.is_partial { PARTIAL } else { folder_for(self.expected) }
    }

    pub(super) fn is_right(&self) -> bool {
        self.expected == Verdict::Accepted && !self.is_partial
    }
}
