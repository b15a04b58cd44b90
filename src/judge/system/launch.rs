//! The `Launcher` trait, through which each operating system starts, monitors and kills programs,
//! and the data that is passed to a launcher and back.

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Exit;
use crate::judge::{ByteSize, SolverLimits, Usage};

/// How many bytes are kept from each end of stderr. Errors appear at the start or at the end.
pub(super) const STDERR_KEPT: usize = 32 * 1024;
/// The stack size for built programs on macOS and Windows, which do not allow an unlimited stack.
pub const PORTABLE_STACK: ByteSize = ByteSize::mib(256);

/// A program to start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Launch {
    /// The program, as an absolute path, then its arguments.
    pub command: Vec<OsString>,
    /// The program's working folder.
    pub folder: OsString,
    /// The folder for its temporary files, which may be the working folder.
    pub temporary: OsString,
    /// Environment variables. In the sandbox they replace the user's environment, and outside it
    /// they extend it.
    pub variables: Vec<(OsString, OsString)>,
    pub limits: SolverLimits,
    /// The stack limit. `None` means as large as the system allows.
    pub stack: Option<ByteSize>,
    pub role: Role,
    pub access: Access,
}

impl Launch {
    /// Retries on ETXTBSY: a child forked meanwhile may still hold the file open for writing.
    pub(super) fn retry_if_busy<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        let deadline = Instant::now() + Duration::from_secs(5);
        loop {
            match start() {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && Instant::now() < deadline =>
                {
                    std::thread::sleep(Duration::from_millis(1));
                }
                started => return started,
            }
        }
    }
}

/// Decides what the sandbox lets a program do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Compiler,
    /// A solver may start threads, but no process.
    Solver,
    /// A solver that may be a script, which needs processes.
    Command,
}

/// The paths that a sandboxed program may use, besides its working and temporary folders. Access to
/// a folder includes its contents.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Access {
    pub readable: Vec<OsString>,
    /// Folders that can be listed, but whose files cannot be read.
    pub listable: Vec<OsString>,
    pub writable: Vec<OsString>,
}

impl Access {
    /// Adds the readable and listable paths of `more`, but not its writable paths.
    pub fn and(mut self, more: &Self) -> Self {
        self.readable.extend_from_slice(&more.readable);
        self.listable.extend_from_slice(&more.listable);
        self
    }
}

/// A program that has ended.
pub struct Finished {
    pub exit: Exit,
    pub usage: Usage,
    /// Whether the program read stdin. Opening `/dev/stdin` by name does not count.
    pub read_stdin: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// The outcome of a request, or `Ok(None)` if it was interrupted. After an interrupt or an error,
/// the launcher must be dropped.
pub type LaunchResult = io::Result<Option<Finished>>;

/// Runs one program at a time. Dropping the launcher kills the program and its descendants.
pub trait Launcher: Send {
    fn run(
        &mut self,
        launch: &Launch,
        input: &[u8],
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult;

    /// Starts a host, and returns when it is ready. With `forks`, the host forks for each run.
    fn start_host(
        &mut self,
        _launch: &Launch,
        _forks: bool,
        _interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Runs one request in the host that `start_host` started.
    fn run_in_host(
        &mut self,
        _limits: SolverLimits,
        _input: &[u8],
        _interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        Err(io::ErrorKind::Unsupported.into())
    }
}
