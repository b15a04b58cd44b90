//! What runs programs on this system, one at a time.

use std::{env, io};

#[cfg(target_os = "linux")]
use super::linux::LauncherProcess;
use super::portable::PortableRun;
use super::{Finished, Kernel, Launch};
use crate::judge::SolverLimits;

/// Makes Linux use the runner of other systems, to try it.
const FORCE_PORTABLE: &str = "BAEM_PORTABLE";

/// Whether programs run without a sandbox, a host or a limit on memory, and are timed by the clock.
pub fn is_portable() -> bool {
    !cfg!(target_os = "linux") || env::var_os(FORCE_PORTABLE).is_some_and(|value| value == "1")
}

/// Each order is followed by [`await_end`](Self::await_end). Dropping it ends its program.
pub enum Launcher {
    #[cfg(target_os = "linux")]
    Linux(LauncherProcess),
    Portable(Option<Box<PortableRun>>),
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
impl Launcher {
    /// With `sandbox`, it confines every program that it runs.
    pub fn start(sandbox: Option<Kernel>) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if !is_portable() {
            return LauncherProcess::start(sandbox).map(Self::Linux);
        }
        Ok(Self::Portable(None))
    }

    pub fn run(&mut self, launch: &Launch, input: &[u8]) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Linux(process) => process.run(launch, input)?,
            Self::Portable(run) => *run = Some(Box::new(PortableRun::start(launch, input)?)),
        }
        Ok(())
    }

    /// Its end is that the host is ready. With `forks`, the host forks for each run.
    pub fn start_host(&mut self, launch: Launch, forks: bool) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Linux(process) => process.start_host(launch, forks),
            Self::Portable(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    pub fn run_in_host(&mut self, limits: SolverLimits, input: &[u8]) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Linux(process) => process.run_in_host(limits, input),
            Self::Portable(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// None if `interrupted` turned true first. After that, or an error, drop the launcher.
    pub fn await_end(&mut self, interrupted: impl Fn() -> bool) -> io::Result<Option<Finished>> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Linux(process) => process.await_end(interrupted),
            Self::Portable(run) => (run.take().ok_or(io::ErrorKind::NotFound)?).finish(interrupted),
        }
    }
}
