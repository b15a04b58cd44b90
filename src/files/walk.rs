//! Finding the files under a folder.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::encoding::path_text;
use super::{AtPath, FileError, sort_by_name};
use crate::text::messages;

/// The name prefix of a draft, which is a temporary file or folder that baem is still writing. The
/// prefix hides the draft and shows that baem created it.
pub const DRAFT_PREFIX: &str = ".baem-";
pub(super) const MAX_DEPTH: usize = 100;
/// The maximum number of entries in a listing. The largest suite that `gen` writes has two million
/// files.
const MAX_ENTRIES: usize = 3_000_000;

messages! {
    pub enum WalkError {
        TooDeep { max: usize },
        TooManyEntries { max: usize },
        /// The path is a pipe or a device.
        NotAFile,
        /// The folder was skipped, since it was already read through another path.
        FolderRepeated,
        /// A symbolic link was skipped, since it may point outside its submission.
        LinkNotFollowed,
    }
}

/// A recursive listing of a folder, with paths relative to it. Symbolic links are not followed.
#[derive(Default)]
pub struct Tree {
    pub files: Vec<PathBuf>,
    /// Entries that are neither files nor folders: symbolic links, pipes and devices.
    pub others: Vec<PathBuf>,
    /// The folders that were entered, each after its parent.
    pub folders: Vec<PathBuf>,
    /// Hidden entries, and the folders that were not entered.
    pub skipped: Vec<PathBuf>,
    pub errors: Vec<FileError>,
}

impl Tree {
    /// Lists everything under `root`. `should_enter` is called with the path of each non-hidden
    /// folder, including the `root` prefix, and returns whether to list that folder's contents too.
    pub fn of(root: &Path, should_enter: impl FnMut(&Path) -> bool) -> Self {
        let mut tree = Self::default();
        tree.add(root, PathBuf::new(), should_enter);
        tree
    }

    /// Adds the folder `start` and all that is under it, breadth first.
    fn add(&mut self, root: &Path, start: PathBuf, mut should_enter: impl FnMut(&Path) -> bool) {
        let mut pending_folders = VecDeque::from([start]);
        while let Some(folder) = pending_folders.pop_front() {
            let mut subfolders = Vec::new();
            if let Err(error) = self.add_entries(root, &folder, &mut should_enter, &mut subfolders)
            {
                self.errors.push(error);
            }
            subfolders.sort();
            pending_folders.extend(subfolders);
            self.folders.push(folder);

            if self.files.len() + self.others.len() + self.folders.len() > MAX_ENTRIES {
                let error = FileError::new(root, WalkError::TooManyEntries { max: MAX_ENTRIES });
                *self = Self { errors: vec![error], ..Self::default() };
                return;
            }
        }
    }

    /// Adds the entries of one folder. Subfolders that `should_enter` accepts are pushed to
    /// `subfolders`, for the caller to list later.
    fn add_entries(
        &mut self,
        root: &Path,
        folder: &Path,
        should_enter: &mut impl FnMut(&Path) -> bool,
        subfolders: &mut Vec<PathBuf>,
    ) -> Result<(), FileError> {
        let path = joined(root, folder);
        if folder.components().count() > MAX_DEPTH {
            return Err(FileError::new(&path, WalkError::TooDeep { max: MAX_DEPTH }));
        }

        for entry in fs::read_dir(&path).at(&path)? {
            let entry = entry.at(&path)?;
            let name = entry.file_name();
            let kind = entry.file_type().at(&path)?;
            let relative = folder.join(&name);
            if is_hidden_name(&name) || (kind.is_dir() && !should_enter(&entry.path())) {
                self.skipped.push(relative);
            } else if kind.is_dir() {
                subfolders.push(relative);
            } else if kind.is_file() {
                self.files.push(relative);
            } else {
                self.others.push(relative);
            }
        }
        Ok(())
    }
}

/// Returns the files under `root` that pass `is_wanted`, unsorted and relative to `root`. Symbolic
/// links are followed and may point anywhere, so do not use this on untrusted folders such as
/// submissions. A folder that is reachable by several paths is read only once.
pub fn files_through_links(
    root: &Path,
    is_wanted: impl Fn(&Path) -> bool,
    errors: &mut Vec<FileError>,
    warnings: &mut Vec<FileError>,
) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    let mut enter_once = |folder: &Path| {
        let is_new = folder.canonicalize().map_or(true, |real_path| seen.insert(real_path));
        if !is_new {
            warnings.push(FileError::new(folder, WalkError::FolderRepeated));
        }
        is_new
    };
    enter_once(root);
    let mut tree = Tree::of(root, &mut enter_once);

    // A linked folder may contain more links, so repeat until no link is left.
    while !tree.others.is_empty() {
        tree.others.sort();
        for other in std::mem::take(&mut tree.others) {
            let path = root.join(&other);
            match path.metadata().at(&path) {
                Ok(target) if target.is_dir() => {
                    if enter_once(&path) {
                        tree.add(root, other, &mut enter_once);
                    }
                }
                _ if !is_wanted(&other) => {}
                Ok(target) if target.is_file() => tree.files.push(other),
                Ok(_) => errors.push(FileError::new(&path, WalkError::NotAFile)),
                Err(error) => errors.push(error),
            }
        }
    }

    errors.extend(tree.errors);
    tree.files.retain(|file| is_wanted(file));
    tree.files
}

/// Joins `relative` to `root`. Unlike `Path::join`, this adds no trailing `/` if `relative` is
/// empty.
pub fn joined(root: &Path, relative: &Path) -> PathBuf {
    if relative.as_os_str().is_empty() { root.to_owned() } else { root.join(relative) }
}

/// Returns the non-hidden direct subfolders of `folder`, sorted by name with `2` before `10`.
/// Symbolic links are left out.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries
        .filter(|entry| !is_hidden_name(&entry.file_name()))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
        .collect();
    sort_by_name(&mut folders, |folder| path_text(folder));
    folders
}

/// Whether `folder` is missing, or contains only `.DS_Store` and baem's drafts.
pub fn is_empty_folder(folder: &Path) -> Result<bool, FileError> {
    if !folder.try_exists().at(folder)? {
        return Ok(true);
    }
    for entry in fs::read_dir(folder).at(folder)? {
        let name = entry.at(folder)?.file_name();
        if name != ".DS_Store" && !name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the name has this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Whether the name is hidden, or is the `__MACOSX` folder that macOS adds to a zip.
pub fn is_hidden_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
