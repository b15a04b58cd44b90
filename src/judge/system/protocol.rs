//! What baem and a launcher say to each other: length-prefixed postcard messages over pipes.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::judge::{SolverLimits, Usage};

/// An order to run a program. On the pipe it comes with the length of the input, which follows.
#[derive(Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The program, as an absolute path, then its arguments.
    pub(super) command: Vec<OsString>,
    pub(super) folder: OsString,
    pub(super) limits: SolverLimits,
}

impl Launch {
    pub fn new(command: Vec<OsString>, folder: &Path, limits: SolverLimits) -> Self {
        Self {
            command,
            folder: folder.into(),
            limits,
        }
    }
}

/// Output is passed on piece by piece, so that the launcher stays small.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum News {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    /// Wakes baem now and then, to let it notice an interruption.
    StillRunning,
    Ended(Exit, Usage),
    LauncherFailed(String),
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
