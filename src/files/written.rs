//! The list of files that baem wrote into a folder, with their hashes. It distinguishes baem's
//! files from the user's files and from files that were edited later.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::read::read_bytes;

const FORMAT: u32 = 1;

/// Whether an existing file is baem's or the user's, which decides whether it may be overwritten.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// baem wrote the file, and the caller has checked that it was not edited since.
    Baem,
    /// The file may contain the user's work, so it must not be lost.
    User,
}

/// The files that baem wrote into a folder. Maps each relative path to the file's SHA-256 in hex.
#[derive(Default, Serialize, Deserialize)]
pub struct WrittenFiles(BTreeMap<PathBuf, String>);

/// The list as it is stored in JSON.
#[derive(Serialize, Deserialize)]
struct StoredList<Files> {
    format: u32,
    sha256: Files,
}

impl WrittenFiles {
    /// The name of the file that stores this list in a report folder. A test suite has no such
    /// file, since its manifest already lists the hashes.
    pub const FILE_NAME: &str = ".written-by-baem";

    /// Reads the list stored in `folder`. The result also includes the list file itself, since baem
    /// wrote that too. Returns None if the list file is missing or was edited.
    pub fn stored_in(folder: &Path) -> Option<Self> {
        Self::stored_as(folder, Self::FILE_NAME)
    }

    /// Does the same as [`stored_in`](Self::stored_in), for a list whose file has another name.
    pub fn stored_as(folder: &Path, file_name: &str) -> Option<Self> {
        let bytes = read_bytes(&folder.join(file_name)).ok()?;
        let mut list = serde_json::from_slice::<StoredList<Self>>(&bytes).ok()?.sha256;
        if list.to_json() != bytes {
            return None;
        }

        // baem may delete listed files, so drop any path that could point outside the folder.
        let is_normal_component = |part: Component| matches!(part, Component::Normal(_));
        list.0.retain(|file, _| file.components().all(is_normal_component));
        list.add(file_name, sha256(&bytes));
        Some(list)
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&StoredList { format: FORMAT, sha256: self }).unwrap_or_default()
    }

    pub fn add(&mut self, file: impl Into<PathBuf>, sha256: String) {
        self.0.insert(file.into(), sha256);
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Adds `file`, which is relative to `folder`, with the hash of its current content.
    pub fn add_with_current_hash(&mut self, folder: &Path, file: &Path) {
        if let Some(hash) = hash_of_file(&folder.join(file)) {
            self.add(file, hash);
        }
    }

    pub fn retain(&mut self, should_keep: impl Fn(&Path) -> bool) {
        self.0.retain(|file, _| should_keep(file));
    }

    pub fn lists(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Returns `Owner::Baem` only for a listed file that is unchanged.
    pub fn owner_of(&self, folder: &Path, file: &Path) -> Owner {
        match self.0.get(file) {
            Some(hash) if hash_of_file(&folder.join(file)).as_ref() == Some(hash) => Owner::Baem,
            _ => Owner::User,
        }
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Returns the SHA-256 of a readable regular file in hex, or None for anything else. A symbolic
/// link gives None too: the files that baem lists are never links, so a link must be the user's.
pub fn hash_of_file(path: &Path) -> Option<String> {
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }

    hash_of_stream(File::open(path).ok()?).ok()
}

/// Returns the SHA-256, in hex, of everything that can be read from `source`.
pub fn hash_of_stream(source: impl Read) -> io::Result<String> {
    let mut file = BufReader::new(source);
    let mut hash = Sha256::new();
    loop {
        let piece = file.fill_buf()?;
        if piece.is_empty() {
            return Ok(hex::encode(hash.finalize()));
        }
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
}
