//! Creating and removing the temporary folders of a job.

use std::env::temp_dir;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use tempfile::TempDir;

use super::system::{is_own_folder, remove_tree, restrict_to_owner, scratch_parent};
use crate::files::in_use::InUse;
use crate::files::{AtPath, FileError};

const ROOT_PREFIX: &str = "baem-";
/// The lock file in each root. It is locked while the job runs, so that abandoned roots can be
/// detected.
const LOCK_FILE: &str = "baem-job.lock";

/// A temporary folder that is removed on drop.
pub struct Scratch(PathBuf);

/// The folder that holds all temporary folders of one job.
pub struct ScratchRoot {
    // Fields drop in order: the lock is held until the folder is gone.
    folder: Scratch,
    _in_use: InUse,
}

impl ScratchRoot {
    /// Creates the root of a new job, and removes the roots of jobs that were killed.
    pub fn new() -> Result<Self, FileError> {
        let parent = scratch_parent();
        remove_abandoned_roots(&parent);
        let make = || {
            // Canonicalise the path, so that `without_paths` matches the form that programs print.
            let folder = Scratch(
                TempDir::with_prefix_in(ROOT_PREFIX, dunce::canonicalize(&parent)?)?.keep(),
            );
            restrict_to_owner(&folder.0)?;
            let in_use = InUse::mark(&folder.0.join(LOCK_FILE))?;
            std::io::Result::Ok(Self { folder, _in_use: in_use })
        };
        make().at(&parent)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Removes the temporary paths, which differ in every run, from a program's messages.
    pub fn without_paths(&self, messages: &str) -> String {
        let root = format!("{}{MAIN_SEPARATOR}", self.path().display());
        let mut pieces = messages.split(&root);
        let first = pieces.next().unwrap_or_default();
        let rest = pieces.map(|piece| {
            let after_folder = piece.trim_start_matches(|next: char| next.is_ascii_alphanumeric());
            after_folder.strip_prefix(is_separator).unwrap_or(after_folder)
        });
        [first].into_iter().chain(rest).collect()
    }

    pub fn new_folder(&self) -> Result<Scratch, FileError> {
        let folder = TempDir::with_prefix_in("", self.path()).at(&temp_dir())?;
        Ok(Scratch(folder.keep()))
    }
}

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove_tree(&self.0).ok();
    }
}

fn remove_abandoned_roots(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let marker = entry.path().join(LOCK_FILE);
        if name.as_encoded_bytes().starts_with(ROOT_PREFIX.as_bytes())
            && is_own_folder(&entry.path())
            && InUse::is_held(&marker) == Some(false)
        {
            remove_tree(&entry.path()).ok();
        }
    }
}
