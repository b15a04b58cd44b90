//! How a command ends.

use std::process::ExitCode;

use crate::files::Fault;
use crate::generate::Refusal;
use crate::progress::Halt;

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
    pub fn of(faults: usize, findings: usize) -> Self {
        match (faults, findings) {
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
pub enum Failure {
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    File(#[from] Fault),
    #[error("error: {0}")]
    Other(String),
}

impl Failure {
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

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Interrupted => Self::Interrupted,
            Halt::Fault(fault) => Self::File(fault),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::other(refusal)
    }
}
