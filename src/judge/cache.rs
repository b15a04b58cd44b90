//! The build cache, which keeps built programs between jobs.
//!
//! Each entry is a single file that contains all outputs of a build. Entries are written
//! atomically, and a job runs its own extracted copy. Concurrent baem processes therefore need no
//! lock, and an entry can safely be removed at any time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::system::restrict_to_owner;
use super::{ByteSize, Fingerprint};
use crate::files::atomic::{self, Owner};
use crate::files::walk::{DRAFT_PREFIX, has_extension};
use crate::files::{AtPath, FileError};

const ENTRY_EXTENSION: &str = "baem-build";
/// A temporary file older than this is assumed to be left by a killed process, and may be removed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// The header that precedes the bytes of each file in a cache entry.
#[derive(Serialize, Deserialize)]
struct FileHeader {
    /// The file's path within the build folder.
    path: OsString,
    length: u64,
}

/// A file in the cache folder. `age` is the first field, so that the most recently used file sorts
/// first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CacheFile {
    age: Duration,
    size: ByteSize,
    path: PathBuf,
}

/// A folder of cached builds. When their total size exceeds `capacity`, the least recently used
/// builds are removed.
pub struct Cache {
    pub folder: PathBuf,
    pub capacity: ByteSize,
    /// The cache's size when it was last trimmed, plus what this process has added since.
    estimated_size: AtomicU64,
    /// The first error from writing to the cache. Such errors do not fail a build.
    first_error: OnceLock<FileError>,
}

impl Cache {
    /// Opens the cache in `folder`, which is created if it does not exist.
    pub fn open(folder: PathBuf, capacity: ByteSize) -> Result<Self, FileError> {
        if !folder.is_dir() {
            fs::create_dir_all(&folder).at(&folder)?;
            // Keep the cache private, since it contains other people's source code.
            restrict_to_owner(&folder).at(&folder)?;
        }
        let cache = Self {
            folder,
            capacity,
            estimated_size: AtomicU64::new(0),
            first_error: OnceLock::new(),
        };
        cache.trim();
        Ok(cache)
    }

    pub fn first_error(&self) -> Option<&FileError> {
        self.first_error.get()
    }

    pub fn size(&self) -> ByteSize {
        self.entries().iter().map(|entry| entry.size).sum()
    }

    /// Whether the cache has an entry for `key`. The entry is not checked for damage.
    pub(super) fn holds(&self, key: Fingerprint) -> bool {
        self.entry_path(key).exists()
    }

    /// Writes the files of an entry into `build_folder`. Returns false if the entry is missing or
    /// damaged.
    pub(super) fn restore(&self, key: Fingerprint, build_folder: &Path) -> io::Result<bool> {
        let path = self.entry_path(key);
        let Ok(Some(entry)) = open_and_verify(&path, key) else {
            return Ok(false);
        };

        // Update the modification time, which `trim` uses as the time of last use.
        let touched = File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        touched.ok();
        unpack(entry, build_folder)?;
        Ok(true)
    }

    /// Stores the files of `build_folder` as an entry, unless their total size exceeds `max`.
    pub(super) fn store(&self, key: Fingerprint, build_folder: &Path, max: ByteSize) {
        let stored = match list_files(build_folder, max).at(&self.folder) {
            Ok(Some(files)) => {
                let size = files.iter().map(|file| file.length).sum();
                self.estimated_size.fetch_add(size, Ordering::Relaxed);
                let write_entry = |entry: &mut File| pack(build_folder, &files, key, entry);
                atomic::write_with(&self.entry_path(key), Owner::Baem, write_entry).map(drop)
            }
            other => other.map(drop),
        };

        if let Err(error) = stored {
            self.first_error.get_or_init(|| FileError::new(&self.folder, error.cause));
        }
        if self.estimated_size.load(Ordering::Relaxed) > self.capacity.as_bytes() {
            self.trim();
        }
    }

    fn entry_path(&self, key: Fingerprint) -> PathBuf {
        self.folder.join(format!("{key}.{ENTRY_EXTENSION}"))
    }

    /// Removes the least recently used entries until the cache fits its capacity. Unrelated files
    /// in the folder are left alone.
    fn trim(&self) {
        let mut entries = self.entries();
        entries.sort_unstable();
        let mut total_size = 0;
        let mut kept_size = 0;
        for CacheFile { size, path, .. } in entries {
            total_size += size.as_bytes();
            if total_size > self.capacity.as_bytes() {
                fs::remove_file(path).ok();
            } else {
                kept_size = total_size;
            }
        }
        self.estimated_size.store(kept_size, Ordering::Relaxed);
    }

    /// Lists the entries, and the temporary files that killed processes have left behind.
    fn entries(&self) -> Vec<CacheFile> {
        let listed = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let entries = listed.filter_map(|entry| {
            let path = entry.path();
            let file = entry.metadata().ok()?;
            let age = file.modified().ok()?.elapsed().unwrap_or_default();
            let is_temporary = entry.file_name().to_str()?.starts_with(DRAFT_PREFIX);
            let is_cache_file =
                has_extension(&path, ENTRY_EXTENSION) || (is_temporary && age > ABANDONED_AFTER);
            is_cache_file.then_some(CacheFile { age, size: ByteSize::bytes(file.len()), path })
        });
        entries.collect()
    }
}

impl Drop for Cache {
    /// Trims the cache once more, since another process may have filled it meanwhile.
    fn drop(&mut self) {
        self.trim();
    }
}

/// Lists the files of a build. Returns `None` if their total size exceeds `max`, or if any is not a
/// regular file.
fn list_files(build_folder: &Path, max: ByteSize) -> io::Result<Option<Vec<FileHeader>>> {
    let mut files = Vec::new();
    let mut size = 0;
    for entry in WalkDir::new(build_folder).min_depth(1) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            continue;
        }
        let length = entry.metadata()?.len();
        size += length;
        if !entry.file_type().is_file() || ByteSize::bytes(size) > max {
            return Ok(None);
        }
        let name = entry.path().strip_prefix(build_folder);
        files.push(FileHeader { path: name.map_err(io::Error::other)?.into(), length });
    }
    Ok(Some(files))
}

/// Writes an entry: a checksum, the number of files, and then each file. The checksum covers the
/// key and the rest of the entry. Files are streamed, since a precompiled header can be 100 MB.
fn pack(folder: &Path, files: &[FileHeader], key: Fingerprint, entry: &mut File) -> io::Result<()> {
    // Leave room for the checksum, which is as long as the key and is written last.
    let body_start = SeekFrom::Start(key.as_ref().len() as u64);
    entry.seek(body_start)?;
    postcard::to_io(&files.len(), &mut *entry).map_err(io::Error::other)?;

    for header in files {
        entry.write_all(&postcard::to_stdvec(header).map_err(io::Error::other)?)?;
        io::copy(&mut File::open(folder.join(&header.path))?, entry)?;
    }
    entry.seek(body_start)?;
    let checksum = key.and_stream(&mut *entry)?;
    entry.rewind()?;
    entry.write_all(checksum.as_ref())
}

/// Opens an entry and reads past its checksum. Returns `None` if the checksum is wrong.
fn open_and_verify(path: &Path, key: Fingerprint) -> io::Result<Option<BufReader<File>>> {
    let mut entry = File::open(path)?;
    // The key is copied only to get a buffer of the right length.
    let mut checksum = key.as_ref().to_vec();
    entry.read_exact(&mut checksum)?;
    let is_intact = checksum == key.and_stream(&entry)?.as_ref();
    entry.seek(SeekFrom::Start(checksum.len() as u64))?;
    Ok(is_intact.then(|| BufReader::new(entry)))
}

/// Extracts the files of an entry into `folder`. `entry` must be positioned after the checksum.
fn unpack(mut entry: BufReader<File>, folder: &Path) -> io::Result<()> {
    let (count, _): (usize, _) =
        postcard::from_io((&mut entry, &mut [])).map_err(io::Error::other)?;
    for _ in 0..count {
        let (header, _): (FileHeader, _) =
            postcard::from_io((&mut entry, &mut [])).map_err(io::Error::other)?;
        let path = folder.join(header.path);
        fs::create_dir_all(atomic::folder_of(&path))?;
        io::copy(&mut entry.by_ref().take(header.length), &mut File::create(path)?)?;
    }
    Ok(())
}
