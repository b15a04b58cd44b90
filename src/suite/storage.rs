//! Reading a suite's files from a folder, a zip or memory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::archive::{Archive, ZipError};
use crate::files::atomic::{Kept, Owner};
use crate::files::encoding::decode;
use crate::files::read::read_bytes;
use crate::files::{AtPath, FileError, atomic};

#[derive(Clone)]
pub enum Storage {
    Disk,
    Zip(Arc<Archive>),
    /// The cases that one file holds.
    Memory(Arc<BTreeMap<PathBuf, Vec<u8>>>),
}

impl Storage {
    pub fn holds(&self, file: &Path) -> bool {
        match self {
            Self::Disk => file.is_file(),
            Self::Zip(archive) => archive.holds(file),
            Self::Memory(files) => files.contains_key(file),
        }
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        match self {
            Self::Disk => read_bytes(file),
            Self::Zip(archive) => archive.read(file),
            Self::Memory(files) => (files
                .get(file)
                .cloned()
                .ok_or(io::Error::from(ErrorKind::NotFound)))
            .at(file),
        }
    }

    pub fn read_text(&self, file: &Path) -> Result<String, FileError> {
        Ok(decode(&self.read(file)?).into_owned())
    }

    pub fn write(&self, file: &Path, content: &str) -> Result<Option<Kept>, FileError> {
        match self {
            Self::Disk => atomic::write(file, content.as_bytes(), Owner::User),
            Self::Zip(_) | Self::Memory(_) => Err(FileError::new(file, ZipError::ReadOnly)),
        }
    }
}
