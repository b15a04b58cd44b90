//! Folders on Windows, where each user has a temporary folder that is closed to others.

use std::path::Path;
use std::{fs, io};

use crate::judge::ByteSize;

/// There is no `/dev` to lead to.
pub fn link_to_device(_name: &Path, _target: &str) -> io::Result<()> {
    Ok(())
}

pub fn is_own_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir())
}

/// A file that is marked read-only could not be removed.
pub fn give_to_owner(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    #[expect(
        clippy::permissions_set_readonly_false,
        reason = "it grants no right here"
    )]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Not asked for, so a full disk shows as the compiler's own complaint.
pub fn free_space(_folder: &Path) -> io::Result<ByteSize> {
    Err(io::ErrorKind::Unsupported.into())
}
