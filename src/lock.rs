//! Locking a mutex while ignoring poisoning.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks the mutex even if a thread has panicked while holding it, so that other threads can
/// still clean up.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
