//! Detecting whether a temporary folder is in use, by its lock file, and whether another program
//! has a file open on Windows.

use std::fs::File;
use std::io;
use std::path::Path;

use super::atomic::folder_of;
use crate::text::is_sharing_violation;

/// A held lock file. The lock ends when this is dropped, or the process ends.
pub struct InUse {
    _file: File,
}

impl InUse {
    /// Creates the lock file at `path` and locks it. On a file system without locks no file is
    /// created, so the folder is never treated as abandoned.
    pub fn mark(path: &Path) -> io::Result<Self> {
        // Lock the file before moving it to `path`, so that no other process can see it unlocked.
        let file = tempfile::NamedTempFile::new_in(folder_of(path))?;
        let file = match file.as_file().lock() {
            Ok(()) => file.persist(path)?,
            Err(_) => file.into_file(),
        };
        Ok(Self { _file: file })
    }

    /// Returns whether a process holds the lock, or None if there is no such lock file.
    pub fn is_held(path: &Path) -> Option<bool> {
        Some(File::open(path).ok()?.try_lock_shared().is_err())
    }
}

/// Fails if another program keeps the file from being replaced, as Excel does.
pub fn check_replaceable(file: &Path) -> io::Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }

    let mut options = File::options();
    /// The Windows access right that is needed to delete or rename a file.
    #[cfg(windows)]
    const DELETE: u32 = 0x1_0000;
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, DELETE);
    match options.read(true).open(file) {
        Err(error) if is_sharing_violation(&error) => Err(error),
        _ => Ok(()),
    }
}
