//! Reading files from a folder, a zip or memory.

use std::collections::BTreeMap;
use std::env::temp_dir;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{Archive, ZipError};
use super::atomic::{self, Owner, RenameWarning};
use super::encoding::decode;
use super::read::read_bytes;
use super::walk::Tree;
use super::{AtPath, FileError};

/// A place that files are read from.
#[derive(Clone)]
pub enum Storage {
    Disk,
    Zip(Arc<Archive>),
    /// Cases extracted from a single file, such as an XML package.
    Memory(Arc<BTreeMap<PathBuf, Vec<u8>>>),
}

impl Storage {
    /// Whether there is a regular file at this path.
    pub fn holds(&self, file: &Path) -> bool {
        self.size_of(file).is_some()
    }

    /// Returns the size of a file in bytes, or None if there is no regular file at this path.
    pub fn size_of(&self, file: &Path) -> Option<u64> {
        match self {
            Self::Disk => Some(file.metadata().ok().filter(Metadata::is_file)?.len()),
            Self::Zip(archive) => archive.size_of(file),
            Self::Memory(files) => Some(files.get(file)?.len() as u64),
        }
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_dir(),
            Self::Zip(archive) => archive.is_folder(path),
            Self::Memory(_) => false,
        }
    }

    pub fn exists(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Zip(archive) => archive.exists(path),
            Self::Memory(_) => self.holds(path),
        }
    }

    /// Recursively lists the files and folders under `root`, entering only the folders for which
    /// `should_enter` returns true. The listing is always empty for `Memory`.
    pub fn tree(&self, root: &Path, should_enter: impl FnMut(&Path) -> bool) -> Tree {
        match self {
            Self::Disk => Tree::of(root, should_enter),
            Self::Zip(archive) => archive.tree(root, should_enter),
            Self::Memory(_) => Tree::default(),
        }
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        match self {
            Self::Disk => read_bytes(file),
            Self::Zip(archive) => archive.unpack(file, &mut bytes).map(|()| bytes),
            Self::Memory(files) => {
                files.get(file).cloned().ok_or(io::Error::from(ErrorKind::NotFound)).at(file)
            }
        }
    }

    /// Reads no more than the first `max` bytes.
    pub fn read_start(&self, file: &Path, max: u64) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        match self {
            Self::Disk => {
                File::open(file).at(file)?.take(max).read_to_end(&mut bytes).at(file)?;
            }
            Self::Zip(archive) => archive.unpack_start(file, max, &mut bytes)?,
            Self::Memory(_) => bytes.extend(self.read(file)?.iter().take(max as usize)),
        }
        Ok(bytes)
    }

    pub fn read_text(&self, file: &Path) -> Result<String, FileError> {
        Ok(decode(&self.read(file)?).into_owned())
    }

    /// Opens the zip at `file`. A zip inside another zip is unpacked to a temporary file and not
    /// into memory, since it may be large.
    pub fn list_zip(&self, file: &Path) -> Result<Archive, FileError> {
        let Self::Zip(outer) = self else {
            return Archive::list(File::open(file).at(file)?, file);
        };
        let mut unpacked = tempfile::tempfile().at(&temp_dir())?;
        outer.unpack(file, &mut unpacked)?;
        Archive::list(unpacked, file)
    }

    /// Writes a file, and keeps an existing file of that name as a backup. Fails unless the storage
    /// is `Disk`.
    pub fn write(&self, file: &Path, content: &str) -> Result<Option<RenameWarning>, FileError> {
        match self {
            Self::Disk => atomic::write(file, content.as_bytes(), Owner::User),
            Self::Zip(_) | Self::Memory(_) => Err(FileError::new(file, ZipError::ReadOnly)),
        }
    }
}
