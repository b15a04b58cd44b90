//! How a command ends.

use std::process::ExitCode;

use crate::files::FileError;
use crate::generate::GenerateError;
use crate::progress::WorkError;

/// The exit codes.
#[derive(Debug, Clone, Copy)]
pub enum Status {
    Well = 0,
    /// A solver failed, `validate` found an invalid case, or `audit` a gap.
    Finding = 1,
    /// Bad usage, bad input, nothing to do, or baem's own failure.
    Trouble = 2,
    Interrupted = 130,
}

impl Status {
    /// A fault outranks a finding.
    pub fn of(errors: usize, findings: usize) -> Self {
        match (errors, findings) {
            (0, 0) => Self::Well,
            (0, _) => Self::Finding,
            _ => Self::Trouble,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// What stops a command short.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    File(#[from] FileError),
    #[error("error: {0}")]
    Other(String),
}

impl CommandError {
    pub fn other(cause: impl ToString) -> Self {
        Self::Other(cause.to_string())
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Interrupted => Status::Interrupted,
            _ => Status::Trouble,
        }
    }
}

impl From<WorkError> for CommandError {
    fn from(halt: WorkError) -> Self {
        match halt {
            WorkError::Interrupted => Self::Interrupted,
            WorkError::FileError(error) => Self::File(error),
        }
    }
}

impl From<GenerateError> for CommandError {
    fn from(refusal: GenerateError) -> Self {
        Self::other(refusal)
    }
}
