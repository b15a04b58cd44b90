//! Handling Ctrl-C and the other termination signals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Status;

/// A signal ends baem at once, unless work has begun that must clean up. Then a second signal does.
pub struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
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
        Self {
            exits_at_once,
            received,
        }
    }

    /// From now on a signal only sets a flag, which the work checks.
    pub fn defer(&self) {
        self.exits_at_once
            .store(self.was_received(), Ordering::SeqCst);
    }

    pub fn was_received(&self) -> bool {
        self.received.load(Ordering::SeqCst)
    }
}
