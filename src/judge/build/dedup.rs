//! Compiling identical sources of one job only once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::compilation::Compiled;
use crate::judge::log_event::JudgeEvent;
use crate::judge::{Cause, Fingerprint};
use crate::lock::locked;

/// A lock for each build, with its compile error, which the cache does not keep.
#[derive(Default)]
pub struct BuildDedup(Mutex<HashMap<Fingerprint, Arc<Mutex<Option<Cause>>>>>);

impl BuildDedup {
    /// Waits for an identical source that is being built, which `build` then finds in the cache.
    pub fn with_lock(
        &self,
        key: Fingerprint,
        name: &str,
        build: impl FnOnce() -> Compiled,
    ) -> Compiled {
        let shared = Arc::clone(locked(&self.0).entry(key).or_default());
        let mut failure = locked(&shared);
        match *failure {
            Some(_) => JudgeEvent::SameCompileError.log(name),
            None => *failure = build()?,
        }
        Ok(failure.clone())
    }
}
