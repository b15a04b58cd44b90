//! The list of the files that baem wrote into a folder, with their hashes, which tells them from
//! the user's own and from those that were edited since.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::read::read_bytes;

const FORMAT: u32 = 1;

/// Whose the file is that a new one replaces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// The caller has checked that it is as baem wrote it.
    Baem,
    User,
}

/// The SHA-256 of each file in hex, by its path in the folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Written(BTreeMap<PathBuf, String>);

#[derive(Serialize, Deserialize)]
struct WrittenFile<Files> {
    format: u32,
    sha256: Files,
}

impl Written {
    /// Where a report keeps its list. A suite has its manifest instead.
    pub const FILE_NAME: &str = ".written-by-baem";

    /// The stored list, which includes itself. None if it is missing or was edited.
    pub fn stored_in(folder: &Path) -> Option<Self> {
        let bytes = read_bytes(&folder.join(Self::FILE_NAME)).ok()?;
        let stored: WrittenFile<Self> = serde_json::from_slice(&bytes).ok()?;
        let mut list = Some(stored.sha256).filter(|list| list.to_json() == bytes)?;
        let is_plain = |part: Component| matches!(part, Component::Normal(_));
        list.0.retain(|file, _| file.components().all(is_plain));
        list.add(Self::FILE_NAME, sha256(&bytes));
        Some(list)
    }

    pub fn to_json(&self) -> Vec<u8> {
        let (format, sha256) = (FORMAT, self);
        serde_json::to_vec_pretty(&WrittenFile { format, sha256 }).unwrap_or_default()
    }

    pub fn add(&mut self, file: impl Into<PathBuf>, sha256: String) {
        self.0.insert(file.into(), sha256);
    }

    /// Lists a file of `folder` as it is now.
    pub fn add_as_it_is(&mut self, folder: &Path, file: &Path) {
        let hash = hash_of_file(&folder.join(file));
        self.0.extend(hash.map(|hash| (file.to_owned(), hash)));
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.0.retain(|file, _| is_kept(file));
    }

    pub fn lists(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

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

/// None for anything but a regular file that can be read. baem writes no links.
pub fn hash_of_file(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(|it| it.is_file())?;
    let (mut file, mut hash) = (BufReader::new(File::open(path).ok()?), Sha256::new());
    while let piece @ [_, ..] = file.fill_buf().ok()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Some(hex::encode(hash.finalize()))
}
