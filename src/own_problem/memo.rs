//! Remembering what a problem's programs printed, so that many solvers share one run of them.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use crate::lock::locked;

/// The memory that an entry takes besides the bytes of its value, roughly.
const BYTES_PER_ENTRY: usize = 256;

/// A cache that takes no new entry once it is full. The earliest entries are the ones worth
/// keeping, since `stress` starts each solver on the same first cases.
pub struct Memo<Key, Value> {
    entries: Mutex<HashMap<Key, Arc<OnceLock<Value>>>>,
    bytes: AtomicUsize,
    max_bytes: usize,
    bytes_of: fn(&Value) -> usize,
}

impl<Key: Eq + Hash, Value: Clone> Memo<Key, Value> {
    pub fn new(max_bytes: usize, bytes_of: fn(&Value) -> usize) -> Self {
        Self { entries: Mutex::default(), bytes: AtomicUsize::new(0), max_bytes, bytes_of }
    }

    /// Returns the value for `key`, and calls `compute` if it is not known. A thread that asks for
    /// a value which another thread is computing waits for the result.
    pub fn get(&self, key: Key, compute: impl FnOnce() -> Value) -> Value {
        let Some(slot) = self.slot(key) else {
            return compute();
        };
        let value = slot.get_or_init(|| {
            let value = compute();
            self.bytes.fetch_add((self.bytes_of)(&value) + BYTES_PER_ENTRY, Ordering::Relaxed);
            value
        });
        value.clone()
    }

    /// Returns the place for the value of `key`, or `None` if the key is new and the cache is full.
    fn slot(&self, key: Key) -> Option<Arc<OnceLock<Value>>> {
        let mut entries = locked(&self.entries);
        if self.bytes.load(Ordering::Relaxed) < self.max_bytes {
            Some(Arc::clone(entries.entry(key).or_default()))
        } else {
            entries.get(&key).cloned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_keeps_its_first_entries_and_takes_no_more() {
        let memo = Memo::new(1000, String::len);
        assert_eq!(memo.get(1, || "a".repeat(1000)).len(), 1000);
        assert_eq!(memo.get(2, || "first".into()), "first");
        assert_eq!(memo.get(2, || "second".into()), "second");
        assert_eq!(memo.get(1, String::new).len(), 1000);
    }
}
