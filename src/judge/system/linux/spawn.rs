//! Starting a program with a vfork-style `clone`, which does not copy the parent's memory. The
//! parent is the *launcher*, the helper process that starts programs for baem.
//!
//! A normal fork would make a small solver's run take about 50% longer. So the child shares the
//! launcher's memory until its exec, as with `posix_spawn`. `posix_spawn` itself cannot be used,
//! since it cannot enter a sandbox. The drawback is that the child inherits the launcher's peak
//! memory, which `launcher_rss.rs` keeps low.

use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStringExt;
use std::{io, ptr};

use rustix::process::{Pid, WaitOptions, waitpid};

/// The size of the child's stack before its exec. Only the pages that it uses count as memory.
const CHILD_STACK_SIZE: usize = 256 * 1024;

/// The data that `spawn` shares with the child.
struct ChildArgs<'a> {
    prepare: &'a dyn Fn() -> io::Result<()>,
    command: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    /// Set by the child if it could not start the program.
    failure: Option<io::Error>,
}

/// Starts `command`, which must not be empty. The caller must have only one thread.
///
/// `prepare` runs in the child before the exec. The child shares the caller's memory but has its
/// own copy of the file descriptors, so closing one in `prepare` does not affect the caller.
pub fn spawn(
    command: &[OsString],
    environment: &[OsString],
    prepare: &dyn Fn() -> io::Result<()>,
) -> io::Result<Pid> {
    let command = c_strings(command)?;
    let environment = c_strings(environment)?;
    let mut child = ChildArgs {
        prepare,
        command: pointers(&command),
        environment: pointers(&environment),
        failure: None,
    };

    // `u128` elements give the stack the 16-byte alignment that it needs.
    let mut stack = Box::<[u128]>::new_uninit_slice(CHILD_STACK_SIZE / size_of::<u128>());
    let stack_top: *mut MaybeUninit<u128> = stack.as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;

    // SAFETY: `CLONE_VFORK` suspends this process's only thread until the child calls exec or exit.
    // So the child has exclusive access to `child`, `stack` and the allocator, and both locals
    // outlive that access.
    let started =
        unsafe { libc::clone(exec_program, stack_top.cast(), flags, (&raw mut child).cast()) };
    let started = Pid::from_raw(started.max(0)).ok_or_else(io::Error::last_os_error)?;
    let Some(failure) = child.failure else {
        return Ok(started);
    };
    waitpid(Some(started), WaitOptions::empty())?;
    Err(failure)
}

/// Runs in the child, and returns only if the program could not be started.
extern "C" fn exec_program(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `ChildArgs`, and does not touch it meanwhile.
    let child = unsafe { &mut *child.cast::<ChildArgs>() };
    let failure = (child.prepare)().err().unwrap_or_else(|| {
        let command = &child.command;
        let environment = &child.environment;
        // SAFETY: both arrays are null-terminated, and `spawn` owns their strings. Rust ignores
        // SIGPIPE, so the default action is restored for the program. That does not affect the
        // launcher, since signal handlers are not shared.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execvpe(command[0], command.as_ptr(), environment.as_ptr());
        }
        io::Error::last_os_error()
    });
    child.failure = Some(failure);
    1
}

fn c_strings(words: &[OsString]) -> io::Result<Vec<CString>> {
    let strings = words.iter().map(|word| CString::new(word.clone().into_vec()));
    Ok(strings.collect::<Result<_, _>>()?)
}

/// Returns a null-terminated array of pointers to `strings`, as `execvpe` expects.
fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    let string_pointers = strings.iter().map(|string| string.as_ptr());
    string_pointers.chain([ptr::null()]).collect()
}
