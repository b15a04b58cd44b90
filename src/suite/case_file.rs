//! The file of one case: reading it, and finding and saving its answer.

use std::path::PathBuf;

use super::SuiteError;
use crate::files::encoding::decode;
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, LineError, pasted};
use crate::problem::{Limits, Problem, Validity};
use crate::text::quoted;

pub const INPUT_EXTENSION: &str = "in";
pub const ANSWER_EXTENSION: &str = "ans";

/// A case that has been found, and is not read yet.
pub struct CaseFile {
    /// The name in composed form, which is unique in its listing.
    pub name: String,
    /// The name without Unicode normalisation. Journals identify the case by this.
    pub spelling: String,
    pub path: PathBuf,
    /// Where a package keeps the answer, if not beside the case.
    pub answer: Option<PathBuf>,
    pub limits: Limits,
    pub storage: Storage,
}

impl CaseFile {
    /// Reads the case and has `problem` validate it. A file that cannot be read counts as invalid,
    /// so this fails only if the validator itself does.
    pub fn validate(&self, problem: &dyn Problem) -> Result<Validity, FileError> {
        match self.storage.read(&self.path) {
            Ok(bytes) => problem.validate(bytes, &self.path, self.limits).at(&self.path),
            Err(error) => Ok(Validity::Invalid(error)),
        }
    }

    /// Returns the path where the answer is written.
    pub fn answer_path(&self) -> PathBuf {
        self.answer.clone().unwrap_or_else(|| self.path.with_extension(ANSWER_EXTENSION))
    }

    /// Writes the answer. Returns a warning if the file held anything else.
    pub fn save_answer(&self, answer: String) -> Result<Option<FileError>, FileError> {
        let path = self.answer_path();
        let text = answer_file_text(&answer);
        let mut earlier = Vec::new();
        if self.storage.holds(&path) {
            earlier = self.storage.read(&path).unwrap_or_default();
        }
        if earlier == text.as_bytes() {
            return Ok(None);
        }

        let kept = self.storage.write(&path, &text)?;
        let earlier = pasted::tidy(&decode(&earlier));
        if earlier.is_empty() || earlier == text.trim_end() {
            return Ok(kept);
        }
        let kept = kept.map(|warning| warning.cause).unwrap_or_default();
        let cause = SuiteError::AnswerReplaced { earlier: quoted(&earlier), answer, kept };
        Ok(Some(FileError::new(&path, cause)))
    }

    /// Compares the stored answer, if there is one, with that of the reference, which is computed
    /// only then. Returns the finding if they differ, and fails if the file cannot be read.
    pub fn wrong_answer(
        &self,
        reference: impl FnOnce() -> String,
    ) -> Result<Option<FileError>, FileError> {
        let Some(path) = self.stored_answer() else {
            return Ok(None);
        };
        let text = self.storage.read_text(&path)?;
        let stored = pasted::tidy(&text);
        let reference = reference();
        if stored == reference {
            return Ok(None);
        }

        let line = pasted::content_lines(&text).next().map_or(1, |(line, _)| line);
        let cause = SuiteError::WrongAnswer { stored: quoted(&stored), reference };
        Ok(Some(LineError::new(line, cause).in_file(&path)))
    }

    pub(super) fn has_out_file(&self) -> bool {
        self.stored_answer().is_some_and(|path| has_extension(&path, "out"))
    }

    /// Returns the path of the stored answer, if there is one.
    pub fn stored_answer(&self) -> Option<PathBuf> {
        let extensions = [ANSWER_EXTENSION, "out", "ANS", "OUT"].into_iter();
        let beside = extensions.map(|extension| self.path.with_extension(extension));
        self.answer.clone().into_iter().chain(beside).find(|path| self.storage.holds(path))
    }
}

/// Returns the contents of the file that stores `answer`.
pub fn answer_file_text(answer: &str) -> String {
    format!("{answer}\n")
}
