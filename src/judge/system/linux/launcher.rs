//! baem's end of a launcher.

use std::io::{self, BufReader, BufWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Serialize;

use super::LAUNCHER_FLAG;
use super::protocol::{LauncherEvent, Request, receive, send};
use crate::judge::SolverLimits;
use crate::judge::system::launch::STDERR_KEPT;
use crate::judge::system::{Finished, Kernel, Launch};

pub struct LauncherProcess {
    // Fields drop in order: the pipes close, which tells the launcher to leave, then it is awaited.
    orders: BufWriter<ChildStdin>,
    news: BufReader<ChildStdout>,
    _process: Awaited,
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.wait().ok();
    }
}

impl LauncherProcess {
    pub fn start(sandbox: Option<Kernel>) -> io::Result<Self> {
        // This path still works after the binary is replaced by a new build.
        let mut process = Command::new("/proc/self/exe")
            .arg0("baem")
            .arg(LAUNCHER_FLAG)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // Ctrl-C must not end it before it has ended its program.
            .process_group(0)
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (orders, news) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let mut launcher = Self {
            orders: BufWriter::new(orders),
            news: BufReader::new(news),
            _process: Awaited(process),
        };
        launcher.order(&sandbox, &[])?;
        Ok(launcher)
    }

    pub fn run(&mut self, launch: &Launch, input: &[u8]) -> io::Result<()> {
        let input_length = input.len() as u64;
        let order = Request::Run {
            launch,
            input_length,
        };
        self.order(&order, input)
    }

    pub fn start_host(&mut self, launch: Launch, forks: bool) -> io::Result<()> {
        self.order(&Request::KeepHost { launch, forks }, &[])
    }

    pub fn run_in_host(&mut self, limits: SolverLimits, input: &[u8]) -> io::Result<()> {
        self.order(&(limits, input.len() as u64), input)
    }

    fn order(&mut self, order: &impl Serialize, input: &[u8]) -> io::Result<()> {
        send(&mut self.orders, order)?;
        self.orders.write_all(input)?;
        self.orders.flush()
    }

    pub fn await_end(&mut self, interrupted: impl Fn() -> bool) -> io::Result<Option<Finished>> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        while !interrupted() {
            let news =
                receive(&mut self.news).map_err(|_| io::Error::other("its launcher was ended"));
            match news? {
                LauncherEvent::Stdout(piece) => stdout.extend(piece),
                LauncherEvent::Stderr(piece) => {
                    stderr.extend(piece);
                    if stderr.len() > 2 * STDERR_KEPT {
                        stderr.drain(STDERR_KEPT..stderr.len() - STDERR_KEPT);
                    }
                }
                LauncherEvent::StillRunning => {}
                LauncherEvent::Ended(ending) => {
                    return Ok(Some(Finished {
                        exit: ending.exit,
                        usage: ending.usage,
                        read_stdin: ending.read_stdin,
                        stdout,
                        messages: String::from_utf8_lossy(&stderr).into_owned(),
                    }));
                }
                LauncherEvent::LauncherFailed(cause) => return Err(io::Error::other(cause)),
            }
        }
        Ok(None)
    }
}
