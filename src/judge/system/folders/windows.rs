//! Folder operations on Windows. They have the same signatures as those in `unix.rs`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::judge::ByteSize;

/// Returns the folder in which baem creates its temporary folders.
///
/// This is normally `TEMP`. But that path contains the user name, which may be Korean, and several
/// MinGW releases fail on paths that are not ASCII. So `ProgramData` is used if `TEMP` is not
/// ASCII.
pub fn scratch_parent() -> PathBuf {
    let default_folder = env::temp_dir();
    match env::var_os("ProgramData") {
        Some(shared) if !default_folder.as_os_str().is_ascii() => shared.into(),
        _ => default_folder,
    }
}

/// Does nothing, since Windows has no `/dev`.
pub fn link_to_device(_name: &Path, _target: &str) -> io::Result<()> {
    Ok(())
}

/// Tells whether `path` is a folder, and not a link to one. The owner is not checked on Windows.
pub fn is_own_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir())
}

/// On Windows this only clears the read-only attribute, which would prevent removal.
pub fn restrict_to_owner(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    #[expect(clippy::permissions_set_readonly_false, reason = "it grants no right here")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Always fails, since this is not implemented on Windows. If the disk is full, the user sees the
/// compiler's error message instead of a message from baem.
pub fn free_space(_folder: &Path) -> io::Result<ByteSize> {
    Err(io::ErrorKind::Unsupported.into())
}
