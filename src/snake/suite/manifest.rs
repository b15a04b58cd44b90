//! The rows of Snake's `manifest.csv`. Each row has the data to regenerate a case and verify its
//! hash.

use std::collections::HashSet;
use std::path::{Component, Path};

use crate::files::table::Row;
use crate::files::{FileError, LineError};
use crate::snake::game::{Case, Outcome};
use crate::snake::generate::{CaseSpec, Generator};
use crate::suite::Manifest;
use crate::text::{Message, Quoted, messages, quoted};

pub(super) const COLUMNS: [&str; 11] =
    ["case", "family", "seed", "n", "k", "l", "answer", "ending", "sha256", "limits", "ranges"];

pub(super) type ManifestRow = [String; COLUMNS.len()];

messages! {
    enum ManifestError {
        /// The manifest has no rows.
        Empty,
        DuplicateCase(Quoted),
        /// A case name could escape the suite's folder, or is not a plain file name.
        BadName(Quoted),
        BadSeed(Quoted),
        /// A regenerated case does not have the hash in its row.
        HashMismatch(Quoted),
    }
}

/// A case to be generated into a suite.
pub struct Planned {
    pub spec: CaseSpec,
    /// The hash that the case must have, if it is regenerated from a manifest.
    pub pinned: Option<PinnedHash>,
}

pub struct PinnedHash {
    pub sha256: String,
    /// The error to report if the generated case has a different hash.
    pub mismatch: FileError,
}

impl From<CaseSpec> for Planned {
    fn from(spec: CaseSpec) -> Self {
        Self { spec, pinned: None }
    }
}

pub(super) fn row(spec: &CaseSpec, case: &Case, outcome: Outcome, sha256: String) -> ManifestRow {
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

/// Returns the rows of `manifest`, in the columns that `gen` writes.
pub(super) fn rows(manifest: &Manifest) -> impl Iterator<Item = ManifestRow> {
    manifest.rows().map(|row| COLUMNS.map(|column| row.cell(column).to_owned()))
}

/// Returns the cases that regenerate the suite of `manifest`.
pub fn plan_of(manifest: &Manifest) -> Result<Vec<Planned>, FileError> {
    if manifest.rows().next().is_none() {
        return Err(FileError::new(&manifest.path, ManifestError::Empty));
    }
    let mut names = HashSet::new();
    manifest.each(|row| {
        let name = case_name(row)?;
        if !names.insert(name.to_owned()) {
            return Err(Message::from(ManifestError::DuplicateCase(quoted(name))));
        }
        let seed = row.numeral("seed")?;
        let seed = seed.parse().map_err(|_| ManifestError::BadSeed(quoted(&seed)))?;
        let limits = row.cell("limits").parse()?;
        let generator = Generator::named(row.cell("family"), row.cell("ranges").parse()?, limits)?;
        let mismatch = LineError::new(row.line, ManifestError::HashMismatch(quoted(name)));
        Ok(Planned {
            spec: CaseSpec { name: name.to_owned(), generator, seed },
            pinned: Some(PinnedHash {
                sha256: row.cell("sha256").to_owned(),
                mismatch: mismatch.in_file(&manifest.path),
            }),
        })
    })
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
