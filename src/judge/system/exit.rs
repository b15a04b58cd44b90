//! How a program ended: its exit code, a signal, or a limit that it exceeded.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::judge::{ByteSize, SolverLimits};
use crate::text::messages;

// Limits on the processes, threads and files that one program may create.
pub(super) const MAX_PROCESSES: usize = 64;
pub(super) const MAX_THREADS: u64 = 1024;
pub(super) const MAX_FILES: usize = 4096;

/// How a program ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(Signal),
    /// The program exceeded a limit, whether it was then killed or ended by itself.
    Stopped(Limit),
    NotStarted(StartError),
}

/// A limit that a program can exceed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    /// The wall-time limit, on macOS and Windows. There baem cannot distinguish a program that
    /// sleeps or blocks from one that is slowed down by a busy machine.
    Clock,
    /// The wall-time limit, for a program that waited instead of computing.
    Wall,
    Memory,
    Output,
    /// The number or the total size of the files that the program wrote.
    Files,
    /// The number of processes and threads.
    Tasks,
    /// The program was ready to run, but got almost no CPU time because the machine was overloaded.
    Starved,
}

// The variant and field names below appear in saved results, so they must not change.
messages! {
    /// The signal or Windows exception that ended a program.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Signal {
        /// A signal name such as `SIGSEGV`, or a Windows exception name. Names are stored because
        /// signal numbers differ between systems.
        Named(String),
        /// The number of a signal that has no known name.
        Other(i32),
    }

    /// Why the system could not execute a program.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum StartError {
        /// A file was not found, usually the interpreter in a script's `#!` line.
        NoInterpreter,
        PermissionDenied,
        WrongFormat,
    }

    /// A limit that was exceeded, with its value.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Exceeded {
        Cpu(Duration),
        /// The wall-time limit, on a system where baem cannot distinguish a program that sleeps or
        /// blocks from one that is slowed down by a busy machine.
        Clock(Duration),
        /// The wall-time limit, for a program that waited instead of computing.
        Wall(Duration),
        Memory(ByteSize),
        Output(ByteSize),
        Files { size: ByteSize, count: usize },
        Tasks { processes: usize, threads: u64 },
        /// The program got almost no CPU time.
        Starved,
    }
}

impl Exit {
    pub(super) fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            let name = signal_hook::low_level::signal_name(number);
            return Self::Signal(
                name.map_or(Signal::Other(number), |name| Signal::Named(name.into())),
            );
        }
        Self::of_code(status.code().unwrap_or_default())
    }

    /// Interprets an exit code. On Windows, an exception that ends a program becomes its exit code.
    fn of_code(code: i32) -> Self {
        let name = match code.cast_unsigned() {
            0x8000_0003 => "STATUS_BREAKPOINT",
            0xC000_0005 => "STATUS_ACCESS_VIOLATION",
            0xC000_001D => "STATUS_ILLEGAL_INSTRUCTION",
            0xC000_0094 => "STATUS_INTEGER_DIVIDE_BY_ZERO",
            0xC000_0095 => "STATUS_INTEGER_OVERFLOW",
            0xC000_00FD => "STATUS_STACK_OVERFLOW",
            0xC000_0135 => "STATUS_DLL_NOT_FOUND",
            0xC000_0374 => "STATUS_HEAP_CORRUPTION",
            0xC000_0409 => "STATUS_STACK_BUFFER_OVERRUN",
            other @ 0xC000_0000..=0xC000_FFFF => &format!("0x{other:X}"),
            _ => return Self::Code(code),
        };
        Self::Signal(Signal::Named(name.into()))
    }
}

impl StartError {
    /// Converts a spawn error into a `StartError`. Returns the original error if the machine is at
    /// fault, for example because it is out of processes.
    pub(super) fn of(error: io::Error) -> io::Result<Self> {
        /// `ERROR_BAD_EXE_FORMAT` or `ENOEXEC`, which have no `io::ErrorKind`.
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
    /// Returns the first limit in `checks` that is paired with `true`.
    pub(super) fn first_of<const COUNT: usize>(checks: [(bool, Self); COUNT]) -> Option<Self> {
        let mut checks = checks.into_iter();
        checks.find_map(|(is_exceeded, limit)| is_exceeded.then_some(limit))
    }

    /// Returns this limit together with its value in `limits`, for use in a message.
    pub fn exceeded(self, limits: SolverLimits) -> Exceeded {
        match self {
            Self::Cpu => Exceeded::Cpu(limits.cpu),
            Self::Clock => Exceeded::Clock(limits.wall_limit()),
            Self::Wall => Exceeded::Wall(limits.wall_limit()),
            Self::Memory => Exceeded::Memory(limits.memory),
            Self::Output => Exceeded::Output(limits.output),
            Self::Files => Exceeded::Files { size: limits.files, count: MAX_FILES },
            Self::Tasks => Exceeded::Tasks { processes: MAX_PROCESSES, threads: MAX_THREADS },
            Self::Starved => Exceeded::Starved,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_exceptions_are_distinguished_from_negative_exit_codes() {
        let describe = |code| match Exit::of_code(code) {
            Exit::Signal(signal) => signal.to_string(),
            other => format!("{other:?}"),
        };
        assert_eq!(
            [-1073741819, -1073741571, -1073741502, -1, 3].map(describe),
            [
                "STATUS_ACCESS_VIOLATION (bad memory access)",
                "STATUS_STACK_OVERFLOW (the recursion is too deep)",
                "0xC0000142",
                "Code(-1)",
                "Code(3)"
            ]
        );
    }
}
