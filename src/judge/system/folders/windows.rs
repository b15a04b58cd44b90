//! The Windows version of the judge's folder operations. Each user's temporary folder is already
//! private there.

use std::path::Path;
use std::{fs, io};

use crate::judge::ByteSize;

/// Windows has no `/dev`.
pub fn link_to_device(_name: &Path, _target: &str) -> io::Result<()> {
    Ok(())
}

pub fn is_own_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir())
}

/// A file that is marked read-only could not be removed.
pub fn restrict_to_owner(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    #[expect(
        clippy::permissions_set_readonly_false,
        reason = "it grants no right here"
    )]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Free space is not queried, so a full disk shows as the compiler's own error.
pub fn free_space(_folder: &Path) -> io::Result<ByteSize> {
    Err(io::ErrorKind::Unsupported.into())
}
