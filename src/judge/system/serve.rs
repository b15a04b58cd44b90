//! The launcher's own life: take an order, run it within its limits, report, and repeat.

use std::fs::File;
use std::io::{self, BufReader, PipeReader, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::Errno;
use rustix::process::{getpid, set_child_subreaper};

use super::processes::Processes;
use super::protocol::{Exit, Launch, Limit, News, receive, send};
use crate::judge::{ByteSize, SolverLimits, Usage};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(20);
const PIECE: usize = 16 * 1024;

/// Serves orders on stdin until it closes.
pub fn serve_as_launcher() -> io::Result<()> {
    set_child_subreaper(Some(getpid()))?;
    let (child_signals, alarm) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, alarm)?;
    let mut server = Server {
        orders: BufReader::new(io::stdin().as_fd().try_clone_to_owned()?.into()),
        news: io::stdout().as_fd().try_clone_to_owned()?.into(),
        child_signals,
    };
    while let Ok((launch, input_length)) = receive(&mut server.orders) {
        let news = match server.run(&launch, input_length) {
            Ok((exit, usage)) => News::Ended(exit, usage),
            Err(error) => return send(&mut server.news, &News::LauncherFailed(error.to_string())),
        };
        send(&mut server.news, &news)?;
    }
    Ok(())
}

struct Server {
    orders: BufReader<File>,
    news: File,
    child_signals: UnixStream,
}

/// One of the program's output pipes.
struct Stream {
    /// None once every writer has closed it.
    pipe: Option<PipeReader>,
    as_news: fn(Vec<u8>) -> News,
    passed_on: u64,
}

impl Server {
    fn run(&mut self, launch: &Launch, input_length: u64) -> io::Result<(Exit, Usage)> {
        // A file, as on a judge: it ends, it never blocks, and `/dev/stdin` opens it.
        let mut input = File::from(memfd_create("input", MemfdFlags::CLOEXEC)?);
        io::copy(&mut self.orders.by_ref().take(input_length), &mut input)?;
        input.rewind()?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let mut processes =
            match Processes::start(launch, input, stdout_end.into(), stderr_end.into()) {
                Ok(processes) => processes,
                Err(error) => {
                    let cause = programs_own_fault(&error).ok_or(error)?;
                    return Ok((Exit::NotStarted(cause.to_owned()), Usage::default()));
                }
            };
        let mut streams = [
            Stream {
                pipe: Some(stdout),
                as_news: News::Stdout,
                passed_on: 0,
            },
            Stream {
                pipe: Some(stderr),
                as_news: News::Stderr,
                passed_on: 0,
            },
        ];
        let stopped_by = self.watch(&processes, &mut streams, launch.limits)?;
        let (exit, usage) = processes.end()?;
        // No writer is left, so this takes no more than the pipes hold.
        while self.pass_on(&mut streams, Duration::ZERO)? {}
        // Judged again by the final figures, for one that ended between its limit and the next tick.
        let passed = limit_passed(usage, streams[0].passed_on, launch.limits).or(stopped_by);
        Ok((passed.map_or(exit, Exit::Stopped), usage))
    }

    /// Waits until the program exits, or passes a limit.
    fn watch(
        &mut self,
        processes: &Processes,
        streams: &mut [Stream; 2],
        limits: SolverLimits,
    ) -> io::Result<Option<Limit>> {
        let mut next_tick = Instant::now() + TICK;
        while !processes.has_exited()? {
            self.pass_on(streams, next_tick.saturating_duration_since(Instant::now()))?;
            let mut usage = Usage::default();
            if Instant::now() >= next_tick {
                usage = processes.usage();
                send(&mut self.news, &News::StillRunning)?;
                next_tick = Instant::now() + TICK;
            }
            let waited_out = (usage.wall > limits.wall_guard()).then_some(Limit::Wall);
            if let Some(limit) = limit_passed(usage, streams[0].passed_on, limits).or(waited_out) {
                return Ok(Some(limit));
            }
        }
        Ok(None)
    }

    /// Waits up to `patience` for output or a child's exit. Tells whether any output came.
    fn pass_on(&mut self, streams: &mut [Stream; 2], patience: Duration) -> io::Result<bool> {
        let pipes = streams
            .iter()
            .flat_map(|stream| &stream.pipe)
            .map(AsFd::as_fd);
        let watched = [self.child_signals.as_fd()].into_iter().chain(pipes);
        let mut watched: Vec<_> = watched
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        while let Err(error) = poll(&mut watched, Some(&timeout)) {
            if error != Errno::INTR {
                return Err(error.into());
            }
        }
        let ready: Vec<bool> = watched.iter().map(|fd| !fd.revents().is_empty()).collect();
        let mut piece = [0; PIECE];
        if ready[0] {
            // The bytes only wake the poll.
            let _signals = self.child_signals.read(&mut piece)?;
        }
        let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
        for (stream, _) in open.zip(&ready[1..]).filter(|(_, ready)| **ready) {
            match stream
                .pipe
                .as_mut()
                .map_or(Ok(0), |pipe| pipe.read(&mut piece))?
            {
                0 => stream.pipe = None,
                length => {
                    stream.passed_on += length as u64;
                    send(&mut self.news, &(stream.as_news)(piece[..length].to_vec()))?;
                }
            }
        }
        Ok(ready[1..].contains(&true))
    }
}

fn limit_passed(usage: Usage, printed: u64, limits: SolverLimits) -> Option<Limit> {
    let checks = [
        (usage.cpu > limits.cpu, Limit::Cpu),
        (usage.memory > limits.memory, Limit::Memory),
        (ByteSize::bytes(printed) > limits.output, Limit::Output),
    ];
    checks
        .into_iter()
        .find_map(|(passed, limit)| passed.then_some(limit))
}

/// Why a program did not start, unless the machine is to blame, say for being out of processes.
fn programs_own_fault(error: &io::Error) -> Option<&'static str> {
    match Errno::from_io_error(error)? {
        Errno::NOENT => Some("its interpreter was not found"),
        Errno::ACCESS => Some("permission denied"),
        Errno::NOEXEC => Some("it is not a program for this machine"),
        _ => None,
    }
}
