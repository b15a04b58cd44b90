//! Folder operations that differ between operating systems: permissions, links, free space and
//! removal.

use std::path::Path;
use std::{fs, io};

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{free_space, is_own_folder, link_to_device, restrict_to_owner, scratch_parent};
#[cfg(windows)]
pub use windows::{free_space, is_own_folder, link_to_device, restrict_to_owner, scratch_parent};

/// Removes a file or a folder tree, regardless of its depth and permissions.
pub fn remove_tree(root: &Path) -> io::Result<()> {
    if fs::remove_dir(root).is_ok() {
        return Ok(());
    }

    if !root.symlink_metadata()?.is_dir() {
        return fs::remove_file(root);
    }

    restrict_to_owner(root)?;
    let mut temporary_names = (0u64..).map(|number| root.join(number.to_string()));
    let mut pending_folders = vec![root.to_owned()];
    while let Some(folder) = pending_folders.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            restrict_to_owner(&path)?;
            // Move each nested folder directly under `root` before emptying it. In a very deep
            // tree, the paths would otherwise exceed the system's length limit.
            if folder != root
                && let Some(new_path) = temporary_names.find(|name| !name.exists())
            {
                fs::rename(&path, &new_path)?;
                path = new_path;
            }
            pending_folders.push(path);
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(root)
}
