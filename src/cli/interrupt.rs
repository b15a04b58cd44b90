//! Handling Ctrl-C and the other termination signals.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::thread::{Builder, sleep};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::exit::{CommandError, Status};
use crate::files::draft::Draft;
use crate::text::ToMessage;

/// How long work may take to notice a signal. One long game, or a read from a pipe, cannot.
const GRACE: Duration = Duration::from_millis(450);
/// The same while results are being saved. That is quick, so only a fault ends this way.
const GRACE_WHILE_SAVING: Duration = Duration::from_secs(10);
/// How long a forced exit waits for drafts to be removed. The next run removes the rest.
const CLEANUP: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(25);

/// A signal ends baem at once, unless work has begun that must clean up. Then a second signal does,
/// or the end of a short grace.
pub struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
    is_saving: Arc<AtomicBool>,
    watchdog: Once,
}

impl Interrupt {
    pub fn listen() -> Self {
        let exits_at_once = Arc::new(AtomicBool::new(true));
        let received = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            let code = Status::Interrupted as i32;
            // If this fails, the signal keeps its default action, which also ends baem.
            flag::register_conditional_shutdown(signal, code, Arc::clone(&exits_at_once))
                .and_then(|_| flag::register(signal, Arc::clone(&exits_at_once)))
                .and_then(|_| flag::register(signal, Arc::clone(&received)))
                .ok();
        }
        // With a handler, exceeding `ulimit -f` is an I/O error that can be reported, like a full
        // disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
        Self { exits_at_once, received, is_saving: Arc::default(), watchdog: Once::new() }
    }

    /// From now on a signal only sets a flag, which the work checks.
    pub fn defer(&self) {
        self.watchdog.call_once(|| {
            let (received, is_saving) = (Arc::clone(&self.received), Arc::clone(&self.is_saving));
            // Without the thread, a second signal still ends baem.
            let watchdog = move || exit_after_grace(&received, &is_saving);
            Builder::new().spawn(watchdog).ok();
        });
        self.exits_at_once.store(self.was_received(), Ordering::SeqCst);
    }

    /// Whether the work has results that it saves after a signal.
    pub fn set_saving(&self, is_saving: bool) {
        self.is_saving.store(is_saving, Ordering::SeqCst);
    }

    pub fn was_received(&self) -> bool {
        self.received.load(Ordering::SeqCst)
    }
}

fn exit_after_grace(received: &AtomicBool, is_saving: &AtomicBool) {
    while !received.load(Ordering::SeqCst) {
        sleep(POLL);
    }
    let (start, mut idle_since) = (Instant::now(), Instant::now());
    while idle_since.elapsed() < GRACE && start.elapsed() < GRACE_WHILE_SAVING {
        sleep(POLL);
        if is_saving.load(Ordering::SeqCst) {
            idle_since = Instant::now();
        }
    }
    // On a thread of its own, since stderr or the disk may block.
    let cleanup = Builder::new().spawn(|| {
        writeln!(io::stderr(), "{}", CommandError::Interrupted.to_message()).ok();
        Draft::remove_all();
    });
    let start = Instant::now();
    while cleanup.iter().any(|it| !it.is_finished()) && start.elapsed() < CLEANUP {
        sleep(POLL);
    }
    low_level::exit(Status::Interrupted as i32);
}
