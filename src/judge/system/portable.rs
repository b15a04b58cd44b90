//! The launcher for macOS and Windows: no sandbox and no memory limit, with wall time instead of
//! CPU time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::launch::STDERR_KEPT;
use super::launcher::Awaited;
use super::{Exit, Finished, Launch, Launcher, Limit, Role, StartError};
use crate::judge::{SolverLimits, Usage};

const PAUSES: (Duration, Duration) = (Duration::from_micros(200), Duration::from_millis(10));

pub struct PortableLauncher;

impl Launcher for PortableLauncher {
    fn run(&mut self, launch: &Launch, input: &[u8], interrupted: &dyn Fn() -> bool) -> Awaited {
        PortableRun::start(launch, input)?.finish(interrupted)
    }
}

/// The program's streams are files, so that nothing blocks and no thread has to drain them.
struct PortableRun {
    /// The running program, or why it did not start.
    group: Result<ProcessGroupGuard, StartError>,
    started: Instant,
    limits: SolverLimits,
    max_wall: Duration,
    stdin: File,
    stdout: File,
    stderr: File,
}

/// A program with all that it has started, which are killed on drop.
struct ProcessGroupGuard(Box<dyn ChildWrapper>);

impl Drop for ProcessGroupGuard {
    fn drop(&mut self) {
        self.0.start_kill().ok();
        self.0.wait().ok();
    }
}

impl PortableRun {
    fn start(launch: &Launch, input: &[u8]) -> io::Result<Self> {
        let file = tempfile::tempfile;
        let (mut stdin, stdout, stderr) = (file()?, file()?, file()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (program, arguments) = (launch.command.split_first()).ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&launch.folder)
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &launch.temporary)))
            .envs(launch.variables.iter().cloned())
            .stdin(stdin.try_clone()?)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let group = match Launch::retry_if_busy(|| command.spawn()) {
            Ok(child) => Ok(ProcessGroupGuard(child)),
            Err(error) => Err(StartError::of(error)?),
        };
        Ok(Self {
            group,
            started: Instant::now(),
            limits: launch.limits,
            // A compiler is not judged on its speed, so it gets room for a busy machine.
            max_wall: match launch.role {
                Role::Compiler => launch.limits.wall_limit(),
                _ => launch.limits.cpu,
            },
            stdin,
            stdout,
            stderr,
        })
    }

    fn finish(mut self, interrupted: &dyn Fn() -> bool) -> Awaited {
        let exit = loop {
            let status = match &mut self.group {
                Ok(group) => group.0.try_wait()?,
                Err(cause) => break Exit::NotStarted(*cause),
            };
            let passed = self.passed_limit()?.map(Exit::Stopped);
            match passed.or(status.map(Exit::of)) {
                _ if interrupted() => return Ok(None),
                Some(exit) => break exit,
                None => sleep((self.started.elapsed() / 16).clamp(PAUSES.0, PAUSES.1)),
            }
        };
        let wall = self.started.elapsed();
        drop(self.group);
        let (kept, length) = (STDERR_KEPT as u64, self.stderr.metadata()?.len());
        let mut messages = read_part(&self.stderr, 0, kept)?;
        messages.extend(read_part(
            &self.stderr,
            length.saturating_sub(kept).max(kept),
            kept,
        )?);
        Ok(Some(Finished {
            exit,
            usage: Usage {
                cpu: wall,
                wall,
                ..Usage::default()
            },
            read_stdin: self.stdin.stream_position()? > 0,
            stdout: read_part(&self.stdout, 0, self.limits.output.as_bytes())?,
            stderr: String::from_utf8_lossy(&messages).into_owned(),
        }))
    }

    fn passed_limit(&self) -> io::Result<Option<Limit>> {
        Ok(if self.started.elapsed() > self.max_wall {
            Some(Limit::Clock)
        } else if self.stdout.metadata()?.len() > self.limits.output.as_bytes() {
            Some(Limit::Output)
        } else {
            (self.stderr.metadata()?.len() > self.limits.files.as_bytes()).then_some(Limit::Files)
        })
    }
}

fn read_part(mut file: &File, start: u64, max: u64) -> io::Result<Vec<u8>> {
    let mut part = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(max).read_to_end(&mut part)?;
    Ok(part)
}
