//! Walking the files, folders and zips that a user names. Every search for programs goes through
//! here, so links and zips follow the same rules everywhere.

use std::path::{Path, PathBuf};

use super::generated::{is_dependency_folder, is_report};
use crate::files::encoding::{name_text, to_nfc};
use crate::files::storage::Storage;
use crate::files::walk::{Tree, WalkError, has_extension, is_hidden_name};
use crate::files::{AtPath, FileError, sort_by_name};
use crate::judge::Ownership;
use crate::text::Message;

/// A file, a folder or a zip, on the disk or inside a zip.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub storage: Storage,
    /// Whether to follow a symlink at this path. True if the user typed the path, or if the path
    /// comes from a `Walk`, which checks where links lead.
    follows_symlink: bool,
}

/// The direct children of a folder or a zip.
#[derive(Default)]
pub struct EntryListing {
    /// The entries in natural order (`2` before `10`), without hidden files and `__MACOSX`.
    pub entries: Vec<Entry>,
    /// Listing errors that cannot be attributed to any one entry.
    pub errors: Vec<FileError>,
}

/// A file, folder or zip that belongs to the work of one owner, that is, one student or team.
pub struct Part {
    pub entry: Entry,
    /// The path that reports show for the entry.
    pub display_path: PathBuf,
    /// The path by which the owner's other files refer to the entry. It lacks the prefix that a
    /// learning management system adds to a downloaded file's name. The path is empty for the root
    /// folder of the work.
    pub source_path: PathBuf,
}

impl Entry {
    /// Opens what the user named: a folder, a zip or a file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        path.metadata().at(path)?;
        Ok(Self { path: path.to_owned(), storage: Storage::Disk, follows_symlink: true })
    }

    /// Returns the last component of the path, normalised to Unicode NFC.
    pub fn name(&self) -> String {
        to_nfc(&name_text(&self.path))
    }

    pub fn is_folder(&self) -> bool {
        self.storage.is_folder(&self.path)
    }

    pub fn is_zip(&self) -> bool {
        has_extension(&self.path, "zip") && !self.is_folder()
    }

    /// Whether the entry is a report folder that baem wrote, or a folder of dependencies.
    pub fn is_tool_output(&self) -> bool {
        self.is_folder()
            && (is_report(&self.path, &self.storage)
                || is_dependency_folder(&self.path, &self.storage))
    }

    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        self.check_readable()?;
        self.storage.read(&self.path)
    }

    /// Lists the direct children of a folder or a zip. Any other file has no children.
    pub fn children(&self) -> EntryListing {
        let storage = match self.inner_storage() {
            Ok(Some(storage)) => storage,
            Ok(None) => return EntryListing::default(),
            Err(error) => return EntryListing { entries: Vec::new(), errors: vec![error] },
        };
        let tree = storage.tree(&self.path, |_| false);
        let mut names = [tree.files, tree.others, tree.skipped].concat();
        let mut errors = tree.errors;

        // Also list the zip entries that cannot be extracted. Reading such an entry fails later,
        // and the error is then reported for the student whose file it is.
        if let Storage::Zip(archive) = &storage {
            errors.clear();
            for (refused_path, cause) in archive.refused_in(&self.path) {
                match refused_path
                    .strip_prefix(&self.path)
                    .ok()
                    .and_then(|inner| inner.iter().next())
                {
                    Some(name) => names.push(name.into()),
                    None => errors.push(FileError::new(&self.path, cause.clone())),
                }
            }
        }

        names.retain(|name| !is_hidden_name(name.as_os_str()));
        names.sort();
        names.dedup();
        let child = |name: &PathBuf| Self {
            path: self.path.join(name),
            storage: storage.clone(),
            follows_symlink: false,
        };
        let mut entries: Vec<_> = names.iter().map(child).collect();
        sort_by_name(&mut entries, Self::name);
        EntryListing { entries, errors }
    }

    /// Lists a folder or a zip recursively, without entering hidden folders or folders of
    /// dependencies. `ownership` says whether the files are one person's or several people's.
    pub(super) fn walk(&self, ownership: Ownership) -> Result<Walk, FileError> {
        self.walk_where(ownership, |_| true)
    }

    /// Like [`walk`](Self::walk), but enters only the folders that `should_enter` accepts.
    pub(super) fn walk_where(
        &self,
        ownership: Ownership,
        should_enter: impl Fn(&Path) -> bool,
    ) -> Result<Walk, FileError> {
        let storage = self.inner_storage()?.ok_or(WalkError::NotAFile).at(&self.path)?;
        let tree = storage.tree(&self.path, |folder| {
            should_enter(folder) && !is_dependency_folder(folder, &storage)
        });
        let mut walk = Walk { root: self.path.clone(), storage, tree, ownership };

        // `tree.others` has the symlinks, pipes and devices. Move each symlink that is safe to
        // follow and leads to a file into `tree.files`.
        for link in std::mem::take(&mut walk.tree.others) {
            if walk.link_stays_inside(&link) && walk.root.join(&link).is_file() {
                walk.tree.files.push(link);
            } else {
                walk.tree.others.push(link);
            }
        }
        walk.tree.files.sort();
        walk.tree.others.sort();
        walk.tree.skipped.sort();
        Ok(walk)
    }

    /// Fails for an unfollowed symlink, a pipe, a device, or a zip entry that cannot be extracted.
    pub(super) fn check_readable(&self) -> Result<(), FileError> {
        let cause: Message = match &self.storage {
            Storage::Disk if !self.follows_symlink && self.path.is_symlink() => {
                WalkError::LinkNotFollowed.into()
            }
            storage if storage.holds(&self.path) || self.is_folder() => return Ok(()),
            Storage::Zip(archive) => match archive.refused_in(&self.path).next() {
                Some((_, cause)) => cause.clone(),
                None => WalkError::NotAFile.into(),
            },
            _ => WalkError::NotAFile.into(),
        };
        Err(FileError::new(&self.path, cause))
    }

    /// Returns the storage from which the children of a folder or a zip are read, or None for any
    /// other file.
    fn inner_storage(&self) -> Result<Option<Storage>, FileError> {
        if !self.is_folder() && !self.is_zip() {
            return Ok(None);
        }
        self.check_readable()?;
        if self.is_folder() {
            return Ok(Some(self.storage.clone()));
        }
        Ok(Some(Storage::Zip(self.storage.list_zip(&self.path)?.into())))
    }
}

/// A recursive listing of a folder or a zip. Symlinks that are followed are listed as files.
pub(super) struct Walk {
    pub root: PathBuf,
    pub storage: Storage,
    /// The listed paths, relative to `root`.
    pub tree: Tree,
    ownership: Ownership,
}

impl Walk {
    /// Returns the entry at a path relative to `root`.
    pub fn entry(&self, relative: &Path) -> Entry {
        Entry {
            path: self.root.join(relative),
            storage: self.storage.clone(),
            follows_symlink: true,
        }
    }

    /// Whether a symlink's target is inside the folder that contains the link. If the root has the
    /// work of several people, a link directly in the root never counts as inside, since its target
    /// could be another person's work.
    pub fn link_stays_inside(&self, link: &Path) -> bool {
        let folder = link.parent().unwrap_or(Path::new(""));
        if self.ownership == Ownership::Several && folder == Path::new("") {
            return false;
        }
        let real_path = |path: &Path| self.root.join(path).canonicalize().ok();
        real_path(folder)
            .zip(real_path(link))
            .is_some_and(|(folder, target)| target.starts_with(folder))
    }
}
