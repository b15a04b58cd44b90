//! Running a *host*: a runtime, such as a JVM, that stays running and serves one request after
//! another. This code runs in the *launcher*, the helper process that starts programs for baem and
//! enforces their limits.
//!
//! A host gets three extra arguments: the descriptors of its request and report pipes, and a
//! hex-encoded seccomp filter, which may be empty. The host reports once when it is ready. Then,
//! for each request, it runs the program once on the host's own stdin, stdout and stderr, and
//! reports again. A request is a line that holds the program's arguments with spaces between them.
//! A solver has no arguments, so its requests are empty lines.
//!
//! A report is a line with a Unix wait status. A host that forks for each run appends its child's
//! CPU time in microseconds and peak memory in KiB. Other hosts are measured by the launcher. If a
//! host cannot reproduce the behaviour of a new process, it reports `!`, a reason code and an
//! optional detail, and exits.

use std::fs::{self, File};
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd};

use super::confinement::Confiner;
use super::processes::{Processes, input_file};
use super::protocol::LauncherError;
use super::protocol::{LauncherEvent, RunEnd, receive};
use super::relay::{Channel, Relay, TICK, readable};
use super::syscalls;
use super::watch::Watch;
use crate::judge::system::{Exit, Launch, Limit, Role};
use crate::judge::{ByteSize, SolverLimits, Usage};

/// The CPU limit for a host's whole lifetime. A host that reaches it is replaced.
const LIFETIME_CPU_LIMIT: Duration = Duration::from_secs(600);

struct HostProcess<'a> {
    launch: &'a Launch,
    processes: Processes,
    relay: Relay<'a>,
    /// The host's stdin, which is rewritten for each request.
    input: File,
    requests: PipeWriter,
    reports: PipeReader,
    /// The host's own usage when it became ready.
    usage_when_ready: Usage,
    usage_at_last_report: Usage,
}

/// Starts a host and forwards baem's requests to it, until baem closes the pipe or the host exits.
pub fn serve_host(
    mut launch: Launch,
    forks: bool,
    sandbox: Option<&mut Confiner>,
    requests: &mut BufReader<File>,
    channel: &mut Channel,
) -> io::Result<()> {
    let (host_requests, to_host) = io::pipe()?;
    let (from_host, host_reports) = io::pipe()?;
    for end in [host_requests.as_fd(), host_reports.as_fd()] {
        // Clear close-on-exec, so that the host inherits this end of the pipe.
        fcntl_setfd(end, FdFlags::empty())?;
        launch.command.push(end.as_raw_fd().to_string().into());
    }

    // A host that forks must be allowed to start processes, but the solver must not. So the host
    // gets the filter that blocks new processes as an argument, and installs it in each child.
    let mut filter = Vec::new();
    if forks
        && launch.role == Role::Solver
        && sandbox.as_ref().is_some_and(|confiner| confiner.uses_seccomp())
    {
        filter = syscalls::no_process_filter().map_err(io::Error::other)?;
        launch.role = Role::Command;
    }

    launch.command.push(hex::encode(filter).into());
    let input = input_file()?;
    let (relay, output_fds) = Relay::new(channel)?;
    let mut host = HostProcess {
        processes: Processes::start(&launch, sandbox, &input, output_fds, LIFETIME_CPU_LIMIT)?,
        launch: &launch,
        relay,
        input,
        requests: to_host,
        reports: from_host,
        usage_when_ready: Usage::default(),
        usage_at_last_report: Usage::default(),
    };

    drop((host_requests, host_reports));
    host.await_report(launch.limits)?;
    host.usage_when_ready = host.usage_at_last_report;

    loop {
        host.await_request(requests)?;
        let (limits, arguments, input_length): (SolverLimits, Vec<String>, u64) =
            receive(requests)?;
        host.input.set_len(0)?;
        host.input.rewind()?;
        io::copy(&mut requests.by_ref().take(input_length), &mut host.input)?;
        host.input.rewind()?;
        host.requests.write_all((arguments.join(" ") + "\n").as_bytes())?;
        host.await_report(limits)?;
    }
}

impl HostProcess<'_> {
    /// Waits for baem's next request, and keeps enforcing the host's limits while it is idle.
    fn await_request(&self, requests: &BufReader<File>) -> io::Result<()> {
        let mut watch = Watch::for_host_request(self.launch, self.launch.limits);
        while requests.buffer().is_empty() && !readable([requests.get_ref().as_fd()], TICK * 5)?[0]
        {
            match watch.check(&self.processes.snapshot()) {
                // The wall-time limits are ignored here, since an idle host is meant to wait.
                None | Some(Limit::Wall | Limit::Starved) => {}
                Some(limit) => return Err(host_stopped_error(limit, self.launch.limits)),
            }
        }
        Ok(())
    }

    /// Forwards the host's output until it reports, and sends that report on to baem. Fails if the
    /// host has exceeded a limit, or has ended.
    fn await_report(&mut self, limits: SolverLimits) -> io::Result<()> {
        let mut watch = Watch::for_host_request(self.launch, limits);
        let wake_fd = self.reports.as_fd();
        let stopped_by =
            self.relay.forward_until_end(&self.processes, &mut watch, wake_fd, || Ok(true))?;
        if let Some(limit) = stopped_by {
            return Err(host_stopped_error(limit, limits));
        }

        let mut line = [0; 128];
        let length = self.reports.read(&mut line)?;
        let line = String::from_utf8_lossy(&line[..length]);
        if let Some(refusal) = line.strip_prefix('!') {
            let (reason, detail) = refusal.split_once([' ', '\n']).unwrap_or((refusal, ""));
            let reason = reason.to_owned();
            let detail = detail.trim().to_owned();
            return Err(LauncherError::HostRefused { reason, detail }.into());
        }

        let (exit, mut usage) = self.parse_report(&line).ok_or(LauncherError::HostEnded)?;
        usage.wall = watch.wall();
        let printed = self.relay.drain()?;
        if let Some(limit) = watch.final_check(usage, printed) {
            return Err(host_stopped_error(limit, limits));
        }

        self.relay.channel.send_event(&LauncherEvent::Ended(RunEnd {
            exit,
            usage,
            read_stdin: self.input.stream_position()? > 0,
        }))
    }

    /// Parses a report line, and returns how the run ended and the resources that it used.
    fn parse_report(&mut self, line: &str) -> Option<(Exit, Usage)> {
        let line = line.strip_suffix('\n')?;
        let numbers: Result<Vec<u32>, _> = line.split(' ').map(str::parse).collect();
        let (status, cpu, memory) = match numbers.ok()?[..] {
            [status, microseconds, kib] => {
                let cpu = Duration::from_micros(microseconds.into());
                (status, cpu, ByteSize::kib(kib.into()))
            }
            [status] => {
                let now = self.measure()?;
                let before = std::mem::replace(&mut self.usage_at_last_report, now);
                // Report the start-up memory plus this run's growth. This leaves out memory that
                // earlier runs left on the heap.
                let memory_growth = now.memory.as_bytes().saturating_sub(before.memory.as_bytes());
                let memory =
                    [self.usage_when_ready.memory, ByteSize::bytes(memory_growth)].into_iter();
                (status, now.cpu.saturating_sub(before.cpu), memory.sum())
            }
            _ => return None,
        };
        let usage = Usage { cpu, memory, ..Usage::default() };
        Some((Exit::of(ExitStatus::from_raw(status.cast_signed())), usage))
    }

    /// Returns the CPU time and the peak memory of the host so far.
    fn measure(&self) -> Option<Usage> {
        let host = self.processes.leader()?;
        let status = fs::read(format!("/proc/{host}/status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        // `VmHWM` is the peak resident memory, in KiB.
        let peak = status.split_once("\nVmHWM:")?.1.split_whitespace().next()?;
        Some(Usage {
            cpu: self.processes.leader_cpu_time()?,
            memory: ByteSize::kib(peak.parse().ok()?),
            ..Usage::default()
        })
    }
}

fn host_stopped_error(limit: Limit, limits: SolverLimits) -> io::Error {
    LauncherError::HostStopped(limit.exceeded(limits)).into()
}
