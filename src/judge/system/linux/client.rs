//! baem's side of the connection to a launcher: starting the launcher, sending it requests and
//! reading its events. A launcher is a small helper process that starts programs and enforces their
//! limits.

use std::io::{self, BufReader, BufWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Serialize;

use super::protocol::LauncherError;
use super::protocol::{LAUNCHER_FLAG, LauncherEvent, Request, receive, send};
use crate::judge::SolverLimits;
use crate::judge::system::launch::LaunchResult;
use crate::judge::system::launch::STDERR_KEPT;
use crate::judge::system::{Finished, Kernel, Launch, Launcher};

/// A handle to a running launcher.
pub struct LauncherProcess {
    // The order of the fields matters. The pipes are dropped first, which makes the launcher exit,
    // and only then does `_process` wait for it.
    requests: BufWriter<ChildStdin>,
    events: BufReader<ChildStdout>,
    _process: WaitOnDrop,
}

/// A child process that is waited for when it is dropped.
struct WaitOnDrop(Child);

impl Drop for WaitOnDrop {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

impl LauncherProcess {
    pub fn start(sandbox: Option<Kernel>) -> io::Result<Self> {
        // Use `/proc/self/exe`, which still works after the binary is replaced by a new build.
        let mut process = Command::new("/proc/self/exe")
            .arg0("baem")
            .arg(LAUNCHER_FLAG)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // Use a separate process group, so that Ctrl-C cannot kill the launcher before it has
            // killed its program.
            .process_group(0)
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (requests, events) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let mut launcher = Self {
            requests: BufWriter::new(requests),
            events: BufReader::new(events),
            _process: WaitOnDrop(process),
        };
        launcher.request(&sandbox, &[])?;
        Ok(launcher)
    }

    /// Sends `request` to the launcher, followed by the raw bytes of the program's `input`.
    fn request(&mut self, request: &impl Serialize, input: &[u8]) -> io::Result<()> {
        send(&mut self.requests, request)?;
        self.requests.write_all(input)?;
        self.requests.flush()
    }

    /// Collects the program's output until the launcher reports its end.
    fn await_end(&mut self, interrupted: &dyn Fn() -> bool) -> LaunchResult {
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        while !interrupted() {
            match receive(&mut self.events).map_err(|_| LauncherError::Ended)? {
                LauncherEvent::Stdout(piece) => stdout.extend(piece),
                LauncherEvent::Stderr(piece) => {
                    stderr.extend(piece);
                    // Keep only the start and the end of a long stderr.
                    if stderr.len() > 2 * STDERR_KEPT {
                        stderr.drain(STDERR_KEPT..stderr.len() - STDERR_KEPT);
                    }
                }
                LauncherEvent::StillRunning => {}
                LauncherEvent::Ended(end) => {
                    return Ok(Some(Finished {
                        exit: end.exit,
                        usage: end.usage,
                        read_stdin: end.read_stdin,
                        stdout,
                        stderr: String::from_utf8_lossy(&stderr).into_owned(),
                    }));
                }
                LauncherEvent::LauncherFailed(cause) => return Err(cause.into()),
            }
        }
        Ok(None)
    }
}

impl Launcher for LauncherProcess {
    fn run(
        &mut self,
        launch: &Launch,
        input: &[u8],
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        let input_length = input.len() as u64;
        self.request(&Request::Run { launch, input_length }, input)?;
        self.await_end(interrupted)
    }

    fn start_host(
        &mut self,
        launch: &Launch,
        forks: bool,
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        self.request(&Request::KeepHost { launch, forks }, &[])?;
        self.await_end(interrupted)
    }

    fn run_in_host(
        &mut self,
        limits: SolverLimits,
        arguments: &[String],
        input: &[u8],
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        self.request(&(limits, arguments, input.len() as u64), input)?;
        self.await_end(interrupted)
    }
}
