//! Reading and writing `manifest.csv`, which has what is needed to regenerate each case of a suite
//! and verify its hash.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use crate::files::storage::Storage;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::snake::game::{Case, Limits, Outcome};
use crate::snake::generate::{CaseSpec, Generator};
use crate::text::{Message, Quoted, messages, quoted};

pub(super) const FILE_NAME: &str = "manifest.csv";
pub(super) const COLUMNS: [&str; 11] =
    ["case", "family", "seed", "n", "k", "l", "answer", "ending", "sha256", "limits", "ranges"];
const NEEDED_COLUMNS: [&str; 6] = ["case", "family", "seed", "sha256", "limits", "ranges"];

messages! {
    enum ManifestError {
        Empty,
        DuplicateCase(Quoted),
        BadName(Quoted),
        BadSeed(Quoted),
        HashMismatch(Quoted),
    }
}

/// A case to be generated into a suite.
pub struct Planned {
    pub spec: CaseSpec,
    /// The hash that the case must have, and the error if it has another.
    pub pinned: Option<(String, FileError)>,
}

impl From<CaseSpec> for Planned {
    fn from(spec: CaseSpec) -> Self {
        Self { spec, pinned: None }
    }
}

pub(super) fn row(spec: &CaseSpec, case: &Case, outcome: Outcome, sha256: String) -> [String; 11] {
    [
        spec.name.clone(),
        spec.generator.name().to_owned(),
        spec.seed.to_string(),
        case.size().to_string(),
        case.apples().len().to_string(),
        case.turns().len().to_string(),
        outcome.answer.to_string(),
        outcome.ending.to_string(),
        sha256,
        spec.generator.limits().to_string(),
        spec.generator.ranges().to_string(),
    ]
}

pub struct Manifest {
    path: PathBuf,
    table: Table,
}

impl Manifest {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), table: Table::read(path, &NEEDED_COLUMNS)? })
    }

    /// The manifest of a folder. Another tool's file of the same name is ignored.
    pub(super) fn find_in(folder: &Path, storage: &Storage) -> Result<Option<Self>, FileError> {
        let path = folder.join(FILE_NAME);
        if !storage.holds(&path) {
            return Ok(None);
        }
        Self::parse(storage.read_text(&path)?, &path)
    }

    /// None if `text` lacks the columns of a manifest.
    pub(super) fn parse(text: String, path: &Path) -> Result<Option<Self>, FileError> {
        let table = Table::find(text, &NEEDED_COLUMNS).map_err(|error| error.in_file(path))?;
        let path = path.to_owned();
        Ok(table.map(|table| Self { path, table }))
    }

    /// The limits that allow every case in the manifest of a folder.
    pub(super) fn limits_in(folder: &Path, storage: &Storage) -> Result<Option<Limits>, FileError> {
        let Some(manifest) = Self::find_in(folder, storage)? else {
            return Ok(None);
        };
        let limits = manifest.each(|row| row.cell("limits").parse::<Limits>())?;
        Ok(limits.into_iter().reduce(Limits::union))
    }

    /// Its rows, in the columns that `gen` writes.
    pub(super) fn rows(&self) -> impl Iterator<Item = [String; COLUMNS.len()]> {
        (self.table.rows()).map(|row| COLUMNS.map(|column| row.cell(column).to_owned()))
    }

    /// The list of cases that regenerates the suite.
    pub fn plan(&self) -> Result<Vec<Planned>, FileError> {
        if self.table.rows().next().is_none() {
            return Err(FileError::new(&self.path, ManifestError::Empty));
        }
        let mut names = HashSet::new();
        self.each(|row| {
            let name = case_name(row)?;
            if !names.insert(name.to_owned()) {
                return Err(Message::from(ManifestError::DuplicateCase(quoted(name))));
            }
            let seed = row.numeral("seed")?;
            let seed = seed.parse().map_err(|_| ManifestError::BadSeed(quoted(&seed)))?;
            let limits = row.cell("limits").parse()?;
            let generator =
                Generator::named(row.cell("family"), row.cell("ranges").parse()?, limits)?;
            let mismatch = LineError::new(row.line, ManifestError::HashMismatch(quoted(name)));
            Ok(Planned {
                spec: CaseSpec { name: name.to_owned(), generator, seed },
                pinned: Some((row.cell("sha256").to_owned(), mismatch.in_file(&self.path))),
            })
        })
    }

    fn each<T, E: Into<Message>>(
        &self,
        mut read: impl FnMut(&Row) -> Result<T, E>,
    ) -> Result<Vec<T>, FileError> {
        let rows = self.table.rows();
        rows.map(|row| {
            read(&row).map_err(|cause| LineError::new(row.line, cause).in_file(&self.path))
        })
        .collect()
    }
}

/// A name becomes a file to write or delete, so it must not lead out of the suite's folder.
fn case_name<'a>(row: &'a Row) -> Result<&'a str, ManifestError> {
    let name = row.cell("case");
    let is_plain = |part: &str| {
        Path::new(part).components().eq([Component::Normal(part.as_ref())])
            && part.starts_with(char::is_alphanumeric)
            && !part.contains(char::is_control)
    };
    // A case of a subtask is in that one's folder.
    match name.split('/').count() <= 2 && name.split('/').all(is_plain) {
        true => Ok(name),
        false => Err(ManifestError::BadName(quoted(name))),
    }
}
