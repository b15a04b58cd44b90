//! What baem and a launcher say to each other: length-prefixed postcard messages over pipes.

use std::ffi::OsString;
use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::census::{MOST_PROCESSES, MOST_THREADS};
use super::watch::MOST_FILES;
use crate::judge::{SolverLimits, Usage};

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Order<L = Launch> {
    /// The input follows on the pipe.
    Run { launch: L, input_length: u64 },
    /// The launcher keeps this host for the rest of its life.
    KeepHost { launch: L, forks: bool },
}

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

/// Output is passed on piece by piece, so that the launcher stays small.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum News {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// Wakes baem now and then, to let it notice an interruption.
    StillRunning,
    Ended(Ending),
    LauncherFailed(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Ending {
    pub exit: Exit,
    pub usage: Usage,
    pub read_stdin: bool,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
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
            Self::Wall => format!(
                "was still sleeping or waiting after {:?}",
                limits.wall_guard()
            ),
            Self::Memory => format!("needed more than {} of memory", limits.memory),
            Self::Output => format!("printed more than {}", limits.output),
            Self::Files => format!(
                "left more than {}, more than {MOST_FILES} files or a folder that cannot be listed",
                limits.files
            ),
            Self::Tasks => {
                format!("started more than {MOST_PROCESSES} processes or {MOST_THREADS} threads")
            }
            Self::Starved => "hardly got a core".to_owned(),
        }
    }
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
