//! A short hash of everything that a result depends on, used to tell whether a stored result is
//! still valid.

use std::fmt::{self, Display};
use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// Files larger than this (16 MiB) are hashed by size and modification time instead of by content.
const MAX_FILE_READ: u64 = 16 * 1024 * 1024;
/// A folder with more entries than this is not scanned in full, and is always treated as changed.
const MAX_ENTRIES: usize = 50_000;

/// A hash that is built incrementally. Fingerprints are stored with results, so the algorithm must
/// not change.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Fingerprint(#[serde(with = "hex")] [u8; 16]);

impl Fingerprint {
    /// Hashes every field that `value` serializes.
    pub fn of(value: &impl Serialize) -> Self {
        Self::default().and(serde_json::to_vec(value).expect("settings are plain data"))
    }

    /// Returns the fingerprint of `self` followed by `part`.
    #[must_use]
    pub fn and(self, part: impl AsRef<[u8]>) -> Self {
        Self::of_hash(Sha256::new().chain_update(self.0).chain_update(part))
    }

    /// Does the same as `and` with all the bytes of a reader, without holding them in memory.
    pub fn and_stream(self, mut part: impl Read) -> io::Result<Self> {
        let mut hash = Sha256::new().chain_update(self.0);
        let mut buffer = vec![0; 64 * 1024];
        while let length @ 1.. = part.read(&mut buffer)? {
            hash.update(&buffer[..length]);
        }
        Ok(Self::of_hash(hash))
    }

    /// Derives a random seed, for choices that must be deterministic for the hashed input.
    pub fn as_seed(self) -> u64 {
        u128::from_le_bytes(self.0) as u64
    }

    fn of_hash(hash: Sha256) -> Self {
        let mut start = [0; 16];
        start.copy_from_slice(&hash.finalize()[..16]);
        Self(start)
    }

    /// Adds a list of parts as one unit, so that `and_all([a, b]).and_all([c])` differs from
    /// `and_all([a]).and_all([b, c])`.
    #[must_use]
    pub fn and_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.and(parts.into_iter().fold(Self::default(), Self::and))
    }

    /// Hashes the file or folder at `path`, but not the path itself. A large file, and each file in
    /// a folder, is represented by its size and modification time.
    #[must_use]
    pub fn and_content(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        match path.metadata() {
            Ok(file) if file.is_dir() => self.and_folder(path),
            Ok(file) if file.is_file() && file.len() <= MAX_FILE_READ => {
                self.and(fs::read(path).unwrap_or_default())
            }
            Ok(file) if file.is_file() => self.and(size_and_date(&file)),
            _ => self,
        }
    }

    /// Hashes an installed program by its real path, size and modification time. Content would not
    /// be enough, since a wrapper script may be unchanged by an upgrade.
    #[must_use]
    pub fn and_tool(self, path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_default();
        let size_and_date = real.metadata().map(|file| size_and_date(&file));
        self.and(real.as_os_str().as_encoded_bytes()).and(size_and_date.unwrap_or_default())
    }

    /// Adds the name, the size and the date of each file in `folder`.
    fn and_folder(mut self, folder: &Path) -> Self {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for (index, entry) in entries.flatten().enumerate() {
            if index > MAX_ENTRIES {
                return self.and(nanoseconds(SystemTime::now()).to_string());
            }
            if let Some(file) = entry.path().metadata().ok().filter(Metadata::is_file) {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                self = self.and(name.as_os_str().as_encoded_bytes());
                self = self.and(size_and_date(&file));
            }
        }
        self
    }
}

fn size_and_date(file: &Metadata) -> String {
    format!("{} {}", file.len(), file.modified().map_or(0, nanoseconds))
}

fn nanoseconds(time: SystemTime) -> u128 {
    time.duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_nanos())
}

impl AsRef<[u8]> for Fingerprint {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
