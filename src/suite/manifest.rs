//! Reading `manifest.csv`, in which `gen` lists each case of a suite with its limits and its hash.
//! The columns that say how to generate a case again are read by its problem.

use std::path::{Path, PathBuf};

use crate::files::storage::Storage;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::problem::Limits;
use crate::text::Message;

const NEEDED_COLUMNS: [&str; 6] = ["case", "family", "seed", "sha256", "limits", "ranges"];

pub struct Manifest {
    pub path: PathBuf,
    table: Table,
}

impl Manifest {
    pub const FILE_NAME: &str = "manifest.csv";

    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), table: Table::read(path, &NEEDED_COLUMNS)? })
    }

    /// Reads the manifest of a folder, if it has one. Another tool's file of the same name is ignored.
    pub fn find_in(folder: &Path, storage: &Storage) -> Result<Option<Self>, FileError> {
        let path = folder.join(Self::FILE_NAME);
        if !storage.holds(&path) {
            return Ok(None);
        }
        Self::parse(storage.read_text(&path)?, &path)
    }

    /// Parses a manifest. Returns None if `text` lacks the columns of one.
    pub fn parse(text: String, path: &Path) -> Result<Option<Self>, FileError> {
        let table = Table::find(text, &NEEDED_COLUMNS).map_err(|error| error.in_file(path))?;
        Ok(table.map(|table| Self { path: path.to_owned(), table }))
    }

    /// Returns the limits that allow every case in the manifest of a folder.
    pub(super) fn limits_in(folder: &Path, storage: &Storage) -> Result<Option<Limits>, FileError> {
        let Some(manifest) = Self::find_in(folder, storage)? else {
            return Ok(None);
        };
        let limits = manifest.each(|row| row.cell("limits").parse::<Limits>())?;
        Ok(limits.into_iter().reduce(Limits::union))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.table.rows()
    }

    /// Reads each row with `read`, and adds the file and the line to its error.
    pub fn each<T, E: Into<Message>>(
        &self,
        mut read: impl FnMut(&Row) -> Result<T, E>,
    ) -> Result<Vec<T>, FileError> {
        let mut results = Vec::new();
        for row in self.table.rows() {
            let with_place = |cause| LineError::new(row.line, cause).in_file(&self.path);
            results.push(read(&row).map_err(with_place)?);
        }
        Ok(results)
    }
}
