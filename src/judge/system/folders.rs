//! What the judge does to folders that only Unix can.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use crate::judge::ByteSize;

/// Makes `name` lead to `target`.
pub fn link(name: &Path, target: &str) -> io::Result<()> {
    symlink(target, name)
}

/// A folder of this user's, and not a link to one.
pub fn is_own_folder(path: &Path) -> bool {
    let user = rustix::process::geteuid().as_raw();
    (path.symlink_metadata()).is_ok_and(|folder| folder.is_dir() && folder.uid() == user)
}

/// Gives its owner every right, and others none.
pub fn give_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

pub fn free_space(folder: &Path) -> io::Result<ByteSize> {
    let disk = rustix::fs::statvfs(folder)?;
    // A file system without a size, such as ramfs, has no blocks to count.
    let free = if disk.f_blocks == 0 {
        u64::MAX
    } else {
        disk.f_bavail
    };
    Ok(ByteSize::bytes(free.saturating_mul(disk.f_frsize)))
}

/// Removes whatever a program left, however deep it is nested and whatever its modes are.
pub fn remove_tree(root: &Path) -> io::Result<()> {
    if fs::remove_dir(root).is_ok() {
        return Ok(());
    }
    if !root.symlink_metadata()?.is_dir() {
        return fs::remove_file(root);
    }
    give_to_owner(root)?;
    let mut spare_names = (0u64..).map(|number| root.join(number.to_string()));
    let mut waiting = vec![root.to_owned()];
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            give_to_owner(&path)?;
            // Moved to the top, so that no path grows too long.
            if folder != root
                && let Some(spare) = spare_names.find(|name| !name.exists())
            {
                fs::rename(&path, &spare)?;
                path = spare;
            }
            waiting.push(path);
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(root)
}
