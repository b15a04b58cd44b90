//! The launcher's own life: take an order, run it within its limits, report, and repeat.

use std::fs::{self, File};
use std::io::{self, BufReader, PipeReader, Read, Seek};
use std::os::fd::{AsFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::io::Errno;
use rustix::process::{getpid, set_child_subreaper};

use super::Kernel;
use super::confinement::confine_launcher;
use super::processes::{NOT_CONFINED, Processes};
use super::protocol::{Ending, Exit, Launch, Limit, News, receive, send};
use super::watch::Watch;
use crate::judge::Usage;

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(20);
const PIECE: usize = 16 * 1024;

/// Serves orders on stdin until it closes.
pub fn serve_as_launcher() -> io::Result<()> {
    let mut orders = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let sandbox = receive(&mut orders)?;
    let (child_signals, alarm) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, alarm)?;
    let mut server = Server {
        orders,
        news: io::stdout().as_fd().try_clone_to_owned()?.into(),
        child_signals,
        sandbox,
    };
    let served = server.serve();
    served.or_else(|error| send(&mut server.news, &News::LauncherFailed(error.to_string())))
}

/// A shell may have left files open, such as `3< answers`, which no program is to inherit.
fn keep_open_files_from_programs() -> io::Result<()> {
    for entry in fs::read_dir("/proc/self/fd")? {
        if let Ok(number @ 3..) = entry?.file_name().to_string_lossy().parse::<RawFd>() {
            // SAFETY: it only sets a flag, and fails without harm if the number is not in use.
            unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

struct Server {
    orders: BufReader<File>,
    news: File,
    child_signals: UnixStream,
    sandbox: Option<Kernel>,
}

/// One of the program's output pipes.
struct Stream {
    /// None once every writer has closed it.
    pipe: Option<PipeReader>,
    as_news: fn(Vec<u8>) -> News,
    passed_on: u64,
}

impl Server {
    fn serve(&mut self) -> io::Result<()> {
        set_child_subreaper(Some(getpid()))?;
        keep_open_files_from_programs()?;
        // Should memory run out between two looks, the kernel is to end a program, which inherits this.
        fs::write("/proc/self/oom_score_adj", "1000").ok();
        self.sandbox.map_or(Ok(()), confine_launcher)?;
        while let Ok((launch, input_length)) = receive(&mut self.orders) {
            let ending = self.run(&launch, input_length)?;
            send(&mut self.news, &News::Ended(ending))?;
        }
        Ok(())
    }

    fn run(&mut self, launch: &Launch, input_length: u64) -> io::Result<Ending> {
        // A file, as on a judge: it ends, it never blocks, and `/dev/stdin` opens it.
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        let mut input = File::from(memfd_create("input", flags)?);
        io::copy(&mut self.orders.by_ref().take(input_length), &mut input)?;
        fcntl_add_seals(
            &input,
            SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK,
        )?;
        input.rewind()?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        let ends = [stdout_end.into(), stderr_end.into()];
        let mut processes = match Processes::start(launch, self.sandbox, input.try_clone()?, ends) {
            Ok(processes) => processes,
            Err(error) => {
                return Ok(Ending {
                    exit: Exit::NotStarted(programs_own_fault(error)?.to_owned()),
                    usage: Usage::default(),
                    read_stdin: false,
                });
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
        let mut watch = Watch::new(launch);
        let stopped_by = self.wait_for_end(&processes, &mut streams, &mut watch)?;
        let (exit, mut usage) = processes.end()?;
        // No writer is left, so this takes no more than the pipes hold.
        while self.pass_on(&mut streams, Duration::ZERO)? {}
        let passed = watch.last_look(&mut usage, streams[0].passed_on);
        Ok(Ending {
            exit: passed.or(stopped_by).map_or(exit, Exit::Stopped),
            usage,
            read_stdin: input.stream_position()? > 0,
        })
    }

    /// Waits until the program exits, or passes a limit.
    fn wait_for_end(
        &mut self,
        processes: &Processes,
        streams: &mut [Stream; 2],
        watch: &mut Watch,
    ) -> io::Result<Option<Limit>> {
        let mut next_tick = Instant::now() + TICK;
        while !processes.has_exited()? {
            self.pass_on(streams, next_tick.saturating_duration_since(Instant::now()))?;
            if watch.has_printed_too_much(streams[0].passed_on) {
                return Ok(Some(Limit::Output));
            }
            if Instant::now() >= next_tick {
                if let Some(limit) = watch.look(processes) {
                    return Ok(Some(limit));
                }
                send(&mut self.news, &News::StillRunning)?;
                next_tick = Instant::now() + TICK;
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

/// Why a program did not start. Fails if the machine is to blame, say for being out of processes.
fn programs_own_fault(error: io::Error) -> io::Result<&'static str> {
    match Errno::from_io_error(&error) {
        Some(Errno::NOENT) => Ok("its interpreter was not found"),
        Some(Errno::ACCESS) => Ok("permission denied"),
        Some(Errno::NOEXEC) => Ok("it is not a program for this machine"),
        Some(NOT_CONFINED) => Err(io::Error::other("the sandbox could not be set up")),
        _ => Err(error),
    }
}
