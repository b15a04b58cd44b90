//! Starting a program under resource limits, and killing and reaping it with all its descendants.
//! This code runs in the *launcher*, the helper process that starts programs for baem.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, chdir, getpid, getrlimit, kill_process,
    kill_process_group, set_parent_process_death_signal, setrlimit, setsid, waitid,
};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::confinement::{Confinement, Confiner};
use super::proc_snapshot::{ProcSnapshot, children_of};
use super::protocol::LauncherError;
use super::spawn::spawn;
use crate::judge::system::{Exit, Launch};
use crate::judge::{ByteSize, Usage};
use crate::text::ToMessage;

const MAX_OPEN_FILES: u64 = 1024;
/// How long to keep trying to kill orphans.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// A running program. Dropping it kills it, with everything that it started.
pub struct Processes {
    /// The first process. This is `None` once it has been reaped, since its pid may then be reused.
    leader: Option<Pid>,
    started: Instant,
}

impl Processes {
    /// Starts a program. The launcher normally enforces the CPU limit. In case it fails to, the
    /// kernel kills the program once it has used `kernel_cpu_limit` of CPU time.
    pub fn start(
        launch: &Launch,
        sandbox: Option<&mut Confiner>,
        stdin: &File,
        [stdout, stderr]: [OwnedFd; 2],
        kernel_cpu_limit: Duration,
    ) -> io::Result<Self> {
        let environment = environment(launch, sandbox.is_some());
        let confinement = sandbox.map(|confiner| confiner.prepare(launch));
        let confinement = confinement.transpose()?;
        let prepare = || {
            dup2_stdin(stdin)?;
            dup2_stdout(&stdout)?;
            dup2_stderr(&stderr)?;
            chdir(&launch.folder)?;
            prepare_child(launch, kernel_cpu_limit)?;
            let entered = confinement.as_ref().map_or(Ok(()), Confinement::enter);
            entered.map_err(|cause| LauncherError::SandboxFailed(cause.to_message()).into())
        };

        Launch::retry_if_busy(|| {
            let started = Instant::now();
            let leader = Some(spawn(&launch.command, &environment, &prepare)?);
            Ok(Self { leader, started })
        })
    }

    /// Tells whether the first process has exited, without reaping it.
    pub fn has_exited(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.leader.map_or(Ok(true), |leader| Ok(waitid(WaitId::Pid(leader), peek)?.is_some()))
    }

    /// Samples all descendants of the launcher, which all belong to this program.
    pub fn snapshot(&self) -> ProcSnapshot {
        let mut children = children_of(getpid());
        // Add the leader explicitly, since some kernels have no `children` file in `/proc`.
        children.extend(self.leader.filter(|leader| !children.contains(leader)));
        ProcSnapshot::of(children)
    }

    pub fn leader(&self) -> Option<Pid> {
        self.leader
    }

    /// Returns the CPU time of the first process, summed over its threads. This is much more
    /// precise than the clock ticks in `/proc`.
    pub fn leader_cpu_time(&self) -> Option<Duration> {
        let leader = self.leader?.as_raw_pid();
        let mut clock = 0;
        let mut time = libc::timespec::default();
        // SAFETY: both pointers are to live locals of the right types. No safe wrapper gives the
        // clock of another process.
        let is_read = unsafe {
            libc::clock_getcpuclockid(leader, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// Kills any remaining processes, and returns the program's exit and its resource usage as
    /// reported by the kernel.
    pub fn end(&mut self) -> io::Result<(Exit, Usage)> {
        let leader = self.leader.take().ok_or(io::ErrorKind::NotFound)?;
        let mut usage = Usage { wall: self.started.elapsed(), ..Usage::default() };
        kill_process_group(leader, Signal::KILL).ok();
        let status = reap(leader.as_raw_pid(), 0, &mut usage)?.unwrap_or_default();

        // Kill the processes that left the process group. The launcher is a subreaper, so orphans
        // become its children. The loop ends when `reap` fails because no child is left.
        let sweep_start = Instant::now();
        while let Ok(reaped) = reap(-1, libc::WNOHANG, &mut usage) {
            if reaped.is_none() {
                if sweep_start.elapsed() > KILL_TIMEOUT {
                    return Err(LauncherError::Unkillable.into());
                }
                for orphan in children_of(getpid()) {
                    kill_process(orphan, Signal::KILL).ok();
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok((Exit::of(status), usage))
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        self.end().ok();
    }
}

/// Creates an in-memory file to serve as stdin. Like the stdin on an online judge, it ends with
/// EOF, never blocks, and can be opened as `/dev/stdin`.
pub fn input_file() -> io::Result<File> {
    Ok(memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

/// Tells whether the kernel has `memfd_create`, which a launcher needs and WSL 1 lacks. If the call
/// fails for an unrelated reason, such as running out of descriptors, this returns true.
pub fn is_supported() -> bool {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    !input_file()
        .is_err_and(|error| matches!(error.kind(), Unsupported | PermissionDenied | InvalidInput))
}

/// Returns the hard stack limit that programs inherit, or `None` if it is unlimited.
pub fn stack_limit() -> Option<ByteSize> {
    getrlimit(Resource::Stack).maximum.map(ByteSize::bytes)
}

/// Returns the program's environment as `NAME=value` strings. A sandboxed program does not inherit
/// the launcher's environment.
fn environment(launch: &Launch, is_confined: bool) -> Vec<OsString> {
    let mut variables: BTreeMap<_, _> = if is_confined {
        [("HOME".into(), launch.temporary.clone())].into()
    } else {
        std::env::vars_os().collect()
    };
    variables.insert("TMPDIR".into(), launch.temporary.clone());
    variables.extend(launch.variables.iter().cloned());
    let pairs = variables.into_iter();
    pairs.map(|(name, value)| [name, value].join(OsStr::new("="))).collect()
}

/// Sets the session and the resource limits. It runs in the child, before the exec.
fn prepare_child(launch: &Launch, kernel_cpu_limit: Duration) -> io::Result<()> {
    // A new session puts the program and its children in one process group, so that one signal
    // kills them all. It also detaches them from the user's terminal.
    setsid()?;
    set_parent_process_death_signal(Some(Signal::KILL))?;

    for (resource, wanted) in [
        // The stack is unlimited by default, as on online judges. A large finite limit would not
        // do, since glibc would also use it as the stack size of every new thread.
        (Resource::Stack, launch.stack.map(ByteSize::as_bytes)),
        (Resource::Core, Some(0)),
        (Resource::Nofile, Some(MAX_OPEN_FILES)),
        // The kernel enforces these two only as a fallback: they are just above the limits at which
        // the launcher kills a program.
        (Resource::Fsize, Some(launch.limits.files.as_bytes() + 1)),
        (Resource::Cpu, Some(kernel_cpu_limit.as_secs())),
    ] {
        let ceiling = getrlimit(resource).maximum;
        let maximum = wanted.into_iter().chain(ceiling).min();
        let current = maximum;
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    Ok(())
}

/// Waits for a child and adds what it used to `total`. Returns `None` if `WNOHANG` finds all
/// children still running.
fn reap(pid: libc::pid_t, flags: libc::c_int, total: &mut Usage) -> io::Result<Option<ExitStatus>> {
    let mut status = 0;
    let mut used = MaybeUninit::<libc::rusage>::zeroed();
    // SAFETY: both pointers are to live locals of the right types, and all zeros is a valid
    // `rusage`. No safe wrapper gives the usage of one child.
    let (reaped, used) =
        unsafe { (libc::wait4(pid, &mut status, flags, used.as_mut_ptr()), used.assume_init()) };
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
