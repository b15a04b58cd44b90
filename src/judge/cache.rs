//! The build cache, which keeps built programs between jobs.
//!
//! An entry is one file with all that a build made. It is written atomically, and a job runs its
//! own copy. So two baem processes need no lock, and either may remove any entry.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::system::restrict_to_owner;
use super::{ByteSize, Fingerprint};
use crate::files::atomic::{self, Owner};
use crate::files::walk::{DRAFT_PREFIX, has_extension};
use crate::files::{AtPath, FileError};

const ENTRY_EXTENSION: &str = "baem-build";
/// An entry is read into memory whole.
const MAX_ENTRY: ByteSize = ByteSize::mib(16);
/// A draft of this age was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// Each file of a build: its path in the build folder, and its content.
type BuildFiles = Vec<(OsString, Vec<u8>)>;

pub struct Cache {
    pub folder: PathBuf,
    pub capacity: ByteSize,
    /// The cache's size when it was last trimmed, plus what this process has added since.
    filled: AtomicU64,
    /// The first error. Builds continue without the cache.
    first_error: OnceLock<FileError>,
}

impl Cache {
    pub fn open(folder: PathBuf, capacity: ByteSize) -> Result<Self, FileError> {
        if !folder.is_dir() {
            fs::create_dir_all(&folder).at(&folder)?;
            // The cache holds other people's sources.
            restrict_to_owner(&folder).at(&folder)?;
        }
        let cache = Self {
            folder,
            capacity,
            filled: AtomicU64::new(0),
            first_error: OnceLock::new(),
        };
        cache.trim();
        Ok(cache)
    }

    pub fn first_error(&self) -> Option<&FileError> {
        self.first_error.get()
    }

    pub fn size(&self) -> ByteSize {
        self.entries().iter().map(|(_, size, _)| *size).sum()
    }

    pub(super) fn holds(&self, key: Fingerprint) -> bool {
        self.entry(key).exists()
    }

    /// Writes the files of an entry into `build_folder`. False if there is none, or a damaged one.
    pub(super) fn restore(&self, key: Fingerprint, build_folder: &Path) -> io::Result<bool> {
        let path = self.entry(key);
        let Some(files) = fs::read(&path).ok().and_then(|entry| unpack(&entry, key)) else {
            return Ok(false);
        };
        // The modification time is the entry's last use.
        let touched = File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        touched.ok();
        for (name, content) in files {
            atomic::write_with_folders(&build_folder.join(name), content)?;
        }
        Ok(true)
    }

    pub(super) fn store(&self, key: Fingerprint, build_folder: &Path) {
        let stored = match pack(build_folder, key).at(&self.folder) {
            Ok(Some(entry)) => {
                self.filled.fetch_add(entry.len() as u64, Ordering::Relaxed);
                atomic::write(&self.entry(key), &entry, Owner::Baem).map(drop)
            }
            other => other.map(drop),
        };
        if let Err(error) = stored {
            self.first_error
                .get_or_init(|| FileError::new(&self.folder, error.cause));
        }
        if self.filled.load(Ordering::Relaxed) > self.capacity.as_bytes() {
            self.trim();
        }
    }

    fn entry(&self, key: Fingerprint) -> PathBuf {
        self.folder.join(format!("{key}.{ENTRY_EXTENSION}"))
    }

    /// Removes the least recently used entries. Files that are not the cache's own are kept.
    fn trim(&self) {
        let mut entries = self.entries();
        entries.sort_unstable();
        let (mut seen, mut kept) = (0, 0);
        for (_, size, path) in entries {
            seen += size.as_bytes();
            if seen > self.capacity.as_bytes() {
                fs::remove_file(path).ok();
            } else {
                kept = seen;
            }
        }
        self.filled.store(kept, Ordering::Relaxed);
    }

    /// The age, size and path of each entry, and of each draft that was abandoned.
    fn entries(&self) -> Vec<(Duration, ByteSize, PathBuf)> {
        let listed = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let entries = listed.filter_map(|entry| {
            let (path, file) = (entry.path(), entry.metadata().ok()?);
            let age = file.modified().ok()?.elapsed().unwrap_or_default();
            let is_draft = entry.file_name().to_str()?.starts_with(DRAFT_PREFIX);
            let is_own =
                has_extension(&path, ENTRY_EXTENSION) || (is_draft && age > ABANDONED_AFTER);
            is_own.then_some((age, ByteSize::bytes(file.len()), path))
        });
        entries.collect()
    }
}

impl Drop for Cache {
    /// Another process may have filled the cache meanwhile.
    fn drop(&mut self) {
        self.trim();
    }
}

/// A checksum of the key and the files, then the files. None if they are too large to cache.
fn pack(build_folder: &Path, key: Fingerprint) -> io::Result<Option<Vec<u8>>> {
    let (mut files, mut size) = (BuildFiles::new(), 0);
    for entry in WalkDir::new(build_folder).min_depth(1) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        size += entry.metadata()?.len();
        if !entry.file_type().is_file() || ByteSize::bytes(size) > MAX_ENTRY {
            return Ok(None);
        }
        let name = entry.path().strip_prefix(build_folder);
        files.push((
            name.map_err(io::Error::other)?.into(),
            fs::read(entry.path())?,
        ));
    }
    let body = postcard::to_stdvec(&files).map_err(io::Error::other)?;
    Ok(Some([key.and(&body).as_ref(), &body].concat()))
}

fn unpack(entry: &[u8], key: Fingerprint) -> Option<BuildFiles> {
    let (checksum, body) = entry.split_at_checked(key.as_ref().len())?;
    (checksum == key.and(body).as_ref()).then(|| postcard::from_bytes(body).ok())?
}
