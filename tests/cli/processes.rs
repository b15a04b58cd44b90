//! Helpers to start a child process in a test, and to wait until something has happened.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, test_kill_process};

/// A child process that is killed on drop, so that it ends even if the test fails.
pub struct Started(pub Child);

impl Started {
    /// Starts `command`, and discards its output.
    pub fn quietly(command: &mut Command) -> Self {
        let quiet = command.stdout(Stdio::null()).stderr(Stdio::null());
        Self(quiet.spawn().unwrap())
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Returns whether a process exists with the id `pid`, which is given as text.
pub fn is_running(pid: &str) -> bool {
    test_kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap()).is_ok()
}

/// Waits until `condition` returns true. Panics after two minutes, so that a broken test fails
/// instead of hanging.
#[track_caller]
pub fn wait_for(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "timed out waiting for the condition");
        std::thread::sleep(Duration::from_millis(5));
    }
}
