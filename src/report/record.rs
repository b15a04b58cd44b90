//! The record of one solver's result, from which the CSV files, the page and the terminal's text
//! are all written.
//!
//! A job returns raw runs. Whatever a report says about them, such as a verdict, a note or a score,
//! is worked out once, when the record is made, so that the outputs cannot disagree. A record keeps
//! its text as `Message`s, which can be shown in any language, because the CSV files and the page
//! may be in different languages.
//!
//! A *model* is a simulated wrong solver that makes known mistakes.

use std::path::{Path, PathBuf};

use super::names::{COMPILE_ERRORS, solver_file_stem};
use super::patch::PatchRecord;
use crate::diagnosis::Diagnosis;
use crate::job::{Expectation, Runs, SolverResult};
use crate::judge::{SourceLine, Verdict};
use crate::snake::diagnosis::SnakeDiagnosis;
use crate::snake::game::Second;
use crate::snake::mistakes::Model;
use crate::text::{Message, ToMessage};

/// Everything that a report shows about one solver.
pub struct SolverRecord<Details> {
    pub name: String,
    /// The language is empty for the saved outputs of `diff`.
    pub language: String,
    pub verdict: Verdict,
    /// How the verdict compares with the expected result, such as `WA` for a solver in
    /// `wrong_answer/`.
    pub expectation: Expectation,
    /// Whether the solver passed although a sanitizer found undefined behaviour in it.
    pub passes_by_luck: bool,
    pub note: Message,
    /// The line of the source that the note is about.
    pub source_line: Option<SourceLine>,
    pub compiler_output: Option<CompilerOutput>,
    pub diagnosis: DiagnosisRecord,
    /// A tested change that makes the solver right, if one was searched for and found.
    pub patch: Option<PatchRecord>,
    /// The part that depends on the kind of job, such as a score or a counterexample.
    pub details: Details,
}

/// The full compiler output for a solver that does not build.
pub struct CompilerOutput {
    /// The path, within the report, of the file that holds the text.
    pub file: PathBuf,
    pub text: String,
}

/// A diagnosis rendered as messages. The default value is empty, and means that there is no
/// diagnosis.
#[derive(Default)]
pub struct DiagnosisRecord {
    /// The short form, for the `diagnosis` column.
    pub summary: Message,
    pub explanation: Vec<Message>,
    pub fixes: Vec<Message>,
    /// What the failing cases have in common, if no cause is named.
    pub in_common: Message,
    pub names_a_cause: bool,
    /// The models that match the solver's results, with the likeliest first.
    pub models: Vec<Model>,
    /// The first second of the counterexample that the solver gets wrong. It is set only if no
    /// model matches.
    pub first_wrong_second: Option<Second>,
}

impl<Details> SolverRecord<Details> {
    /// Makes the record of `solver`, which is at `index` among the solvers that ran on `cases`.
    pub fn new<R: Runs>(
        index: usize,
        solver: &SolverResult<R>,
        cases: &R::Cases,
        details: Details,
    ) -> Self {
        let compiler_output = solver.full_compiler_output().map(|text| CompilerOutput {
            file: Path::new(COMPILE_ERRORS).join(solver_file_stem(index, &solver.name) + ".txt"),
            text: text.to_owned(),
        });
        Self {
            name: solver.name.clone(),
            language: solver.language.clone(),
            verdict: solver.verdict(),
            expectation: solver.expectation(cases),
            passes_by_luck: solver.passes_by_luck(),
            note: solver.note(),
            source_line: solver.source_line().cloned(),
            compiler_output,
            diagnosis: DiagnosisRecord::new(solver.diagnosis.as_ref()),
            patch: solver.patch.as_ref().map(|patch| PatchRecord::new(index, &solver.name, patch)),
            details,
        }
    }

    /// Returns the `line` column: where the patch changes the source, or else where the solver
    /// fails.
    pub fn line_number(&self) -> Option<u32> {
        let patched_line = self.patch.as_ref().map(|record| record.patch.line);
        patched_line.or(self.source_line.as_ref().map(|source_line| source_line.line))
    }

    /// Returns the `patch` column: the path of the diff within the report.
    pub fn patch_file(&self) -> Option<&Path> {
        self.patch.as_ref().map(|record| record.file.as_path())
    }
}

impl DiagnosisRecord {
    pub fn new(diagnosis: Option<&Diagnosis>) -> Self {
        let Some(diagnosis) = diagnosis else {
            return Self::default();
        };
        Self {
            summary: diagnosis.to_message(),
            explanation: diagnosis.explanation().iter().map(ToMessage::to_message).collect(),
            fixes: diagnosis.fixes(),
            in_common: diagnosis.in_common(),
            names_a_cause: diagnosis.names_a_cause(),
            models: diagnosis.models().collect(),
            first_wrong_second: diagnosis.first_wrong_second(),
        }
    }

    /// Returns the model that the `model` column and a replay in the terminal show.
    pub fn likeliest_model(&self) -> Option<Model> {
        self.models.first().copied()
    }
}
