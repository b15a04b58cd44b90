//! Forwarding a running program's stdout and stderr to baem. This code runs in the *launcher*, the
//! helper process that starts programs for baem and enforces their limits.

use std::fs::File;
use std::io::{self, BufWriter, PipeReader, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::processes::Processes;
use super::protocol::{LauncherEvent, send};
use super::watch::Watch;
use crate::judge::system::Limit;

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(20);
const CHUNK_SIZE: usize = 16 * 1024;

/// The pipe to baem. A program's output is buffered until `send_event` flushes it, so that a short
/// run wakes baem only once.
pub struct Channel(BufWriter<File>);

impl Channel {
    pub fn new(pipe: File) -> Self {
        Self(BufWriter::new(pipe))
    }

    pub fn send_event(&mut self, event: &LauncherEvent) -> io::Result<()> {
        send(&mut self.0, event)?;
        self.0.flush()
    }
}

/// Reads a program's output pipes, and sends what it reads to baem.
pub struct Relay<'a> {
    pub channel: &'a mut Channel,
    /// The program's stdout, then its stderr.
    streams: [Stream; 2],
    /// The number of bytes on stdout since the last `drain`.
    stdout_bytes: u64,
}

struct Stream {
    /// This is `None` once every writer has closed the pipe.
    pipe: Option<PipeReader>,
    as_event: fn(Vec<u8>) -> LauncherEvent,
}

/// Which descriptors were ready after one poll.
struct PollOutcome {
    has_output: bool,
    is_wake_fd_ready: bool,
}

impl<'a> Relay<'a> {
    /// Creates the relay, and returns it with the write ends for the program's stdout and stderr.
    pub fn new(channel: &'a mut Channel) -> io::Result<(Self, [OwnedFd; 2])> {
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let stream = |pipe, as_event| Stream { pipe: Some(pipe), as_event };
        let relay = Self {
            channel,
            streams: [stream(stdout, LauncherEvent::Stdout), stream(stderr, LauncherEvent::Stderr)],
            stdout_bytes: 0,
        };
        Ok((relay, [stdout_end.into(), stderr_end.into()]))
    }

    /// Forwards output and checks the limits until the run is over. Returns the limit that the
    /// program exceeded, or `None` if `is_over` returned true first. `is_over` is called whenever
    /// `wake_fd` is readable.
    pub fn forward_until_end(
        &mut self,
        processes: &Processes,
        watch: &mut Watch,
        wake_fd: BorrowedFd,
        mut is_over: impl FnMut() -> io::Result<bool>,
    ) -> io::Result<Option<Limit>> {
        let mut next_tick = Instant::now() + TICK;
        loop {
            let timeout = next_tick.saturating_duration_since(Instant::now());
            if self.forward(Some(wake_fd), timeout)?.is_wake_fd_ready && is_over()? {
                return Ok(None);
            }
            if watch.has_printed_too_much(self.stdout_bytes) {
                return Ok(Some(Limit::Output));
            }
            if Instant::now() >= next_tick {
                if let Some(limit) = watch.check(&processes.snapshot()) {
                    return Ok(Some(limit));
                }
                self.channel.send_event(&LauncherEvent::StillRunning)?;
                next_tick = Instant::now() + TICK;
            }
        }
    }

    /// Forwards the output that is left in the pipes. Returns the number of stdout bytes since the
    /// last call.
    pub fn drain(&mut self) -> io::Result<u64> {
        // Stop after about 1 MiB, the most that a pipe normally holds. The writer may still be
        // running, and could keep writing forever.
        const MAX_CHUNKS: usize = (1 << 20) / CHUNK_SIZE;
        for _ in 0..=MAX_CHUNKS {
            if !self.forward(None, Duration::ZERO)?.has_output {
                break;
            }
        }
        Ok(std::mem::take(&mut self.stdout_bytes))
    }

    /// Waits up to `timeout` for output or for `wake_fd`, and forwards one chunk of each stream.
    fn forward(
        &mut self,
        wake_fd: Option<BorrowedFd>,
        timeout: Duration,
    ) -> io::Result<PollOutcome> {
        let pipes = self.streams.iter().flat_map(|stream| &stream.pipe);
        let mut ready = readable(pipes.map(AsFd::as_fd).chain(wake_fd), timeout)?.into_iter();
        let mut piece = [MaybeUninit::uninit(); CHUNK_SIZE];
        let mut has_output = false;
        for (index, stream) in self.streams.iter_mut().enumerate() {
            if let Some(pipe) = &stream.pipe
                && ready.next() == Some(true)
            {
                has_output = true;
                match &*rustix::io::read(pipe, &mut piece)?.0 {
                    [] => stream.pipe = None,
                    read => {
                        let is_stdout = index == 0;
                        if is_stdout {
                            self.stdout_bytes += read.len() as u64;
                        }
                        send(&mut self.channel.0, &(stream.as_event)(read.into()))?;
                    }
                }
            }
        }
        let is_wake_fd_ready = ready.next() == Some(true);
        Ok(PollOutcome { has_output, is_wake_fd_ready })
    }
}

/// Waits up to `timeout` for one of `pipes` to have data or be closed. Returns a flag for each
/// pipe, which is true if that pipe has data or is closed.
pub fn readable<'a>(
    pipes: impl IntoIterator<Item = BorrowedFd<'a>>,
    timeout: Duration,
) -> io::Result<Vec<bool>> {
    let watched = pipes.into_iter();
    let mut watched: Vec<_> =
        watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    while let Err(error) = poll(&mut watched, Some(&timeout)) {
        if error != Errno::INTR {
            return Err(error.into());
        }
    }
    Ok(watched.iter().map(|fd| !fd.revents().is_empty()).collect())
}
