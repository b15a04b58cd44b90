//! The file of one case: reading it, and finding and saving its answer.

use std::path::PathBuf;

use super::SuiteError;
use crate::files::encoding::decode;
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, LineError, pasted};
use crate::judge::{Comparer, TestCase};
use crate::problem::{Input, Limits, Problem, Validity};
use crate::text::{Message, excerpt, messages, quoted};

pub const INPUT_EXTENSION: &str = "in";
pub const ANSWER_EXTENSION: &str = "ans";

messages! {
    enum AnswerError {
        /// The stored answer would be rejected if a solver printed it. The message says why.
        Differs(Message),
        /// The stored answer differs from the solution's `answer`, and the comparison gave no
        /// reason, so both are shown.
        IsNot { stored: String, answer: String },
    }
}

/// A case that has been found, and is not read yet.
pub struct CaseFile {
    /// The name in Unicode's composed form (NFC), which is unique in its listing.
    pub name: String,
    /// The name without Unicode normalisation. Journals identify the case by this.
    pub raw_name: String,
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

    /// Writes `text` as the answer file. If the file had other content, it is kept as a backup, and
    /// a warning is returned.
    pub fn save_answer(&self, text: &str) -> Result<Option<FileError>, FileError> {
        let path = self.answer_path();
        let mut earlier = Vec::new();
        if self.storage.holds(&path) {
            earlier = self.storage.read(&path).unwrap_or_default();
        }
        if earlier == text.as_bytes() {
            return Ok(None);
        }

        let backup_warning = self.storage.write(&path, text)?;
        let earlier = pasted::tidy(&decode(&earlier));
        if earlier.is_empty() || earlier == text.trim_end() {
            return Ok(backup_warning);
        }
        let cause = SuiteError::AnswerReplaced {
            earlier: quoted(&earlier),
            answer: excerpt(text.as_bytes()),
            kept: backup_warning.map(|warning| warning.cause).unwrap_or_default(),
        };
        Ok(Some(FileError::new(&path, cause)))
    }

    /// Checks the stored answer, if there is one, against `answer`, which `problem` gave for
    /// `input`. Returns `Ok(Some(error))` if they disagree. Fails if the file cannot be read, or if
    /// one of the problem's programs fails or is not deterministic.
    pub fn check_answer(
        &self,
        problem: &dyn Problem,
        comparer: &Comparer,
        input: &Input,
        answer: &str,
    ) -> Result<Option<FileError>, FileError> {
        if let Comparer::Number(_) = comparer {
            return self.check_stored_answer(|| answer.to_owned());
        }
        let Some(path) = self.stored_answer() else {
            return problem.confirm(input).at(&self.path).map(|()| None);
        };
        let stored = self.storage.read_text(&path)?;
        let case =
            TestCase { name: self.name.clone(), input: input.to_bytes(), expected: answer.into() };
        // `confirm` runs the solution again to check that it is deterministic. An identical stored
        // answer already shows that, so only a checker remains to be asked.
        if stored == answer {
            if let Comparer::Checker(checker) = comparer {
                checker.require_acceptance_of_answer(&case).at(&path)?;
            }
            return Ok(None);
        }

        problem.confirm(input).at(&self.path)?;
        let judged = comparer.judge(&case, stored.as_bytes()).at(&path)?;
        if judged.passed() {
            return Ok(None);
        }
        let note = judged.note();
        let cause = if note.is_empty() {
            AnswerError::IsNot { stored: judged.output, answer: excerpt(answer.as_bytes()) }
        } else {
            AnswerError::Differs(note)
        };
        Ok(Some(FileError::new(&path, cause)))
    }

    /// Compares the stored answer, if there is one, with the correct answer. `reference` computes
    /// the correct answer, and is called only if an answer is stored. Returns `Ok(Some(error))` if
    /// they differ, and fails if the file cannot be read.
    pub fn check_stored_answer(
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
