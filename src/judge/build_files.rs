//! Noticing that the files of a built program have been removed or changed.
//!
//! Without a sandbox another solver can do that, and anywhere a cleaner of temporary files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

/// The files that a build folder held when the build was done.
#[derive(Default)]
pub struct BuildFiles(Vec<(PathBuf, Option<FileStamp>)>);

#[derive(PartialEq)]
struct FileStamp {
    size: u64,
    modified: Option<SystemTime>,
}

impl BuildFiles {
    pub fn in_folder(folder: &Path) -> Self {
        let entries = WalkDir::new(folder).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        Self(files.map(|file| (file.path().to_owned(), FileStamp::of(file.path()))).collect())
    }

    /// Tells whether each file is still as it was. New files do not matter, since a runtime may
    /// keep caches beside a source.
    pub fn are_intact(&self) -> bool {
        self.0.iter().all(|(path, stamp)| stamp.is_some() && FileStamp::of(path) == *stamp)
    }
}

impl FileStamp {
    fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self { size: metadata.len(), modified: metadata.modified().ok() })
    }
}
