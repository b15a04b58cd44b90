//! Taking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Also after a thread has panicked with it, so that the others can still clean up.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
