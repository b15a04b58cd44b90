//! The one walker: the files, folders and zips that a user names, and what lies in them.

use std::path::{Path, PathBuf};

use super::generated::{holds_dependencies, is_report};
use crate::files::encoding::{composed, name_text};
use crate::files::storage::Storage;
use crate::files::walk::{WalkError, has_extension, is_system_file};
use crate::files::{AtPath, FileError, sort_by_name};

/// A file, a folder or a zip, on the disk or inside a zip.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub storage: Storage,
    /// Whether the user typed its path. Only then is a link followed wherever it leads.
    is_named: bool,
}

/// What lies at the top of a folder or a zip.
#[derive(Default)]
pub struct EntryListing {
    /// In natural order, without system files.
    pub entries: Vec<Entry>,
    /// What could not be listed, and belongs to none of the entries.
    pub errors: Vec<FileError>,
}

impl Entry {
    /// Opens what the user named: a folder, a zip or a file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        path.metadata().at(path)?;
        Ok(Self { path: path.to_owned(), storage: Storage::Disk, is_named: true })
    }

    /// The last part of the path, composed.
    pub fn name(&self) -> String {
        composed(&name_text(&self.path))
    }

    pub fn is_folder(&self) -> bool {
        self.storage.is_folder(&self.path)
    }

    pub fn is_zip(&self) -> bool {
        has_extension(&self.path, "zip") && !self.is_folder()
    }

    /// Whether it is an earlier report of baem's, or a folder of dependencies.
    pub fn is_tool_output(&self) -> bool {
        self.is_folder()
            && (is_report(&self.path, &self.storage)
                || holds_dependencies(&self.path, &self.storage))
    }

    #[allow(dead_code)]
    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        if self.is_unfollowed_link() {
            return Err(FileError::new(&self.path, WalkError::LinkNotFollowed));
        }
        // Reading a pipe would wait for ever.
        if matches!(self.storage, Storage::Disk) && !self.path.is_file() {
            return Err(FileError::new(&self.path, WalkError::NotAFile));
        }
        self.storage.read(&self.path)
    }

    /// Lists the top of a folder or a zip. Any other file has no children.
    pub fn children(&self) -> EntryListing {
        let storage = match self.inside() {
            Ok(Some(storage)) => storage,
            Ok(None) => return EntryListing::default(),
            Err(error) => return EntryListing { entries: Vec::new(), errors: vec![error] },
        };
        let tree = storage.tree(&self.path, |_| false);
        let mut names = [tree.files, tree.others, tree.passed_over].concat();
        let mut errors = tree.errors;

        // A file that a zip refuses to give is still listed, so that its owner hears of it.
        if let Storage::Zip(archive) = &storage {
            errors.clear();
            for (place, cause) in archive.refused_in(&self.path) {
                match place.strip_prefix(&self.path).ok().and_then(|inner| inner.iter().next()) {
                    Some(name) => names.push(name.into()),
                    None => errors.push(FileError::new(&self.path, cause.clone())),
                }
            }
        }

        names.retain(|name| !is_system_file(name.as_os_str()));
        names.sort();
        names.dedup();
        let child = |name: &PathBuf| Self {
            path: self.path.join(name),
            storage: storage.clone(),
            is_named: false,
        };
        let mut entries: Vec<_> = names.iter().map(child).collect();
        sort_by_name(&mut entries, Self::name);
        EntryListing { entries, errors }
    }

    pub(super) fn is_unfollowed_link(&self) -> bool {
        !self.is_named && matches!(self.storage, Storage::Disk) && self.path.is_symlink()
    }

    /// The storage of what a folder or a zip holds. None for any other file.
    fn inside(&self) -> Result<Option<Storage>, FileError> {
        if !self.is_folder() && !self.is_zip() {
            Ok(None)
        } else if self.is_unfollowed_link() {
            Err(FileError::new(&self.path, WalkError::LinkNotFollowed))
        } else if self.is_folder() {
            Ok(Some(self.storage.clone()))
        } else {
            Ok(Some(Storage::Zip(self.storage.list_zip(&self.path)?.into())))
        }
    }
}
