//! Errors that name the file, the line and the cause.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::{Message, ToMessage, messages};

messages! {
    /// An error message, prefixed with the file or line where the error is.
    pub enum Location {
        File { path: PathBuf, cause: Message },
        FileLine { path: PathBuf, line: usize, cause: Message },
        Line { line: usize, cause: Message },
    }

    /// Why a file of any kind cannot be read.
    pub enum InputError {
        TooLarge { max_mib: u64 },
        /// The `format` version is a quoted string instead of a number.
        QuotedFormat,
        /// The file's `format` version, `stated`, is not a number from 1 to `newest`.
        UnknownFormat { stated: String, newest: u32 },
    }
}

/// An error at a line of some text. The caller adds the file's path with `in_file`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineError {
    pub line: usize,
    pub cause: Message,
}

impl LineError {
    pub fn new(line: usize, cause: impl Into<Message>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError { line: Some(self.line), ..FileError::new(path, self.cause) }
    }
}

/// Returns the 1-based number of the line that contains the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    text.iter().take(offset).filter(|&&byte| byte == b'\n').count() + 1
}

/// An error in a file, or a warning about one. Shown as `path:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    pub cause: Message,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<Message>) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.into() }
    }
}

impl ToMessage for FileError {
    fn to_message(&self) -> Message {
        let Self { path, line, cause } = self.clone();
        Message::from(match line {
            Some(line) => Location::FileLine { path, line, cause },
            None => Location::File { path, cause },
        })
    }
}

impl From<FileError> for io::Error {
    fn from(error: FileError) -> Self {
        error.to_message().into()
    }
}

/// Adds `.at(path)` to a `Result`, which turns its error into a `FileError` for that path.
pub trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: ToMessage> AtPath<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|error| FileError::new(path, error.to_message()))
    }
}
