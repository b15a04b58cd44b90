//! How long work tells of its progress, and learns that it should stop.

use crate::files::Fault;

pub trait Progress: Sync {
    fn begin(&self, phase: &'static str, steps: u64);
    fn advance(&self);
    fn is_interrupted(&self) -> bool;

    fn check_interrupt(&self) -> Result<(), Halt> {
        if self.is_interrupted() {
            Err(Halt::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// Why work ended before it was done.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Fault(#[from] Fault),
}
