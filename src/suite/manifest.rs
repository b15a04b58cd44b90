//! Reading `manifest.csv`, in which `gen` lists each case of a suite with its limits and its hash.
//! The columns that say how to generate a case again are interpreted by the code for the suite's
//! problem.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use crate::files::storage::Storage;
use crate::files::table::{Row, Table};
use crate::files::written::sha256;
use crate::files::{FileError, LineError};
use crate::problem::Limits;
use crate::text::{Message, Quoted, messages, quoted};

const NEEDED_COLUMNS: [&str; 6] = ["case", "family", "seed", "sha256", "limits", "ranges"];

messages! {
    pub enum ManifestError {
        /// The manifest has no rows.
        Empty,
        DuplicateCase(Quoted),
        /// A case name could escape the suite's folder, or is not a plain file name.
        BadName(Quoted),
        BadSeed(Quoted),
        /// The row of a case that the problem's author supplied does not say where the case comes
        /// from.
        BadSource,
        /// A regenerated case does not have the hash in its row.
        HashMismatch(Quoted),
        /// A case that a user's generator printed again does not have the hash in its row.
        GeneratorChanged(Quoted),
    }
}

/// The hash that a case must have when it is regenerated from a manifest.
pub struct PinnedHash {
    sha256: String,
    /// The error to report if the generated case has a different hash.
    mismatch: FileError,
}

impl PinnedHash {
    pub fn check(&self, input: &[u8]) -> Result<(), FileError> {
        if self.sha256.eq_ignore_ascii_case(&sha256(input)) {
            Ok(())
        } else {
            Err(self.mismatch.clone())
        }
    }
}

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
        let limits = manifest.each(Self::limits_of)?;
        Ok(limits.into_iter().flatten().reduce(Limits::union))
    }

    /// Returns the limits in a row. The row of a case has none if its input is not Snake's.
    pub fn limits_of(row: &Row) -> Result<Option<Limits>, Message> {
        match row.cell("limits") {
            "" if !row.cell("size").is_empty() => Ok(None),
            limits => Ok(Some(limits.parse()?)),
        }
    }

    pub fn seed_of(row: &Row) -> Result<u64, Message> {
        let seed = row.numeral("seed")?;
        Ok(seed.parse().map_err(|_| ManifestError::BadSeed(quoted(&seed)))?)
    }

    /// Whether the cases come from the generators of a problem file. Only such cases have a value
    /// in the `size` column.
    pub fn has_sizes(&self) -> bool {
        self.rows().any(|row| !row.cell("size").is_empty())
    }

    pub(super) fn has_column(&self, column: &str) -> bool {
        self.table.has_column(column)
    }

    /// Reads each row with `read`, which also gets the case's name and the hash that it must have.
    /// Fails if there is no row, or if a name is unsafe or is there twice.
    pub fn each_case<T>(
        &self,
        mut read: impl FnMut(&Row, String, PinnedHash) -> Result<T, Message>,
    ) -> Result<Vec<T>, FileError> {
        if self.rows().next().is_none() {
            return Err(FileError::new(&self.path, ManifestError::Empty));
        }
        // A generator of the user's may have changed, but Snake's built-in generators cannot.
        let mismatch_of = if self.has_sizes() {
            ManifestError::GeneratorChanged
        } else {
            ManifestError::HashMismatch
        };
        let mut names = HashSet::new();
        self.each(|row| {
            let name = case_name(row)?;
            if !names.insert(name.to_owned()) {
                return Err(Message::from(ManifestError::DuplicateCase(quoted(name))));
            }
            let mismatch = LineError::new(row.line, mismatch_of(quoted(name))).in_file(&self.path);
            let pinned = PinnedHash { sha256: row.cell("sha256").to_owned(), mismatch };
            read(row, name.to_owned(), pinned)
        })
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

/// Returns the case name of `row`. The name is used as a path to write or delete, so a name that
/// could escape the suite's folder is rejected.
fn case_name<'a>(row: &'a Row) -> Result<&'a str, ManifestError> {
    let name = row.cell("case");
    let is_safe_component = |part: &str| {
        Path::new(part).components().eq([Component::Normal(part.as_ref())])
            && part.starts_with(char::is_alphanumeric)
            && !part.contains(char::is_control)
    };
    // Allow one folder level, because a subtask's cases are in a subfolder.
    if name.split('/').count() <= 2 && name.split('/').all(is_safe_component) {
        Ok(name)
    } else {
        Err(ManifestError::BadName(quoted(name)))
    }
}
