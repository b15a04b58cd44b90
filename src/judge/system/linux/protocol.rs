//! The protocol between baem and a *launcher*, the helper process that starts programs and enforces
//! their limits. Messages are encoded with `postcard`, prefixed with their length, and sent over
//! pipes.
//!
//! A *host* is a runtime, such as a JVM, that a launcher keeps running for many runs. After each
//! run the host sends the launcher a *report*, a line that says how the run ended.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::judge::Usage;
use crate::judge::system::{Exceeded, Exit, Launch};
use crate::text::{Message, messages};

/// The command-line flag that starts baem as a launcher.
pub(super) const LAUNCHER_FLAG: &str = "--internal-launcher";

/// A message from baem to a launcher. `L` lets baem send a `&Launch`, which the launcher receives
/// as a `Launch`.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Request<L = Launch> {
    /// Runs a program once. `input_length` bytes of input follow on the pipe.
    Run { launch: L, input_length: u64 },
    /// Starts a host. The launcher then serves only that host until it exits. `forks` says whether
    /// the host forks a child process for each run.
    KeepHost { launch: L, forks: bool },
}

/// A message from a launcher to baem. Output is forwarded in chunks, to keep the launcher's memory
/// use low.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum LauncherEvent {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// Wakes baem periodically, so that it can notice an interrupt.
    StillRunning,
    Ended(RunEnd),
    LauncherFailed(Message),
}

/// How a run ended, and the resources that it used.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RunEnd {
    pub exit: Exit,
    pub usage: Usage,
    pub read_stdin: bool,
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&[&(body.len() as u32).to_le_bytes(), &body[..]].concat())
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    pipe.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

messages! {
    pub enum LauncherError {
        /// The launcher process ended unexpectedly.
        Ended,
        SandboxFailed(Message),
        /// A process that the program started could not be killed.
        Unkillable,
        /// The host exited without sending a report.
        HostEnded,
        /// The host was stopped, since it exceeded this limit.
        HostStopped(Exceeded),
        /// The host cannot guarantee the same result as a new process. `reason` is a short code
        /// from the host's program in `judge/hosts/`, such as `unsupported`.
        HostRefused { reason: String, detail: String },
    }
}

impl From<LauncherError> for io::Error {
    fn from(error: LauncherError) -> Self {
        Message::from(error).into()
    }
}
