//! The `Launcher` trait, through which each operating system starts, monitors and kills programs.

use std::io;

use super::{Finished, Launch};
use crate::judge::SolverLimits;

/// None if the request was interrupted first. After that, or an error, drop the launcher.
pub type Awaited = io::Result<Option<Finished>>;

/// Runs one program at a time. Dropping it ends that program, with all that it has started.
pub trait Launcher: Send {
    fn run(&mut self, launch: &Launch, input: &[u8], interrupted: &dyn Fn() -> bool) -> Awaited;

    /// Returns when the host is ready. With `forks`, the host forks for each run.
    fn start_host(
        &mut self,
        _launch: &Launch,
        _forks: bool,
        _interrupted: &dyn Fn() -> bool,
    ) -> Awaited {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn run_in_host(
        &mut self,
        _limits: SolverLimits,
        _input: &[u8],
        _interrupted: &dyn Fn() -> bool,
    ) -> Awaited {
        Err(io::ErrorKind::Unsupported.into())
    }
}
