//! Reading a zip as if it were a folder. Nothing is unpacked to disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use zip::ZipArchive;

use super::text::{MAX_FILE_MIB, decode_unmarked};
use super::walk::{has_extension, is_clutter};
use super::{AtPath, FileError};
use crate::lock::locked;

const MAX_ENTRIES: usize = 500_000;
const MAX_GIB_IN_ALL: u64 = 4;

pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// Each file by the path of the zip joined with its name, with its place in the zip.
    places: BTreeMap<PathBuf, usize>,
}

impl Archive {
    pub fn is_at(path: &Path) -> bool {
        has_extension(path, "zip") && !path.is_dir()
    }

    /// Hidden files are passed over, and so is a single folder that holds all others.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let refuse = |cause: String| FileError::new(path, cause);
        let unreadable = |error| refuse(format!("cannot be read as a zip: {error}"));
        let file = BufReader::new(File::open(path).at(path)?);
        let mut zip = ZipArchive::new(file).map_err(unreadable)?;
        if zip.len() > MAX_ENTRIES {
            return Err(refuse(format!("has more than {MAX_ENTRIES} entries")));
        }
        if listed_entries(path, zip.central_directory_start()).at(path)? > zip.len() {
            return Err(refuse("holds two entries of the same name".into()));
        }
        let (mut files, mut size) = (Vec::new(), 0);
        for place in 0..zip.len() {
            let entry = zip.by_index_raw(place).map_err(unreadable)?;
            // Windows writes CP949 names, and some of its tools backslashes.
            let name = decode_unmarked(entry.name_raw()).replace('\\', "/");
            let parts = name.split('/').filter(|part| !["", "."].contains(part));
            let parts: Vec<_> = parts.map(str::to_owned).collect();
            if parts.iter().any(|part| part == "..") {
                return Err(refuse(format!("the entry {name} leads out of the zip")));
            }
            if name.ends_with('/') || parts.iter().any(|part| is_clutter(part.as_ref())) {
                continue;
            }
            if entry.size() > MAX_FILE_MIB << 20 {
                return Err(refuse(format!(
                    "{name} unpacks to more than {MAX_FILE_MIB} MiB"
                )));
            }
            size += entry.size();
            if size > MAX_GIB_IN_ALL << 30 {
                return Err(refuse(format!("unpacks to more than {MAX_GIB_IN_ALL} GiB")));
            }
            files.push((parts, place));
        }
        let is_wrapped = (files.iter()).all(|(it, _)| it.len() > 1 && it[0] == files[0].0[0]);
        let mut places = BTreeMap::new();
        for (parts, place) in &files {
            let name = parts[is_wrapped.into()..].join("/");
            if places.insert(path.join(&name), *place).is_some() {
                return Err(refuse(format!("holds {name} twice")));
            }
        }
        let zip = Mutex::new(zip);
        Ok(Self { zip, places })
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.places.keys().map(PathBuf::as_path)
    }

    pub fn holds(&self, file: &Path) -> bool {
        self.places.contains_key(file)
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        let place =
            (self.places.get(file)).ok_or_else(|| FileError::new(file, "is not in the zip"))?;
        let mut zip = locked(&self.zip);
        let entry = zip
            .by_index(*place)
            .map_err(|error| FileError::new(file, error))?;
        let (stated, mut bytes) = (entry.size(), Vec::new());
        // The limits were checked against the stated size, which a zip can lie about.
        match entry.take(stated + 1).read_to_end(&mut bytes).at(file)? as u64 {
            size if size == stated => Ok(bytes),
            _ => Err(FileError::new(
                file,
                "does not unpack to the size that the zip states",
            )),
        }
    }
}

/// Of entries with one name, the crate shows only the last. The layout is that of APPNOTE 4.3.12.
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
