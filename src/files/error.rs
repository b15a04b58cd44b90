//! Errors that name the file, the line and the cause.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::text::path_text;

/// What is wrong with a text whose file is not known at this level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

impl LineError {
    pub fn new(line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }

    /// A fault at a byte offset of `text`.
    pub fn at_offset(text: &[u8], offset: usize, cause: impl Display) -> Self {
        let breaks = text.iter().take(offset).filter(|&&byte| byte == b'\n');
        Self::new(breaks.count() + 1, cause)
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError {
            line: Some(self.line),
            ..FileError::new(path, self.cause)
        }
    }
}

/// What is wrong with a file. Shown as `path:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            cause: cause.to_string(),
        }
    }

    pub fn io(path: &Path, error: &io::Error) -> Self {
        let message = error.to_string();
        // Without the number, and without the name of a draft that tempfile adds after it.
        let words = message.split(" (os error").next().unwrap_or(&message);
        Self::new(path, words)
    }

    /// For a message that names the file already.
    pub fn into_cause(self) -> String {
        self.cause
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&path_text(&self.path))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for FileError {}

/// The cause for a file of another format version.
pub fn unknown_format(stated: impl Display, known: impl Display) -> String {
    format!("format {stated} is not known; this baem reads format {known}")
}

/// Attaches the path to an I/O error, which has none of its own.
pub trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|error| FileError::io(path, &error))
    }
}
