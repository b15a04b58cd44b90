//! The exit codes, and the errors that stop a command.

use std::process::ExitCode;

use super::messages::{ConsoleLine, UsageError};
use crate::files::FileError;
use crate::judge::RunError;
use crate::progress::WorkError;
use crate::snake::generate::GenerateError;
use crate::snake::mistakes::ModelError;
use crate::text::{Message, ToMessage};

/// The exit codes.
#[derive(Debug, Clone, Copy)]
pub enum Status {
    Success = 0,
    /// A solver failed, `validate` found an invalid case, or `audit` found a gap.
    Finding = 1,
    /// The usage or the input was bad, there was nothing to do, or baem itself failed.
    Error = 2,
    Interrupted = 130,
}

impl Status {
    /// Picks the status from the numbers of errors and findings. Errors take precedence over
    /// findings.
    pub fn from_counts(errors: usize, findings: usize) -> Self {
        if errors > 0 {
            Self::Error
        } else if findings > 0 {
            Self::Finding
        } else {
            Self::Success
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// An error that stops a command.
pub enum CommandError {
    Interrupted,
    File(FileError),
    /// An error that is not about a particular file.
    Other(Message),
}

impl CommandError {
    pub fn status(&self) -> Status {
        match self {
            Self::Interrupted => Status::Interrupted,
            _ => Status::Error,
        }
    }
}

impl ToMessage for CommandError {
    fn to_message(&self) -> Message {
        match self {
            Self::Interrupted => RunError::Interrupted.into(),
            Self::File(error) => error.to_message(),
            Self::Other(cause) => ConsoleLine::Error(cause.clone()).into(),
        }
    }
}

impl From<FileError> for CommandError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl From<WorkError> for CommandError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Interrupted => Self::Interrupted,
            WorkError::File(error) => Self::File(error),
        }
    }
}

impl From<GenerateError> for CommandError {
    fn from(error: GenerateError) -> Self {
        Self::Other(error.into())
    }
}

impl From<ModelError> for CommandError {
    fn from(error: ModelError) -> Self {
        Self::Other(error.into())
    }
}

impl From<UsageError> for CommandError {
    fn from(error: UsageError) -> Self {
        Self::Other(error.into())
    }
}
