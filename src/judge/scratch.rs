//! Creating and removing the temporary folders of a job. They are all inside one folder, which is
//! called the job's *root*.

use std::env::temp_dir;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use tempfile::TempDir;

use super::system::{is_own_folder, remove_tree, restrict_to_owner, scratch_parent};
use crate::files::in_use::InUse;
use crate::files::{AtPath, FileError};

const ROOT_PREFIX: &str = "baem-";
/// The name of the lock file in each root. A job holds the lock while it runs, so a root whose file
/// is unlocked was left behind by a job that was killed.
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
        let create_root = || {
            // Canonicalise the path, so that `without_paths` matches the form that programs print.
            let folder = Scratch(
                TempDir::with_prefix_in(ROOT_PREFIX, dunce::canonicalize(&parent)?)?.keep(),
            );
            restrict_to_owner(&folder.0)?;
            let in_use = InUse::mark(&folder.0.join(LOCK_FILE))?;
            std::io::Result::Ok(Self { folder, _in_use: in_use })
        };
        create_root().at(&parent)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Removes the paths of temporary folders from a program's messages, since those paths differ
    /// in every run. For example, `/tmp/baem-Ab12/Cd34/main.c` becomes `main.c`.
    pub fn without_paths(&self, messages: &str) -> String {
        let root = format!("{}{MAIN_SEPARATOR}", self.path().display());
        let mut pieces = messages.split(&root);
        let first = pieces.next().unwrap_or_default();
        let rest = pieces.map(|piece| {
            // Each piece starts with the random name of a folder inside the root. Remove that too.
            let after_folder =
                piece.trim_start_matches(|character: char| character.is_ascii_alphanumeric());
            after_folder.strip_prefix(is_separator).unwrap_or(after_folder)
        });
        [first].into_iter().chain(rest).collect()
    }

    /// Creates a folder with a random name inside the root.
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

/// Removes this user's roots in `parent` that no running job has locked.
fn remove_abandoned_roots(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let lock_file = entry.path().join(LOCK_FILE);
        if name.as_encoded_bytes().starts_with(ROOT_PREFIX.as_bytes())
            && is_own_folder(&entry.path())
            && InUse::is_held(&lock_file) == Some(false)
        {
            remove_tree(&entry.path()).ok();
        }
    }
}
