//! The `Launcher` trait, which starts, monitors and kills programs, and its request and result
//! types. Linux has one implementation, and the other systems share another.
//!
//! A launcher can also manage a *host*: a runtime, such as a JVM, that stays running and serves one
//! request after another, to save the start-up time.

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Exit;
use crate::judge::{ByteSize, SolverLimits, Usage};

/// Of a long stderr, this many bytes are kept from the start and as many from the end, since error
/// messages appear in those two places.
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
    /// Calls `start`, and retries for up to five seconds if it fails with "text file busy"
    /// (ETXTBSY). This can happen to a newly written executable: if another thread forked while the
    /// file was open for writing, the child keeps it open until its exec.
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

/// The kind of program, which determines the system calls that the sandbox allows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A compiler. It may start processes, and its calls such as `chmod` appear to succeed.
    Compiler,
    /// A solver that may start threads, but not processes.
    Solver,
    /// A program that may also start processes, such as a solver that is a shell script.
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
    /// Runs a program to its end, with `input` as stdin. `interrupted` is polled meanwhile, and the
    /// run is abandoned if it returns true.
    fn run(
        &mut self,
        launch: &Launch,
        input: &[u8],
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult;

    /// Starts a host, and returns when it is ready. `forks` says whether the host forks a child
    /// process for each run.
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
        _arguments: &[String],
        _input: &[u8],
        _interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        Err(io::ErrorKind::Unsupported.into())
    }
}
