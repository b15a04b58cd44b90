//! The main loop of a *launcher*, the helper process that starts programs for baem. It reads a
//! request, runs the program within its limits, and reports the result.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::os::fd::{AsFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::fs::{SealFlags, fcntl_add_seals};
use rustix::process::{getpid, set_child_subreaper};

use super::confinement::Confiner;
use super::hosting::serve_host;
use super::launcher_rss::minimize_rss;
use super::processes::{Processes, input_file};
use super::protocol::{LAUNCHER_FLAG, LauncherEvent, Request, RunEnd, receive};
use super::relay::{Channel, Relay};
use super::watch::Watch;
use crate::judge::Usage;
use crate::judge::system::{Exit, Kernel, Launch, StartError};
use crate::text::ToMessage;

/// Acts as a launcher if this process was started as one, and otherwise returns `None` at once.
pub fn serve_if_launcher() -> Option<io::Result<()>> {
    let first = std::env::args_os().nth(1)?;
    (first == LAUNCHER_FLAG).then(serve_as_launcher)
}

/// Serves requests on stdin until it closes.
fn serve_as_launcher() -> io::Result<()> {
    let mut requests = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let sandbox = receive(&mut requests)?;
    let (child_signals, signal_writer) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, signal_writer)?;
    let mut server = Server {
        requests,
        channel: Channel::new(io::stdout().as_fd().try_clone_to_owned()?.into()),
        child_signals,
        sandbox: None,
    };

    let served = server.serve(sandbox);
    served.or_else(|error| {
        server.channel.send_event(&LauncherEvent::LauncherFailed(error.to_message()))
    })
}

/// Keeps programs from inheriting the files that a shell has left open, such as `3< answers`.
fn close_inherited_files_on_exec() -> io::Result<()> {
    for entry in fs::read_dir("/proc/self/fd")? {
        if let Ok(number @ 3..) = entry?.file_name().to_string_lossy().parse::<RawFd>() {
            // SAFETY: the call only sets a flag, and fails harmlessly if the descriptor is not
            // open.
            unsafe { libc::fcntl(number, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

struct Server {
    requests: BufReader<File>,
    channel: Channel,
    /// This becomes readable whenever a child ends.
    child_signals: UnixStream,
    sandbox: Option<Confiner>,
}

impl Server {
    fn serve(&mut self, sandbox: Option<Kernel>) -> io::Result<()> {
        // Adopt the orphaned descendants of programs, so that they can be found and killed.
        set_child_subreaper(Some(getpid()))?;
        close_inherited_files_on_exec()?;
        // Raise the out-of-memory score to its maximum. Programs inherit the score, so if the
        // machine runs out of memory, the kernel kills them before baem.
        fs::write("/proc/self/oom_score_adj", "1000").ok();
        self.sandbox = sandbox.map(Confiner::new).transpose()?;
        minimize_rss();

        while let Ok(request) = receive(&mut self.requests) {
            match request {
                Request::Run { launch, input_length } => {
                    let end = self.run(&launch, input_length)?;
                    self.channel.send_event(&LauncherEvent::Ended(end))?;
                }
                Request::KeepHost { launch, forks } => {
                    serve_host(
                        launch,
                        forks,
                        self.sandbox.as_mut(),
                        &mut self.requests,
                        &mut self.channel,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Runs one program on the input that follows its request.
    fn run(&mut self, launch: &Launch, input_length: u64) -> io::Result<RunEnd> {
        let mut input = input_file()?;
        io::copy(&mut self.requests.by_ref().take(input_length), &mut input)?;
        // Make the input read-only.
        fcntl_add_seals(&input, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
        input.rewind()?;
        let (mut relay, output_fds) = Relay::new(&mut self.channel)?;
        // The kernel's CPU limit is only a fallback, and is rounded down to whole seconds. Two
        // extra seconds let the launcher stop the program first.
        let backstop = launch.limits.cpu_with_grace() + Duration::from_secs(2);
        let started = Processes::start(launch, self.sandbox.as_mut(), &input, output_fds, backstop);
        let mut processes = match started {
            Ok(processes) => processes,
            Err(error) => {
                return Ok(RunEnd {
                    exit: Exit::NotStarted(StartError::of(error)?),
                    usage: Usage::default(),
                    read_stdin: false,
                });
            }
        };

        let mut watch = Watch::new(launch);
        let mut signals = &self.child_signals;
        let stopped_by =
            relay.forward_until_end(&processes, &mut watch, self.child_signals.as_fd(), || {
                // Discard the bytes, which only serve to wake the poll.
                let _signals = signals.read(&mut [0; 256])?;
                processes.has_exited()
            })?;
        let (exit, mut usage) = processes.end()?;
        usage.memory = usage.memory.max(watch.peak_memory());
        let exceeded = watch.final_check(usage, relay.drain()?);
        Ok(RunEnd {
            exit: exceeded.or(stopped_by).map_or(exit, Exit::Stopped),
            usage,
            read_stdin: input.stream_position()? > 0,
        })
    }
}
