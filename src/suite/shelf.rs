//! Where the files of a suite lie.

use std::path::Path;
use std::sync::Arc;

use crate::files::archive::Archive;
use crate::files::text::{decode, read_bytes};
use crate::files::{Fault, whole};

#[derive(Clone)]
pub enum Shelf {
    Disk,
    Zip(Arc<Archive>),
}

impl Shelf {
    pub fn holds(&self, file: &Path) -> bool {
        match self {
            Self::Disk => file.is_file(),
            Self::Zip(archive) => archive.holds(file),
        }
    }

    pub fn read(&self, file: &Path) -> Result<Vec<u8>, Fault> {
        match self {
            Self::Disk => read_bytes(file),
            Self::Zip(archive) => archive.read(file),
        }
    }

    pub fn read_text(&self, file: &Path) -> Result<String, Fault> {
        Ok(decode(&self.read(file)?).into_owned())
    }

    pub fn write(&self, file: &Path, content: &str) -> Result<(), Fault> {
        match self {
            Self::Disk => whole::write(file, content.as_bytes()),
            Self::Zip(_) => Err(Fault::new(
                file,
                "cannot be written in a zip; unpack that first",
            )),
        }
    }
}
