//! Ctrl-C and the other signals that would end baem.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Status;

/// A signal ends baem at once, unless work has begun that must clean up. Then a second one does.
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
            // Should this fail, the signal keeps its default, which ends baem too.
            flag::register_conditional_shutdown(signal, code, Arc::clone(&exits_at_once))
                .and_then(|_| flag::register(signal, Arc::clone(&exits_at_once)))
                .and_then(|_| flag::register(signal, Arc::clone(&received)))
                .ok();
        }
        // With a handler, passing `ulimit -f` is an error that can be told, like a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
        Self {
            exits_at_once,
            received,
        }
    }

    /// From now on the work itself looks out for a signal.
    pub fn defer(&self) {
        self.exits_at_once
            .store(self.was_received(), Ordering::SeqCst);
    }

    pub fn was_received(&self) -> bool {
        self.received.load(Ordering::SeqCst)
    }
}
