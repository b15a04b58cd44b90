//! A lock file that tells a temporary folder in use from one that a killed process left.

use std::fs::File;
use std::io;
use std::path::Path;

use super::atomic::folder_of;

/// The lock ends when this is dropped, or the process ends.
pub struct InUse {
    _file: File,
}

impl InUse {
    /// On a file system without locks no file is made, so the folder is never taken as abandoned.
    pub fn mark(path: &Path) -> io::Result<Self> {
        // Locked before it gets its name, or another process could find it unlocked.
        let file = tempfile::NamedTempFile::new_in(folder_of(path))?;
        let _file = match file.as_file().lock() {
            Ok(()) => file.persist(path)?,
            Err(_) => file.into_file(),
        };
        Ok(Self { _file })
    }

    /// None if there is no such lock file.
    pub fn is_held(path: &Path) -> Option<bool> {
        Some(File::open(path).ok()?.try_lock_shared().is_err())
    }
}
