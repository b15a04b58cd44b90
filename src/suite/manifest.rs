//! `manifest.csv`: enough to make each case of a suite again, and to prove it the same.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Planned;
use super::storage::Storage;
use crate::files::printable::quoted;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::game::{Case, Limits, Outcome};
use crate::generate::{CaseSpec, Generator};

pub(super) const FILE_NAME: &str = "manifest.csv";
pub(super) const COLUMNS: [&str; 11] = [
    "case", "family", "seed", "n", "k", "l", "answer", "ending", "sha256", "limits", "ranges",
];
const NEEDED_COLUMNS: [&str; 6] = ["case", "family", "seed", "sha256", "limits", "ranges"];

pub(super) fn row(order: &CaseSpec, case: &Case, outcome: Outcome, sha256: String) -> [String; 11] {
    [
        order.name.clone(),
        order.generator.name().to_owned(),
        order.seed.to_string(),
        case.size().to_string(),
        case.apples().len().to_string(),
        case.turns().len().to_string(),
        outcome.answer.to_string(),
        outcome.ending.to_string(),
        sha256,
        order.generator.limits().to_string(),
        order.generator.ranges().to_string(),
    ]
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub struct Manifest {
    path: PathBuf,
    table: Table,
}

impl Manifest {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self {
            path: path.to_owned(),
            table: Table::read(path, &NEEDED_COLUMNS)?,
        })
    }

    /// The manifest of a folder. Another tool's file of the same name is none.
    pub(super) fn find_in(folder: &Path, storage: &Storage) -> Result<Option<Self>, FileError> {
        let path = folder.join(FILE_NAME);
        if !storage.holds(&path) {
            return Ok(None);
        }
        Self::parse(&storage.read_text(&path)?, &path)
    }

    /// None if `text` lacks the columns of a manifest.
    pub(super) fn parse(text: &str, path: &Path) -> Result<Option<Self>, FileError> {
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

    /// The name and the hash of each case.
    pub(super) fn hashes(&self) -> Result<Vec<(&str, &str)>, FileError> {
        self.each(|row| case_name(row).map(|name| (name, row.cell("sha256"))))
    }

    /// The plan that makes the suite again.
    pub fn plan(&self) -> Result<Vec<Planned>, FileError> {
        if self.table.rows().next().is_none() {
            return Err(FileError::new(&self.path, "lists no case"));
        }
        let mut names = HashSet::new();
        self.each(|row| {
            let name = case_name(row)?;
            if !names.insert(name) {
                return Err(format!("case {} is listed twice", quoted(name)));
            }
            let seed = row.numeral("seed")?;
            let seed = seed
                .parse()
                .map_err(|_| format!("seed {} is not a whole number", quoted(&seed)))?;
            let limits = row.cell("limits").parse()?;
            let generator = (row.cell("ranges").parse())
                .and_then(|ranges| Generator::named(row.cell("family"), ranges, limits))
                .map_err(|refusal| refusal.0)?;
            let mismatch = LineError::new(
                row.line,
                format!(
                    "case {} does not come out with this sha256; the row has been changed",
                    quoted(name)
                ),
            );
            Ok(Planned {
                order: CaseSpec {
                    name: name.to_owned(),
                    generator,
                    seed,
                },
                pinned: Some((row.cell("sha256").to_owned(), mismatch.in_file(&self.path))),
            })
        })
    }

    fn each<'a, T, E: Display>(
        &'a self,
        mut read: impl FnMut(Row<'a>) -> Result<T, E>,
    ) -> Result<Vec<T>, FileError> {
        let rows = self.table.rows();
        rows.map(|row| {
            read(row).map_err(|cause| LineError::new(row.line, cause).in_file(&self.path))
        })
        .collect()
    }
}

/// A name becomes a file to write or delete, so it must not lead out of the suite's folder.
fn case_name(row: Row<'_>) -> Result<&str, String> {
    let name = row.cell("case");
    let mut parts = Path::new(name).components();
    match (parts.next(), parts.next()) {
        (Some(Component::Normal(part)), None)
            if part == name
                && name.starts_with(char::is_alphanumeric)
                && !name.contains(char::is_control) =>
        {
            Ok(name)
        }
        _ => Err(format!(
            "case {} is not a plain file name that starts with a letter or a digit",
            quoted(name)
        )),
    }
}
