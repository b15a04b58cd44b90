//! The *mark*: the file in which a suite records that it belongs to a user's own problem.
//!
//! The mark identifies the problem by name, so the suite stays usable after the solution is
//! corrected. A suite without a mark may belong to any problem. If it is used with the wrong
//! problem, only a check of its stored answers can reveal that.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::FileError;
use crate::files::atomic::{self, Owner};
use crate::files::storage::Storage;
use crate::files::toml_text::TomlText;
use crate::judge::ProblemIdentity;
use crate::text::messages;

const FORMAT: u32 = 1;

messages! {
    enum MarkError {
        /// The cases belong to this problem, and the command works on Snake.
        NotSnake(String),
        OtherProblem { of_suite: String, asked: String },
        /// `--trust-answers` would compare outputs word by word, but the problem `name`, which the
        /// cases belong to, uses the comparison `compare`.
        OtherComparison { name: String, compare: String },
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProblemMark {
    #[serde(skip)]
    path: PathBuf,
    format: u32,
    name: String,
    /// The name of the way in which outputs are compared, such as `words` or `checker`.
    compare: String,
}

impl ProblemMark {
    pub const FILE_NAME: &str = "baem-problem.toml";

    /// Returns the text of the file for `problem`.
    pub fn text_for(problem: &ProblemIdentity) -> String {
        let mark = Self {
            path: PathBuf::new(),
            format: FORMAT,
            name: problem.name.clone(),
            compare: problem.compare.clone(),
        };
        toml::to_string(&mark).expect("a mark is plain data")
    }

    /// Marks `folder` as holding cases of `problem`. The caller has checked that the folder has no
    /// other problem's mark.
    pub fn write(folder: &Path, problem: &ProblemIdentity) -> Result<(), FileError> {
        let path = folder.join(Self::FILE_NAME);
        atomic::write(&path, Self::text_for(problem).as_bytes(), Owner::Baem).map(drop)
    }

    /// Reads the mark of `folder`, if it has one.
    pub fn find_in(folder: &Path, storage: &Storage) -> Result<Option<Self>, FileError> {
        let path = folder.join(Self::FILE_NAME);
        if !storage.holds(&path) {
            return Ok(None);
        }
        let text = TomlText::new(&storage.read_text(&path)?);
        let mark = text.stated_format(FORMAT).and_then(|_| text.parse::<Self>());
        let mark = mark.map_err(|error| error.in_file(&path))?;
        Ok(Some(Self { path, ..mark }))
    }

    /// Fails unless the mark names `problem`. `None` means Snake.
    pub fn require(&self, problem: Option<&ProblemIdentity>) -> Result<(), FileError> {
        let of_suite = self.name.clone();
        let cause = match problem {
            Some(problem) if problem.name == self.name => return Ok(()),
            Some(problem) => MarkError::OtherProblem { of_suite, asked: problem.name.clone() },
            None => MarkError::NotSnake(of_suite),
        };
        Err(FileError::new(&self.path, cause))
    }

    /// Fails unless the marked problem compares outputs word by word.
    pub fn require_comparison_by_words(&self) -> Result<(), FileError> {
        if self.compare == "words" {
            return Ok(());
        }
        let cause =
            MarkError::OtherComparison { name: self.name.clone(), compare: self.compare.clone() };
        Err(FileError::new(&self.path, cause))
    }
}
