//! Two checks for use by other processes: whether a temporary folder's lock file is still locked,
//! and whether another program has a file open on Windows.

use std::fs::File;
use std::io;
use std::path::Path;

use super::atomic::folder_of;
use crate::text::is_sharing_violation;

/// Marks a folder as in use, by keeping a lock file locked. The lock is released when this value is
/// dropped or the process ends.
pub struct InUse {
    _file: File,
}

impl InUse {
    /// Creates the lock file at `path` and locks it.
    ///
    /// Other processes delete a folder whose lock file is unlocked, because they take it to be
    /// abandoned. So on a file system without locks, no lock file is created.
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

/// Fails if the file cannot be replaced because another program, such as Excel, has it open. This
/// happens only on Windows.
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
