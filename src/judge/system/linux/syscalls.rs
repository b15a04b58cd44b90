//! The sandbox's seccomp filters, which block the system calls that Landlock does not cover.
//!
//! The *launcher* is the helper process that starts programs for baem. It installs the large
//! filters once, and its programs inherit them. Each program then adds a small filter that blocks
//! the calls that only the launcher may make. If two filters return an error for a call, the error
//! of the filter that was installed later is used.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Result, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};

use crate::judge::system::Role;

/// Builds a list of system calls. The calls after the `;` are legacy calls that are included only
/// on x86-64.
macro_rules! calls {
    ($($call:ident)* ; $($older:ident)*) => {
        &[$($call,)* $(#[cfg(target_arch = "x86_64")] $older,)*]
    };
}

/// The allow list. Other calls fail with ENOSYS, so that libraries fall back to listed calls. This
/// also blocks io_uring, the x32 calls, `clone3` (whose flags a filter cannot see) and future
/// calls.
const ALLOWED: &[c_long] = calls![
    // Files, which Landlock guards.
    SYS_openat SYS_close SYS_close_range SYS_read SYS_readv SYS_pread64 SYS_preadv SYS_preadv2
    SYS_write SYS_writev SYS_pwrite64 SYS_pwritev SYS_pwritev2 SYS_lseek SYS_fstat SYS_newfstatat
    SYS_statx SYS_statfs SYS_fstatfs SYS_faccessat SYS_faccessat2 SYS_readlinkat SYS_getdents64
    SYS_getcwd SYS_chdir SYS_fchdir SYS_mkdirat SYS_mknodat SYS_unlinkat SYS_renameat2 SYS_linkat
    SYS_symlinkat SYS_ftruncate SYS_fsync SYS_fdatasync SYS_flock SYS_fcntl SYS_ioctl SYS_umask
    SYS_dup SYS_dup3 SYS_pipe2 SYS_splice SYS_copy_file_range SYS_memfd_create SYS_renameat
    // Memory.
    SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_msync SYS_mincore
    SYS_membarrier
    // Threads and processes.
    SYS_clone SYS_execve SYS_execveat SYS_exit SYS_exit_group SYS_wait4 SYS_waitid SYS_futex
    SYS_set_tid_address SYS_set_robust_list SYS_rseq SYS_prctl SYS_sched_yield SYS_setsid
    SYS_setpgid SYS_prlimit64 SYS_setrlimit
    // Signals.
    SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigsuspend SYS_rt_sigpending
    SYS_rt_sigtimedwait SYS_sigaltstack SYS_restart_syscall SYS_kill SYS_tkill SYS_tgkill
    // Time and waiting.
    SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday SYS_times
    SYS_getitimer SYS_setitimer SYS_timer_create SYS_timer_settime SYS_timer_gettime
    SYS_timer_delete SYS_timerfd_create SYS_timerfd_settime SYS_timerfd_gettime SYS_ppoll
    SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_eventfd2
    // Pairs of sockets, which runtimes use as pipes.
    SYS_socketpair SYS_sendto SYS_recvfrom SYS_sendmsg SYS_recvmsg SYS_shutdown SYS_getsockname
    SYS_getpeername SYS_getsockopt SYS_setsockopt
    // Read-only queries.
    SYS_getpid SYS_getppid SYS_gettid SYS_getpgid SYS_getsid SYS_getuid SYS_geteuid SYS_getgid
    SYS_getegid SYS_getresuid SYS_getresgid SYS_getgroups SYS_getrlimit SYS_getrusage
    SYS_getpriority SYS_getcpu SYS_getrandom SYS_uname SYS_sysinfo SYS_capget SYS_sched_getaffinity
    SYS_sched_getparam SYS_sched_getscheduler SYS_sched_get_priority_min SYS_sched_get_priority_max
    // Dropping privileges. Without capabilities, a program cannot switch to another user or group.
    SYS_seccomp SYS_landlock_create_ruleset SYS_landlock_add_rule SYS_landlock_restrict_self
    SYS_capset SYS_setresuid SYS_setresgid;
    SYS_open SYS_creat SYS_stat SYS_lstat SYS_access SYS_readlink SYS_getdents SYS_mkdir SYS_rmdir
    SYS_mknod SYS_unlink SYS_rename SYS_link SYS_symlink SYS_dup2 SYS_pipe SYS_sendfile SYS_fork
    SYS_vfork SYS_arch_prctl SYS_pause SYS_alarm SYS_time SYS_poll SYS_select SYS_epoll_create
    SYS_epoll_wait SYS_eventfd SYS_getpgrp
];

/// Calls that change file attributes, which Landlock does not cover. Compilers need them to
/// succeed, so the filter returns success without running them.
const ATTRIBUTES: &[c_long] = calls![
    SYS_fchmod SYS_fchmodat SYS_fchown SYS_fchownat SYS_utimensat;
    SYS_chmod SYS_chown SYS_lchown SYS_utime SYS_utimes
];

/// These calls fail with EPERM. "Operation not permitted" is clearer to a user than the "Function
/// not implemented" of ENOSYS.
const REFUSED: &[c_long] = calls![SYS_socket SYS_ptrace SYS_truncate;];
/// These calls fail with EOPNOTSUPP. The gold linker and Go's linker ignore that error from
/// `fallocate`, but abort on any other.
const UNSUPPORTED: &[c_long] = calls![SYS_fallocate;];

/// Calls that only a launcher may make. `memfd_create` would let a program bypass its memory limit.
/// `setsid` and `setpgid` would let a process leave its group and survive the kill signal.
const LAUNCHER_ONLY: &[c_long] = calls![SYS_memfd_create SYS_setsid SYS_setpgid;];
const FORKS: &[c_long] = calls![; SYS_fork SYS_vfork];

/// The system calls that a filter matches, each with rules on its arguments. A call matches if it
/// has no rules, or if its arguments satisfy any one rule.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<SeccompRule>>);

/// A condition on the lower 32 bits of an argument: the argument's index, an operator and a value.
type ArgumentTest = (u8, SeccompCmpOp, c_int);

impl Calls {
    fn of(calls: &[c_long]) -> Self {
        Self::default().and(calls)
    }

    fn and(mut self, calls: &[c_long]) -> Self {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
        self
    }

    /// Adds a rule that matches `call` if its arguments pass all `tests`. If `call` had no rules
    /// and therefore always matched, it now matches only under this rule.
    fn add(&mut self, call: c_long, tests: impl IntoIterator<Item = ArgumentTest>) -> Result<()> {
        let conditions = tests.into_iter().map(|(index, comparison, value)| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)
        });
        let rule = SeccompRule::new(conditions.collect::<std::result::Result<_, _>>()?)?;
        self.0.entry(call).or_default().push(rule);
        Ok(())
    }

    /// Also matches the calls that create a process, but not a `clone` that creates a thread.
    fn and_new_processes(mut self) -> Result<Self> {
        self.add(SYS_clone, [masked(0, CLONE_THREAD, 0)])?;
        Ok(self.and(FORKS))
    }

    fn compile(self, matched: SeccompAction, otherwise: SeccompAction) -> Result<Filter> {
        let filter = SeccompFilter::new(self.0, otherwise, matched, ARCH.try_into()?)?;
        Ok(Filter(filter.try_into()?))
    }

    /// Compiles a filter that gives the matched calls this error, and allows all others.
    fn returning_errno(self, error: c_int) -> Result<Filter> {
        self.compile(SeccompAction::Errno(error as u32), SeccompAction::Allow)
    }
}

pub struct Filter(BpfProgram);

impl Filter {
    /// Installs the filter permanently for the calling thread, and for the threads and processes
    /// that it later starts.
    pub fn apply(&self) -> Result<()> {
        apply_filter(&self.0)
    }
}

/// Returns the test `argument & mask == value`, for the argument at `index`.
fn masked(index: u8, mask: c_int, value: c_int) -> ArgumentTest {
    (index, MaskedEq(mask.cast_unsigned().into()), value)
}

/// Tells whether seccomp works here, by installing a filter in a spare thread.
pub fn is_seccomp_available() -> bool {
    // A filter applies only to the thread that installs it, so the trial leaves baem unfiltered.
    let trial =
        std::thread::Builder::new().spawn(|| Calls::of(REFUSED).returning_errno(EPERM)?.apply());
    trial.is_ok_and(|trial| matches!(trial.join(), Ok(Ok(()))))
}

/// Installs the filters that a launcher and all its programs share.
pub fn filter_launcher() -> Result<()> {
    let unknown = SeccompAction::Errno(ENOSYS as u32);
    Calls::of(ALLOWED).compile(SeccompAction::Allow, unknown)?.apply()?;
    Calls::of(ATTRIBUTES).returning_errno(0)?.apply()?;
    Calls::of(UNSUPPORTED).returning_errno(EOPNOTSUPP)?.apply()?;
    escaping_calls()?.returning_errno(EPERM)?.apply()
}

/// Returns the calls that must fail with EPERM: those in `REFUSED`, and allowed calls whose
/// arguments would let a program affect something outside the sandbox.
fn escaping_calls() -> Result<Calls> {
    // From the kernel's `fcntl.h`; the libc crate lacks it.
    const F_SETOWN_EX: c_int = 15;
    /// The bits of a socket's `type` argument that give its kind. The other bits are flags.
    const SOCKET_KIND: c_int = 0xF;
    let mut calls = Calls::of(REFUSED);

    // Block access to the resource limits of other processes. A pid of 0 means the caller.
    calls.add(SYS_prlimit64, [(0, Ne, 0)])?;
    // Block the `fcntl` commands that make the kernel send signals to a process. Also block file
    // leases, which stall other processes that open the file.
    for command in [F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY] {
        calls.add(SYS_fcntl, [(1, Eq, command)])?;
    }

    // Block every `ioctl` request except these.
    let harmless = [TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    calls.add(SYS_ioctl, harmless.map(|request| (1, Ne, request as c_int)))?;
    // Allow only connection-oriented Unix socket pairs. A datagram socket can send to any address,
    // even if it is part of a pair.
    calls.add(SYS_socketpair, [(0, Ne, AF_UNIX)])?;

    for kind in [SOCK_DGRAM, SOCK_RAW] {
        calls.add(SYS_socketpair, [masked(1, SOCKET_KIND, kind)])?;
    }

    // Block user namespaces and `CLONE_PARENT`. Other namespaces need a capability that programs
    // lack.
    for flag in [CLONE_NEWUSER, CLONE_PARENT] {
        calls.add(SYS_clone, [masked(0, flag, flag)])?;
    }

    // Block `O_TRUNC` without write access, which Landlock does not catch before version 3.
    for mode in [O_RDONLY, O_ACCMODE] {
        let truncates = |index| [masked(index, O_ACCMODE | O_TRUNC, mode | O_TRUNC)];
        calls.add(SYS_openat, truncates(2))?;
        #[cfg(target_arch = "x86_64")]
        calls.add(SYS_open, truncates(1))?;
    }
    Ok(calls)
}

/// Returns the filter that a program in this role adds before its exec.
pub fn filter_for(role: Role) -> Result<Filter> {
    let mut calls = Calls::of(LAUNCHER_ONLY);
    if role != Role::Compiler {
        calls = calls.and(ATTRIBUTES);
        // Block `utimensat` only if it has a path. With a null path it acts on an open file, as
        // `touch` does, and the launcher's filter turns that into a successful no-op.
        calls.add(SYS_utimensat, [(1, Ne, 0)])?;
    }
    if role == Role::Solver {
        calls = calls.and_new_processes()?;
    }
    calls.returning_errno(EPERM)
}

/// Returns a filter that blocks new processes, as an array of `struct sock_filter`. It is for the
/// Python host, an interpreter that forks for each run and installs the filter in each fork.
pub fn no_process_filter() -> Result<Vec<u8>> {
    let Filter(program) = Calls::default().and_new_processes()?.returning_errno(EPERM)?;
    let instructions = program.iter().map(|instruction| {
        [
            &instruction.code.to_ne_bytes()[..],
            &[instruction.jt, instruction.jf],
            &instruction.k.to_ne_bytes(),
        ]
        .concat()
    });
    Ok(instructions.flatten().collect())
}

/// Allows signals only to the process `own_pid` and its group. This is for kernels whose Landlock
/// cannot restrict signals.
pub fn filter_signals(own_pid: pid_t) -> Result<()> {
    let mut calls = Calls::default();
    // For `kill`, a negative pid means that process group, and 0 means the caller's group.
    calls.add(SYS_kill, [own_pid, -own_pid, 0].map(|target| (0, Ne, target)))?;
    calls.add(SYS_tkill, [(0, Ne, own_pid)])?;
    calls.add(SYS_tgkill, [(0, Ne, own_pid)])?;
    calls.returning_errno(EPERM)?.apply()
}
