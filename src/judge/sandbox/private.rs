//! Keeping answers and reports unreadable in the sandbox, even where a folder above them is
//! allowed.
//!
//! Landlock, the kernel feature that restricts file access, has only allow rules, and a rule covers
//! a whole folder. So a folder that contains a private path is allowed entry by entry, skipping the
//! private path.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::judge::system::Access;

/// The paths that no solver may read.
#[derive(Clone, Default)]
pub struct PrivatePaths {
    private: HashSet<PathBuf>,
    /// The folders that contain a private path, at any depth.
    private_ancestors: HashSet<PathBuf>,
}

impl PrivatePaths {
    /// Adds more private paths. Those that do not exist are ignored.
    pub fn and(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for path in paths.into_iter().flat_map(fs::canonicalize) {
            let ancestor_folders = path.ancestors().skip(1);
            self.private_ancestors.extend(ancestor_folders.map(Path::to_owned));
            self.private.insert(path);
        }
        self
    }

    /// Returns read access to each of `paths` and everything below it, except for the private paths
    /// below it. A path that is itself in `paths` is allowed even if it is private.
    pub fn allow(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Access {
        let mut pending_paths: Vec<_> = paths.into_iter().flat_map(fs::canonicalize).collect();
        let mut readable = BTreeSet::new();
        let mut listable = Vec::new();
        while let Some(path) = pending_paths.pop() {
            if !self.private_ancestors.contains(&path) {
                readable.insert(path);
                continue;
            }
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            // Skip symbolic links, since a rule for a link would allow its target.
            let is_allowed = |path: &PathBuf| !self.private.contains(path) && !path.is_symlink();
            pending_paths.extend(entries.map(|entry| entry.path()).filter(is_allowed));
            listable.push(path.into());
        }

        // Each rule slows down every program start, so drop paths that a parent's rule already
        // covers.
        let mut readable: Vec<_> = readable.into_iter().collect();
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        Access {
            readable: readable.into_iter().map(PathBuf::into).collect(),
            listable,
            writable: Vec::new(),
        }
    }
}
