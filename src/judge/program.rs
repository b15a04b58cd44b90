//! A solver that is ready to run.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::SolverLimits;
use super::context::Bench;
use super::scratch::Scratch;
use super::source::SourceHints;
use super::system::{Access, Launch, Role};
use super::warm::{HostCommand, Warmth};

pub struct Program<'a> {
    pub(super) command: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
    pub(super) limits: SolverLimits,
    pub(super) role: Role,
    pub(super) access: Access,
    pub(super) hints: SourceHints,
    /// None if all its runs are to be fresh.
    pub(super) host: Option<HostCommand>,
    // Fields drop in order: its hosts end before its folder goes.
    pub(super) warmth: Warmth,
    /// Where a source was built. The folder is removed with the program.
    pub(super) origin: Option<(&'a Bench, Scratch)>,
}

pub enum Built<'a> {
    Ready(Box<Program<'a>>),
    CompileError(String),
}

impl Program<'_> {
    /// With the allowance of its language.
    pub fn time_limit(&self) -> Duration {
        self.limits.cpu
    }

    pub(super) fn launch_in(&self, folder: &Path, limits: SolverLimits) -> Launch {
        Launch {
            command: self.command.clone(),
            folder: folder.into(),
            temporary: folder.into(),
            variables: self.variables.clone(),
            limits,
            role: self.role,
            access: self.access.clone(),
        }
    }
}

impl Built<'_> {
    pub(super) fn into_folder(self) -> Option<Scratch> {
        match self {
            Self::Ready(program) => Some(program.origin?.1),
            Self::CompileError(_) => None,
        }
    }
}
