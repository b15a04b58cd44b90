//! What a launcher is told to run, and what it tells of the run.

use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::judge::{SolverLimits, Usage};

pub(super) const MAX_PROCESSES: usize = 64;
pub(super) const MAX_THREADS: u64 = 1024;
pub(super) const MAX_FILES: usize = 4096;
/// Of stderr, this much of the start and of the end is kept. Errors stand at one or the other.
pub(super) const STDERR_KEPT: usize = 32 * 1024;

/// A program to start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Launch {
    /// The program, as an absolute path, then its arguments.
    pub command: Vec<OsString>,
    /// Its working folder.
    pub folder: OsString,
    /// Where its temporary files go; may be the same.
    pub temporary: OsString,
    /// In the sandbox these are all that it sees. Outside it they are added to the user's.
    pub variables: Vec<(OsString, OsString)>,
    pub limits: SolverLimits,
    pub role: Role,
    pub access: Access,
}

impl Launch {
    /// A process that baem started while it wrote the program holds that open until its exec.
    pub(super) fn once_not_busy<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        let last_try = Instant::now() + Duration::from_secs(5);
        loop {
            match start() {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && Instant::now() < last_try =>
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
    /// It may start threads, but no process.
    Solver,
    /// A solver that may be a script, which needs processes.
    Command,
}

/// What a program may use in the sandbox, besides its two folders. A folder counts with all in it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Access {
    pub readable: Vec<OsString>,
    /// Only the names in these can be read.
    pub listable: Vec<OsString>,
    pub writable: Vec<OsString>,
}

pub struct Finished {
    pub exit: Exit,
    pub usage: Usage,
    /// Reading `/dev/stdin` by name does not show here.
    pub read_stdin: bool,
    pub stdout: Vec<u8>,
    /// What was written to stderr.
    pub messages: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    /// By name.
    Signal(String),
    /// It passed a limit, whether it was then killed or ended by itself.
    Stopped(Limit),
    NotStarted(String),
}

impl Exit {
    pub(super) fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(describe_signal(number));
        }
        Self::Code(status.code().unwrap_or_default())
    }

    /// Why a program did not start. Fails if the machine is to blame, say for being out of processes.
    pub(super) fn programs_own_fault(error: io::Error) -> io::Result<&'static str> {
        /// `ERROR_BAD_EXE_FORMAT` and `ENOEXEC`, for which Rust has no kind.
        const BAD_FORMAT: i32 = if cfg!(windows) { 193 } else { 8 };
        match (error.kind(), error.raw_os_error()) {
            (io::ErrorKind::NotFound, _) => Ok("its interpreter was not found"),
            (io::ErrorKind::PermissionDenied, _) => Ok("permission denied"),
            (_, Some(BAD_FORMAT)) => Ok("it is not a program for this machine"),
            _ => Err(error),
        }
    }
}

#[cfg(unix)]
fn describe_signal(number: i32) -> String {
    use signal_hook::consts::{SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    let name = signal_hook::low_level::signal_name(number)
        .map_or_else(|| format!("signal {number}"), str::to_owned);
    match number {
        SIGSEGV | SIGBUS => name + " (bad memory access)",
        SIGFPE => name + " (division by zero)",
        SIGILL | SIGTRAP => name + " (often a function that lacks its return)",
        _ => name,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    /// The time limit, where CPU time cannot be measured.
    Clock,
    Wall,
    Memory,
    Output,
    Files,
    /// Processes and threads.
    Tasks,
    /// It had work to do all along, and hardly got a core.
    Starved,
}

impl Limit {
    pub fn describe(self, limits: SolverLimits) -> String {
        match self {
            Self::Cpu => format!("used more than {:?} of CPU time", limits.cpu),
            Self::Clock => format!("took more than {:?}", limits.cpu),
            Self::Wall => format!(
                "was still sleeping or waiting after {:?}",
                limits.wall_guard()
            ),
            Self::Memory => format!("needed more than {} of memory", limits.memory),
            Self::Output => format!("printed more than {}", limits.output),
            Self::Files => format!(
                "left more than {}, more than {MAX_FILES} files or a folder that cannot be listed",
                limits.files
            ),
            Self::Tasks => {
                format!("started more than {MAX_PROCESSES} processes or {MAX_THREADS} threads")
            }
            Self::Starved => "hardly got a core".to_owned(),
        }
    }
}
