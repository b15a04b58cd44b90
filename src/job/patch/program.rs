//! A solver's files, and building it with one of them edited.

use std::path::Path;

use super::NoPatch;
use crate::files::encoding::{decode, lower_extension, name_text, to_nfc, with_lf};
use crate::files::read::read_bytes;
use crate::judge::{Built, Grammar, Judge, Project, RunError, Runner, Solver, SolverKind};
use crate::patch::OriginalSource;

pub struct EditableProgram {
    pub name: String,
    project: Project,
    pub grammar: Grammar,
    /// The main source, and then each of the project's other source files.
    pub files: Vec<OriginalSource>,
}

impl EditableProgram {
    /// Reads the solver's files into memory. The user's own files are never written.
    pub fn of(solver: &Solver) -> Result<Self, NoPatch> {
        let grammar = Grammar::of_language(solver.language()).ok_or(NoPatch::Language)?;
        let project = match &solver.kind {
            SolverKind::Project(project) => project.clone(),
            SolverKind::Source { path, language } => Project {
                language: language.clone(),
                extension: lower_extension(path),
                text: read_bytes(path).map_err(|error| RunError::Input(error.cause))?,
                helpers: Vec::new(),
                saved: None,
            },
            SolverKind::Executable(_) | SolverKind::Command { .. } => {
                return Err(NoPatch::Language);
            }
        };

        let file = |name: &str, built: &[u8], saved: Option<&[u8]>| OriginalSource {
            name: to_nfc(&name_text(Path::new(name))),
            text: with_lf(&decode(built)),
            saved: saved.unwrap_or(built).to_vec(),
        };
        let mut files = vec![file(&solver.name, &project.text, project.saved.as_deref())];
        for helper in &project.helpers {
            files.push(file(&helper.original, &helper.text, helper.saved.as_deref()));
        }
        Ok(Self { name: solver.name.clone(), project, grammar, files })
    }

    /// Returns a copy of the solver in which `files[file]` has the content `text`.
    pub fn with_text(&self, file: usize, text: &str) -> Solver {
        let mut project = self.project.clone();
        match file.checked_sub(1) {
            None => project.text = text.into(),
            Some(helper) => project.helpers[helper].text = text.into(),
        }
        Solver { name: self.name.clone(), kind: SolverKind::Project(project) }
    }
}

/// Builds a solver. Returns `None` if it does not compile.
pub fn build<'a>(
    judge: &'a dyn Judge,
    solver: &Solver,
) -> Result<Option<Box<dyn Runner + 'a>>, RunError> {
    Ok(match (judge.plan(solver)?.build)()? {
        Built::Ready(runner) => Some(runner),
        Built::CompileError(_) => None,
    })
}
