//! Reading a zip as if it were a folder. Nothing is unpacked to disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use zip::ZipArchive;

use super::encoding::decode_unmarked;
use super::read::MAX_FILE_MIB;
use super::walk::{has_extension, is_system_file};
use super::{AtPath, FileError};
use crate::lock::locked;
use crate::text::{Message, messages};

const MAX_ENTRIES: usize = 500_000;
const MAX_GIB_IN_ALL: u64 = 4;

messages! {
    pub enum ZipError {
        /// The zip library's message.
        Unreadable(String),
        TooManyEntries { max: usize },
        DuplicateEntry,
        DuplicateName { name: String },
        LeadsOut { name: String },
        EntryTooLarge { name: String, max_mib: u64 },
        TooLarge { max_gib: u64 },
        NotInZip,
        Link,
        WrongSize,
        ReadOnly,
    }
}

pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// The index of each entry, by the zip's path joined with the entry's name.
    indices: BTreeMap<PathBuf, usize>,
}

impl Archive {
    pub fn is_at(path: &Path) -> bool {
        has_extension(path, "zip") && !path.is_dir()
    }

    /// Skips hidden files, and strips a single top folder that holds everything else.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let refuse = |cause: ZipError| FileError::new(path, cause);
        let unreadable =
            |error: zip::result::ZipError| refuse(ZipError::Unreadable(error.to_string()));
        let file = BufReader::new(File::open(path).at(path)?);
        let mut zip = ZipArchive::new(file).map_err(unreadable)?;
        if zip.len() > MAX_ENTRIES {
            return Err(refuse(ZipError::TooManyEntries { max: MAX_ENTRIES }));
        }
        if listed_entries(path, zip.central_directory_start()).at(path)? > zip.len() {
            return Err(refuse(ZipError::DuplicateEntry));
        }
        let (mut files, mut size) = (Vec::new(), 0);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(unreadable)?;
            // Windows writes CP949 names, and some of its tools backslashes.
            let name = decode_unmarked(entry.name_raw()).replace('\\', "/");
            let parts = name.split('/').filter(|part| !["", "."].contains(part));
            let parts: Vec<_> = parts.map(str::to_owned).collect();
            if parts.iter().any(|part| part == "..") {
                return Err(refuse(ZipError::LeadsOut { name }));
            }
            if name.ends_with('/') || parts.iter().any(|part| is_system_file(part.as_ref())) {
                continue;
            }
            if entry.size() > MAX_FILE_MIB << 20 {
                let max_mib = MAX_FILE_MIB;
                return Err(refuse(ZipError::EntryTooLarge { name, max_mib }));
            }
            size += entry.size();
            if size > MAX_GIB_IN_ALL << 30 {
                let max_gib = MAX_GIB_IN_ALL;
                return Err(refuse(ZipError::TooLarge { max_gib }));
            }
            files.push((parts, index));
        }
        let is_wrapped = (files.iter()).all(|(it, _)| it.len() > 1 && it[0] == files[0].0[0]);
        let mut indices = BTreeMap::new();
        for (parts, index) in &files {
            let name = parts[is_wrapped.into()..].join("/");
            if indices.insert(path.join(&name), *index).is_some() {
                return Err(refuse(ZipError::DuplicateName { name }));
            }
        }
        let zip = Mutex::new(zip);
        Ok(Self { zip, indices })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.indices.keys().map(PathBuf::as_path)
    }

    pub fn holds(&self, file: &Path) -> bool {
        self.indices.contains_key(file)
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        let index = self.indices.get(file).ok_or(ZipError::NotInZip).at(file)?;
        let mut zip = locked(&self.zip);
        let entry = zip.by_index(*index).map_err(Message::verbatim).at(file)?;
        if entry.is_symlink() {
            return Err(FileError::new(file, ZipError::Link));
        }
        let (stated, mut bytes) = (entry.size(), Vec::new());
        // The limits were checked against the stated size, which may be false.
        match entry.take(stated + 1).read_to_end(&mut bytes).at(file)? as u64 {
            size if size == stated => Ok(bytes),
            _ => Err(FileError::new(file, ZipError::WrongSize)),
        }
    }
}

/// Counts entries by hand, since the crate shows only the last of those with the same name. The
/// layout is that of APPNOTE 4.3.12.
fn listed_entries(path: &Path, contents_start: u64) -> io::Result<usize> {
    let (mut file, mut header, mut count) = (BufReader::new(File::open(path)?), [0; 46], 0);
    file.seek(SeekFrom::Start(contents_start))?;
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let lengths = [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        file.seek_relative(lengths.into_iter().map(i64::from).sum())?;
        count += 1;
    }
    Ok(count)
}
