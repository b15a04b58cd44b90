//! Handles Ctrl-C and the other signals that ask baem to stop.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::thread::{Builder, sleep};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::exit::{CommandError, Status};
use crate::files::draft::Draft;
use crate::progress::{Phase, Progress};
use crate::text::ToMessage;

/// How long work may take to notice a signal before baem exits by force. Simulating a long game or
/// reading from a pipe never checks for signals.
const GRACE: Duration = Duration::from_millis(450);
/// The longer grace period while results are being saved. Saving is quick, so this period runs out
/// only if saving hangs.
const GRACE_WHILE_SAVING: Duration = Duration::from_secs(10);
/// How long a forced exit waits for half-written temporary files to be removed. The next run
/// removes any leftovers.
const CLEANUP_TIMEOUT: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// The state of the signal handlers.
///
/// At first a signal ends baem at once. After `defer`, a signal only sets a flag, so that the work
/// can clean up. A second signal, or the end of a short grace period, then ends baem.
pub struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
    is_saving: Arc<AtomicBool>,
    /// Starts the thread that ends baem after the grace period.
    watchdog: Once,
}

/// A `Progress` that only reports whether a signal has arrived. It is for code that must own its
/// `Progress`, and so cannot borrow the console.
pub struct InterruptFlag(Arc<AtomicBool>);

impl Progress for InterruptFlag {
    fn begin(&self, _: Phase, _: u64) {}

    fn advance(&self, _: u64) {}

    fn is_interrupted(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

impl Interrupt {
    /// Installs the signal handlers.
    pub fn listen() -> Self {
        let exits_at_once = Arc::new(AtomicBool::new(true));
        let received = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            let code = Status::Interrupted as i32;
            // The handlers run in the order of registration. The first ends baem if `exits_at_once`
            // is set. The second sets that flag, so that the next signal ends baem. If registration
            // fails, the signal keeps its default action, which also ends baem.
            flag::register_conditional_shutdown(signal, code, Arc::clone(&exits_at_once))
                .and_then(|_| flag::register(signal, Arc::clone(&exits_at_once)))
                .and_then(|_| flag::register(signal, Arc::clone(&received)))
                .ok();
        }
        // By default, writing a file larger than `ulimit -f` allows kills the process with SIGXFSZ.
        // Catch that signal, so that the write fails with an error that baem can report.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
        Self { exits_at_once, received, is_saving: Arc::default(), watchdog: Once::new() }
    }

    /// Makes the next signal only set a flag, which the work checks.
    pub fn defer(&self) {
        self.watchdog.call_once(|| {
            let received = Arc::clone(&self.received);
            let is_saving = Arc::clone(&self.is_saving);
            // If the thread cannot be started, a second signal still ends baem.
            Builder::new().spawn(move || exit_after_grace(&received, &is_saving)).ok();
        });
        self.exits_at_once.store(self.was_received(), Ordering::SeqCst);
    }

    /// Marks whether the current work saves its results after a signal. Such work gets a longer
    /// grace period.
    pub fn set_saving(&self, is_saving: bool) {
        self.is_saving.store(is_saving, Ordering::SeqCst);
    }

    pub fn flag(&self) -> InterruptFlag {
        InterruptFlag(Arc::clone(&self.received))
    }

    pub fn was_received(&self) -> bool {
        self.received.load(Ordering::SeqCst)
    }
}

/// Waits for a signal, gives the work time to stop by itself, and then ends the process.
fn exit_after_grace(received: &AtomicBool, is_saving: &AtomicBool) {
    while !received.load(Ordering::SeqCst) {
        sleep(POLL_INTERVAL);
    }

    let signalled_at = Instant::now();
    let mut last_saving_at = signalled_at;
    while last_saving_at.elapsed() < GRACE && signalled_at.elapsed() < GRACE_WHILE_SAVING {
        sleep(POLL_INTERVAL);
        if is_saving.load(Ordering::SeqCst) {
            last_saving_at = Instant::now();
        }
    }

    // The cleanup gets a thread of its own, because stderr or the disk may block.
    let cleanup = Builder::new().spawn(|| {
        writeln!(io::stderr(), "{}", CommandError::Interrupted.to_message()).ok();
        Draft::remove_all();
    });
    if let Ok(cleanup) = cleanup {
        let started_at = Instant::now();
        while !cleanup.is_finished() && started_at.elapsed() < CLEANUP_TIMEOUT {
            sleep(POLL_INTERVAL);
        }
    }
    low_level::exit(Status::Interrupted as i32);
}
