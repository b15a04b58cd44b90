//! Folder operations on Unix: owners, permissions, links and free space.

pub use std::env::temp_dir as scratch_parent;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use crate::judge::ByteSize;

/// Makes `name` a link to `target`, which is `/dev` or a path in it.
pub fn link_to_device(name: &Path, target: &str) -> io::Result<()> {
    symlink(target, name)
}

/// Tells whether `path` is a folder that the user owns, and not a link to one.
pub fn is_own_folder(path: &Path) -> bool {
    let user = rustix::process::geteuid().as_raw();
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir() && folder.uid() == user)
}

/// Gives the owner full access to `path`, and everyone else none.
pub fn restrict_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

pub fn free_space(folder: &Path) -> io::Result<ByteSize> {
    let disk = rustix::fs::statvfs(folder)?;
    // A file system without a fixed size, such as ramfs, reports zero blocks. Treat it as
    // unlimited.
    let free = if disk.f_blocks == 0 { u64::MAX } else { disk.f_bavail };
    Ok(ByteSize::bytes(free.saturating_mul(disk.f_frsize)))
}
