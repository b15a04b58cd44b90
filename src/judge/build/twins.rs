//! Identical sources in one job, which are compiled once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::judge::{Fingerprint, RunError};
use crate::lock::locked;

/// The compiler's complaint, if it has one.
type Complaint = Option<String>;

#[derive(Default)]
pub struct BuildDedup(Mutex<HashMap<Fingerprint, Arc<Mutex<Complaint>>>>);

impl BuildDedup {
    /// Waits for a twin that is being built, which `build` then finds in the cache. The cache keeps
    /// no complaint, so that is remembered here.
    pub fn in_turn(
        &self,
        key: Fingerprint,
        build: impl FnOnce() -> Result<Complaint, RunError>,
    ) -> Result<Complaint, RunError> {
        let mut all = locked(&self.0);
        let shared = Arc::clone(all.entry(key).or_default());
        drop(all);
        let mut complaint = locked(&shared);
        if complaint.is_none() {
            *complaint = build()?;
        }
        Ok(complaint.clone())
    }
}
