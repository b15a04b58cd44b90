//! Running programs on macOS and Windows, and wherever else the Linux-specific code cannot be used.
//! Limits are enforced by polling, and there is no sandbox.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;
use std::time::{Duration, Instant};

#[cfg(unix)]
use unix::ProcessGroup as ProcessTree;
#[cfg(unix)]
pub use unix::{prepare_process, set_stack_size};
#[cfg(windows)]
use windows::JobObject as ProcessTree;
#[cfg(windows)]
pub use windows::{prepare_process, set_stack_size};

use super::launch::LaunchResult;
use super::launch::STDERR_KEPT;
use super::{Exit, Finished, Launch, Launcher, Limit, StartError};
use crate::files::encoding::{decode, with_lf};
use crate::judge::{ByteSize, SolverLimits, Usage};

/// The pause between two polls is 1/16 of the time that the program has run, within these bounds.
/// So the end of a short run is noticed quickly, and a long run is polled cheaply.
const MIN_PAUSE: Duration = Duration::from_micros(200);
const MAX_PAUSE: Duration = Duration::from_millis(10);

pub struct PortableLauncher;

impl Launcher for PortableLauncher {
    fn run(
        &mut self,
        launch: &Launch,
        input: &[u8],
        interrupted: &dyn Fn() -> bool,
    ) -> LaunchResult {
        let streams = Streams::with_input(input)?;
        let limits = launch.limits;
        let mut command = streams.command(launch)?;
        let mut tree = match Launch::retry_if_busy(|| ProcessTree::spawn(&mut command, limits)) {
            Ok(tree) => tree,
            Err(error) => {
                let exit = Exit::NotStarted(StartError::of(error)?);
                return streams.finished(exit, Usage::default(), limits).map(Some);
            }
        };

        let started = Instant::now();
        let mut exceeded = None;
        while exceeded.is_none()
            && !tree.wait((started.elapsed() / 16).clamp(MIN_PAUSE, MAX_PAUSE))?
        {
            if interrupted() {
                return Ok(None);
            }
            let usage = tree.sample(started.elapsed());
            exceeded = streams.exceeded(usage, limits.cpu_with_grace(), limits)?;
        }

        let (status, usage) = tree.end(started.elapsed())?;
        let exceeded = exceeded.or(streams.exceeded(usage, limits.cpu, limits)?);
        let exit = exceeded.map_or_else(|| Exit::of(status), Exit::Stopped);
        let finished = streams.finished(exit, usage, limits)?;
        Ok(Some(finished).filter(|_| !interrupted()))
    }
}

/// A program's standard streams. They are files, so that nothing blocks and no thread has to drain
/// them.
struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
}

impl Streams {
    fn with_input(input: &[u8]) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        Ok(Self { stdin, stdout: tempfile::tempfile()?, stderr: tempfile::tempfile()? })
    }

    fn command(&self, launch: &Launch) -> io::Result<Command> {
        let (program, arguments) = launch.command.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&launch.folder)
            .envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &launch.temporary)))
            .envs(launch.variables.iter().cloned())
            .stdin(self.stdin.try_clone()?)
            .stdout(self.stdout.try_clone()?)
            .stderr(self.stderr.try_clone()?);
        Ok(command)
    }

    /// Returns the first limit that the program has exceeded. `max_cpu` is used in place of
    /// `limits.cpu`.
    fn exceeded(
        &self,
        usage: Usage,
        max_cpu: Duration,
        limits: SolverLimits,
    ) -> io::Result<Option<Limit>> {
        let size = |file: &File| file.metadata().map(|metadata| ByteSize::bytes(metadata.len()));
        Ok(Limit::first_of([
            (usage.cpu > max_cpu, Limit::Cpu),
            (usage.wall > limits.wall_limit(), Limit::Clock),
            (usage.memory > limits.memory, Limit::Memory),
            (size(&self.stdout)? > limits.output, Limit::Output),
            (size(&self.stderr)? > limits.files, Limit::Files),
        ]))
    }

    /// Reads back the output of a finished program. Only the start and the end of stderr are kept.
    fn finished(mut self, exit: Exit, usage: Usage, limits: SolverLimits) -> io::Result<Finished> {
        let kept = STDERR_KEPT as u64;
        let length = self.stderr.metadata()?.len();
        // Read the first and the last `kept` bytes. `max` keeps the two parts from overlapping.
        let starts = [0, length.saturating_sub(kept).max(kept)];
        let [start, end] = starts.map(|start| read_part(&self.stderr, start, kept));
        Ok(Finished {
            exit,
            usage,
            read_stdin: self.stdin.stream_position()? > 0,
            stdout: read_part(&self.stdout, 0, limits.output.as_bytes())?,
            // Detect the encoding, since compilers write CP949 on Korean Windows.
            stderr: with_lf(&decode(&[start?, end?].concat())),
        })
    }
}

/// Reads at most `max` bytes of `file`, from the offset `start`.
fn read_part(mut file: &File, start: u64, max: u64) -> io::Result<Vec<u8>> {
    let mut part = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(max).read_to_end(&mut part)?;
    Ok(part)
}
