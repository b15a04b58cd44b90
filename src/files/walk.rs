//! Finding the files under a folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::atomic::DRAFT_PREFIX;
use super::encoding::path_text;
use super::{AtPath, FileError, natural_order};
use crate::text::ToMessage;

/// The regular files under `root` that are `wanted`, relative to it and unsorted. Hidden entries
/// are skipped. Listing errors go to `errors`.
pub fn files_under(
    root: &Path,
    wanted: impl Fn(&Path) -> bool,
    errors: &mut Vec<FileError>,
) -> Vec<PathBuf> {
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in
        entries.filter_entry(|entry| entry.depth() == 0 || !is_system_file(entry.file_name()))
    {
        match entry {
            Ok(entry) => {
                let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
                if entry.file_type().is_file() && wanted(relative) {
                    files.push(relative.to_owned());
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let relative = path.strip_prefix(root).unwrap_or(path);
                let hidden = error.depth() > 0 && path.file_name().is_some_and(is_system_file);
                // A link loop has no I/O error, and a broken link matters only if its file is
                // wanted.
                if let Some(cause) = error.io_error()
                    && !hidden
                    && (!path.is_symlink() || wanted(relative))
                {
                    errors.push(FileError::new(path, cause.to_message()));
                }
            }
        }
    }
    files
}

/// The visible folders right inside `folder`, in natural order.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !is_system_file(&entry.file_name()));
    let mut folders: Vec<_> = visible
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    folders.sort_by(|a, b| natural_order(&path_text(a), &path_text(b)));
    folders
}

/// Whether `folder` is missing, or holds only files that an operating system adds by itself.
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
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(super) fn is_system_file(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
