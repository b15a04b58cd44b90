//! The Windows version of the judge's folder operations.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::judge::ByteSize;

/// Returns the folder for jobs' temporary files. Uses `ProgramData` if `TEMP` is not ASCII: `TEMP`
/// contains the user name, and several MinGW releases fail on Korean paths.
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

/// Free space is not queried, so a full disk shows as the compiler's own error.
pub fn free_space(_folder: &Path) -> io::Result<ByteSize> {
    Err(io::ErrorKind::Unsupported.into())
}
