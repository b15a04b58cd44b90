//! Starting a *host* and sending it requests.
//!
//! A host is a long-running Python, JVM or Node.js process that runs solvers or builds them, one
//! request at a time. This saves starting the runtime for each request, and a run in a host is
//! called a *warm* run. If the host dies, the work is done in a new process instead.

use std::path::Path;
use std::{fs, io};

use super::context::{Cores, JudgeContext};
use super::interface::{FreshReason, WarmError};
use super::scratch::Scratch;
use super::system::{Finished, Launch, Launcher, remove_tree, start_launcher};
use super::{RunError, SolverLimits, Usage};
use crate::text::ToMessage;

/// A running host and its working folder. Dropping this value ends the host.
pub struct Host {
    // Fields drop in order: the host ends before its folder is removed.
    /// The helper process that started the host and enforces its limits.
    launcher: Box<dyn Launcher>,
    folder: Scratch,
}

/// A host that has just become ready.
pub struct StartedHost {
    pub host: Host,
    /// The time and memory that the host used to start.
    pub usage: Usage,
}

impl Host {
    /// Starts a host and waits until it is ready. `folder` is the working folder of `launch`, and
    /// `forks` says whether the host forks a child process for each run.
    pub fn start(
        context: &JudgeContext,
        launch: &Launch,
        forks: bool,
        folder: Scratch,
    ) -> Result<StartedHost, WarmError> {
        let launcher = start_launcher(context.settings.sandbox.kernel())?;
        let mut host = Self { launcher, folder };
        let ready = context.wait_for(Cores::Shared, |is_interrupted| {
            host.launcher.start_host(launch, forks, is_interrupted)
        })?;
        let usage = ready.ok_or(RunError::Interrupted)?.usage;
        Ok(StartedHost { host, usage })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Empties the working folder, since a run must not see the files of an earlier one.
    pub fn clear_folder(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.folder())? {
            remove_tree(&entry?.path())?;
        }
        Ok(())
    }

    /// Runs one request in the host with `arguments`, and with `input` as stdin. The host is killed
    /// if it exceeds `limits`.
    pub fn run(
        &mut self,
        context: &JudgeContext,
        limits: SolverLimits,
        arguments: &[String],
        input: &[u8],
    ) -> Result<Finished, WarmError> {
        let finished = context.wait_for(Cores::Shared, |is_interrupted| {
            self.launcher.run_in_host(limits, arguments, input, is_interrupted)
        })?;
        Ok(finished.ok_or(RunError::Interrupted)?)
    }
}

impl From<io::Error> for WarmError {
    /// Treats an I/O error as the loss of the host, so that the work is done in a new process.
    fn from(error: io::Error) -> Self {
        FreshReason::HostLost(error.to_message()).into()
    }
}
