//! Running a program and its children as a process group. This is used on macOS, and on Linux
//! systems that cannot use the code in `system/linux/`, such as WSL 1.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Signal, WaitId, WaitIdOptions, getrlimit, kill_process, kill_process_group,
    setrlimit, waitid,
};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::judge::system::launch::PORTABLE_STACK;
use crate::judge::{ByteSize, SolverLimits, Usage};

/// The delay before a program is first sampled. Most runs end sooner, and need only the final
/// usage.
const FIRST_SAMPLE: Duration = Duration::from_millis(10);

/// Raises baem's own stack limit, so that the interpreters that it starts inherit a large stack.
/// macOS allows at most 64 MiB.
pub fn prepare_process() {
    let mut stack = getrlimit(Resource::Stack);
    let wanted = PORTABLE_STACK.as_bytes();
    let allowed = stack.maximum.map_or(wanted, |max| max.min(wanted));
    stack.current = stack.current.map(|current| current.max(allowed));
    setrlimit(Resource::Stack, stack).ok();
}

/// Does nothing. On Unix the stack size comes from the resource limit, or on macOS from a linker
/// flag, so the built program need not be patched.
pub fn set_stack_size(_built: &Path) -> io::Result<()> {
    Ok(())
}

/// A running program with its children. Dropping it kills them.
pub struct ProcessGroup {
    /// The first process, whose pid is also the id of the group.
    leader: Pid,
    /// Whether the leader has been reaped. Its pid may then be reused, and must not be killed.
    is_reaped: bool,
    /// The `sysinfo` state for sampling. It is created at the first sample.
    system: Option<System>,
    peak_memory: ByteSize,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command, _limits: SolverLimits) -> io::Result<Self> {
        Ok(Self {
            leader: Pid::from_child(&command.process_group(0).spawn()?),
            is_reaped: false,
            system: None,
            peak_memory: ByteSize::default(),
        })
    }

    /// Sleeps for `pause`, and tells whether the program has ended.
    pub fn wait(&self, pause: Duration) -> io::Result<bool> {
        sleep(pause);
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Returns the usage of the first process so far. Its children are included only in the final
    /// usage that `end` returns.
    pub fn sample(&mut self, wall: Duration) -> Usage {
        let mut cpu = Duration::ZERO;
        if wall >= FIRST_SAMPLE {
            let pid = sysinfo::Pid::from_u32(self.leader.as_raw_pid().unsigned_abs());
            let refresh_kind = ProcessRefreshKind::nothing().with_cpu().with_memory();
            let system = self.system.get_or_insert_with(System::new);
            let leader_only = ProcessesToUpdate::Some(&[pid]);
            system.refresh_processes_specifics(leader_only, true, refresh_kind.without_tasks());
            if let Some(process) = system.process(pid) {
                cpu = Duration::from_millis(process.accumulated_cpu_time());
                self.peak_memory = self.peak_memory.max(ByteSize::bytes(process.memory()));
            }
        }
        let memory = self.peak_memory;
        Usage { cpu, wall, memory }
    }

    /// Kills any remaining processes, and returns the exit status and the usage as reported by the
    /// kernel.
    pub fn end(&mut self, wall: Duration) -> io::Result<(ExitStatus, Usage)> {
        kill_process_group(self.leader, Signal::KILL).ok();
        // Also kill the leader directly, in case it has left its process group.
        kill_process(self.leader, Signal::KILL).ok();
        self.is_reaped = true;
        let pid = self.leader.as_raw_pid();
        let mut status = 0;

        // SAFETY: both pointers are valid for writing.
        let used = rusage(|used| unsafe { libc::wait4(pid, &mut status, 0, used) })?;
        let cpu = [used.ru_utime, used.ru_stime].map(|time| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        });

        let usage = Usage {
            cpu: cpu.into_iter().sum(),
            wall,
            memory: self.peak_memory.max(child_peak_memory(used.ru_maxrss as u64)?),
        };
        Ok((ExitStatus::from_raw(status), usage))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.end(Duration::ZERO).ok();
        }
    }
}

/// Converts a child's `ru_maxrss` to its peak memory. macOS reports bytes, and Linux reports KiB.
///
/// On Linux a child's peak starts at that of its parent. A value that is no higher than baem's own
/// peak therefore says nothing about the child, and zero is returned for it.
fn child_peak_memory(max_rss: u64) -> io::Result<ByteSize> {
    if cfg!(target_os = "macos") {
        return Ok(ByteSize::bytes(max_rss));
    }
    // SAFETY: the pointer is valid for writing.
    let parent = rusage(|used| unsafe { libc::getrusage(libc::RUSAGE_SELF, used) })?;
    let exceeds_parent_peak = max_rss > parent.ru_maxrss as u64;
    Ok(ByteSize::kib(if exceeds_parent_peak { max_rss } else { 0 }))
}

/// Calls `fill`, retrying on EINTR, and returns the `rusage` that it wrote.
fn rusage(mut fill: impl FnMut(&mut libc::rusage) -> libc::c_int) -> io::Result<libc::rusage> {
    // SAFETY: the struct holds only integers.
    let mut used = unsafe { std::mem::zeroed() };
    while fill(&mut used) < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(used)
}
