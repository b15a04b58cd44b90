//! How a program ended: its exit code, a signal, or a limit that it exceeded.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::{ByteSize, SolverLimits};
use crate::text::messages;

pub(super) const MAX_PROCESSES: usize = 64;
pub(super) const MAX_THREADS: u64 = 1024;
pub(super) const MAX_FILES: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(Signal),
    /// The program exceeded a limit, whether it was then killed or ended by itself.
    Stopped(Limit),
    NotStarted(StartError),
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
    /// The program was runnable all along, but got almost no CPU time.
    Starved,
}

// Journals and shards store these under their names.
messages! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Signal {
        /// As in `SIGSEGV`, since the numbers differ between systems.
        Named(String),
        Other(i32),
    }

    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum StartError {
        NoInterpreter,
        PermissionDenied,
        WrongFormat,
    }

    /// A limit that was exceeded, with its value.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Exceeded {
        Cpu(Duration),
        Clock(Duration),
        Wall(Duration),
        Memory(ByteSize),
        Output(ByteSize),
        Files { size: ByteSize, count: usize },
        Tasks { processes: usize, threads: u64 },
        Starved,
    }
}

impl Exit {
    pub(super) fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            let name = signal_hook::low_level::signal_name(number);
            return Self::Signal(name.map_or(Signal::Other(number), |it| Signal::Named(it.into())));
        }
        Self::Code(status.code().unwrap_or_default())
    }
}

impl StartError {
    /// Fails if the cause is the machine, say because it is out of processes.
    pub(super) fn of(error: io::Error) -> io::Result<Self> {
        /// `ERROR_BAD_EXE_FORMAT` and `ENOEXEC`, for which Rust has no kind.
        const BAD_FORMAT: i32 = if cfg!(windows) { 193 } else { 8 };
        match (error.kind(), error.raw_os_error()) {
            (io::ErrorKind::NotFound, _) => Ok(Self::NoInterpreter),
            (io::ErrorKind::PermissionDenied, _) => Ok(Self::PermissionDenied),
            (_, Some(BAD_FORMAT)) => Ok(Self::WrongFormat),
            _ => Err(error),
        }
    }
}

impl Limit {
    pub fn exceeded(self, limits: SolverLimits) -> Exceeded {
        match self {
            Self::Cpu => Exceeded::Cpu(limits.cpu),
            Self::Clock => Exceeded::Clock(limits.cpu),
            Self::Wall => Exceeded::Wall(limits.wall_limit()),
            Self::Memory => Exceeded::Memory(limits.memory),
            Self::Output => Exceeded::Output(limits.output),
            Self::Files => Exceeded::Files {
                size: limits.files,
                count: MAX_FILES,
            },
            Self::Tasks => Exceeded::Tasks {
                processes: MAX_PROCESSES,
                threads: MAX_THREADS,
            },
            Self::Starved => Exceeded::Starved,
        }
    }
}
