//! A launcher's program and all its descendants: starting, measuring and ending them.

use std::fs::{self, File};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getpid, getrlimit, kill_process,
    kill_process_group, set_parent_process_death_signal, setrlimit, setsid, waitid,
};

use super::protocol::{Exit, Launch};
use crate::judge::{ByteSize, Usage};

/// Orphans are chased for this long at most, in case they cannot be listed or killed.
const LONGEST_SWEEP: Duration = Duration::from_secs(5);

/// A running program. Dropping it ends it, with everything that it started.
pub struct Processes {
    /// None once it has been reaped, when its number may go to another process.
    leader: Option<Pid>,
    started: Instant,
}

impl Processes {
    pub fn start(
        launch: &Launch,
        stdin: File,
        stdout: OwnedFd,
        stderr: OwnedFd,
    ) -> io::Result<Self> {
        let (program, arguments) = launch
            .command
            .split_first()
            .ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&launch.folder)
            .env("TMPDIR", &launch.folder);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        // Having this hook also makes it a real fork. Under vfork the child would take over the
        // launcher's peak memory.
        // SAFETY: the hook only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(prepare_child) };
        let started = Instant::now();
        Ok(Self {
            leader: Some(Pid::from_child(&command.spawn()?)),
            started,
        })
    }

    pub fn has_exited(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.leader.map_or(Ok(true), |leader| {
            Ok(waitid(WaitId::Pid(leader), peek)?.is_some())
        })
    }

    /// The CPU time of all processes so far, and the present memory of the largest.
    pub fn usage(&self) -> Usage {
        let mut usage = Usage {
            wall: self.started.elapsed(),
            ..Usage::default()
        };
        let mut waiting = children_of(getpid());
        while let Some(process) = waiting.pop() {
            if let Some((cpu, memory)) = live_usage(process) {
                usage.cpu += cpu;
                usage.memory = usage.memory.max(memory);
            }
            waiting.extend(children_of(process));
        }
        usage
    }

    /// Kills whatever still runs, and gives the exit of the program with the kernel's own figures.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        let leader = self.leader.take().ok_or(io::ErrorKind::NotFound)?;
        let mut usage = Usage {
            wall: self.started.elapsed(),
            ..Usage::default()
        };
        kill_process_group(leader, Signal::KILL).ok();
        let status = reap(leader.as_raw_pid(), 0, &mut usage)?.unwrap_or_default();
        // Those that left the group are the launcher's children by now, or soon will be.
        let sweep = Instant::now();
        while let Ok(reaped) = reap(-1, libc::WNOHANG, &mut usage) {
            if reaped.is_none() {
                if sweep.elapsed() > LONGEST_SWEEP {
                    return Err(io::Error::other(
                        "a process that it started cannot be ended",
                    ));
                }
                for orphan in children_of(getpid()) {
                    kill_process(orphan, Signal::KILL).ok();
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        let exit = match status.signal() {
            Some(number) => Exit::Signal(signal_name(number)),
            None => Exit::Code(status.code().unwrap_or_default()),
        };
        Ok((exit, usage))
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        self.end().ok();
    }
}

fn prepare_child() -> io::Result<()> {
    // A session of its own: one group to kill, and no hold on the user's terminal.
    setsid()?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Judges lift the stack limit. A large finite one would become the size of every thread.
    let stack = getrlimit(Resource::Stack).maximum;
    setrlimit(
        Resource::Stack,
        Rlimit {
            current: stack,
            maximum: stack,
        },
    )?;
    setrlimit(
        Resource::Core,
        Rlimit {
            current: Some(0),
            maximum: Some(0),
        },
    )?;
    Ok(())
}

/// Waits for a child and adds what it used. None if `WNOHANG` finds all of them still running.
fn reap(pid: libc::pid_t, flags: libc::c_int, total: &mut Usage) -> io::Result<Option<ExitStatus>> {
    let mut status = 0;
    let mut used = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live locals of the right types, and all zeros is a valid
    // `rusage`. No safe wrapper gives the usage of one child.
    let (reaped, used) = unsafe {
        (
            libc::wait4(pid, &mut status, flags, used.as_mut_ptr()),
            used.assume_init(),
        )
    };
    match reaped {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    for time in [used.ru_utime, used.ru_stime] {
        total.cpu +=
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64);
    }
    total.memory = total.memory.max(ByteSize::kib(used.ru_maxrss as u64));
    Ok(Some(ExitStatus::from_raw(status)))
}

fn children_of(process: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists: String = threads
        .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
        .collect();
    lists
        .split_whitespace()
        .filter_map(|pid| Pid::from_raw(pid.parse().ok()?))
        .collect()
}

/// CPU time, its reaped children's included, and resident memory, from `proc_pid_stat(5)`.
fn live_usage(process: Pid) -> Option<(Duration, ByteSize)> {
    const FIRST_AFTER_NAME: usize = 3;
    const TIMES: std::ops::RangeInclusive<usize> = 14..=17;
    const RESIDENT_PAGES: usize = 24;
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - FIRST_AFTER_NAME)?.parse::<u64>().ok();
    let ticks: u64 = TIMES.map(field).sum::<Option<_>>()?;
    Some((
        Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        ByteSize::bytes(field(RESIDENT_PAGES)? * page_size() as u64),
    ))
}

fn signal_name(number: i32) -> String {
    signal_hook::low_level::signal_name(number)
        .map_or_else(|| format!("signal {number}"), str::to_owned)
}
