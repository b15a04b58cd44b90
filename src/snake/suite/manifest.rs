//! The rows of Snake's `manifest.csv`. Each row has the data to regenerate a case and verify its
//! hash.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::files::atomic::folder_of;
use crate::files::encoding::path_text;
use crate::files::table::Row;
use crate::files::{AtPath, FileError, LineError};
use crate::snake::game::{Case, Outcome};
use crate::snake::generate::{CaseSpec, Generator, OwnCase, OwnSource, PlannedCase};
use crate::suite::Manifest;
use crate::text::{Message, Quoted, messages, quoted, shell_word};

/// The last column is written only if the suite has a setter's own cases.
#[rustfmt::skip]
const COLUMNS: [&str; 12] = [
    "case", "family", "seed", "n", "k", "l", "answer", "ending", "sha256", "limits", "ranges",
    "source",
];
/// The values in the `family` column for a setter's own cases.
const FROM_FILE: &str = "file";
const FROM_COMMAND: &str = "command";

pub(super) type ManifestRow = [String; COLUMNS.len()];

messages! {
    enum ManifestError {
        /// The manifest has no rows.
        Empty,
        DuplicateCase(Quoted),
        /// A case name could escape the suite's folder, or is not a plain file name.
        BadName(Quoted),
        BadSeed(Quoted),
        /// The row of a setter's own case does not say where the case comes from.
        BadSource,
        /// A regenerated case does not have the hash in its row.
        HashMismatch(Quoted),
    }
}

/// A case to be generated into a suite.
pub struct Planned {
    pub case: PlannedCase,
    /// The hash that the case must have, if it is regenerated from a manifest.
    pub pinned: Option<PinnedHash>,
}

pub struct PinnedHash {
    pub sha256: String,
    /// The error to report if the generated case has a different hash.
    pub mismatch: FileError,
}

impl From<PlannedCase> for Planned {
    fn from(case: PlannedCase) -> Self {
        Self { case, pinned: None }
    }
}

impl From<CaseSpec> for Planned {
    fn from(spec: CaseSpec) -> Self {
        PlannedCase::OfFamily(spec).into()
    }
}

/// Writes the text of a manifest.
pub(super) struct ManifestWriter<W: Write> {
    csv: csv::Writer<W>,
    column_count: usize,
}

impl<W: Write> ManifestWriter<W> {
    /// Starts a manifest by writing its header.
    pub fn new(out: W, has_own_cases: bool) -> io::Result<Self> {
        let column_count = if has_own_cases { COLUMNS.len() } else { COLUMNS.len() - 1 };
        let mut writer = Self { csv: csv::Writer::from_writer(out), column_count };
        writer.add(&COLUMNS.map(String::from))?;
        Ok(writer)
    }

    pub fn add(&mut self, row: &ManifestRow) -> io::Result<()> {
        self.csv.write_record(&row[..self.column_count]).map_err(io::Error::other)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

/// The cells of a row that say how to make its case again.
pub(super) struct CaseOrigin {
    name: String,
    family: &'static str,
    seed: Option<u64>,
    limits: String,
    ranges: String,
    source: String,
}

impl CaseOrigin {
    pub fn of_family(spec: &CaseSpec) -> Self {
        Self {
            name: spec.name.clone(),
            family: spec.generator.name(),
            seed: Some(spec.seed),
            limits: spec.generator.limits().to_string(),
            ranges: spec.generator.ranges().to_string(),
            source: String::new(),
        }
    }

    /// Describes a setter's own case, for the manifest in `suite_folder`.
    pub fn of_own_case(case: &OwnCase, suite_folder: &Path) -> Result<Self, FileError> {
        let path = path_text(&path_from(suite_folder, case.source.path())?);
        let mut origin = Self {
            name: case.name.clone(),
            family: FROM_FILE,
            seed: None,
            limits: case.limits.to_string(),
            ranges: String::new(),
            source: path,
        };
        if let OwnSource::Command { arguments, seed, .. } = &case.source {
            let words = [&origin.source].into_iter().chain(arguments);
            origin.source = words.map(|word| shell_word(word)).collect::<Vec<_>>().join(" ");
            origin.family = FROM_COMMAND;
            origin.seed = *seed;
        }
        Ok(origin)
    }

    pub fn into_row(self, case: &Case, outcome: Outcome, sha256: String) -> ManifestRow {
        [
            self.name,
            self.family.to_owned(),
            self.seed.map(|seed| seed.to_string()).unwrap_or_default(),
            case.size().to_string(),
            case.apples().len().to_string(),
            case.turns().len().to_string(),
            outcome.answer.to_string(),
            outcome.ending.to_string(),
            sha256,
            self.limits,
            self.ranges,
            self.source,
        ]
    }
}

/// Returns the relative path that leads from `folder` to `file`, so that a manifest stays valid when
/// the two are moved together. It starts with `.` or `..`, so no spreadsheet takes it for a formula.
fn path_from(folder: &Path, file: &Path) -> Result<PathBuf, FileError> {
    let folder = dunce::canonicalize(folder).at(folder)?;
    let file = dunce::canonicalize(file).at(file)?;
    for (steps_up, ancestor) in folder.ancestors().enumerate() {
        if let Ok(rest) = file.strip_prefix(ancestor) {
            let start = if steps_up == 0 { ".".to_owned() } else { "../".repeat(steps_up) };
            return Ok(Path::new(&start).join(rest));
        }
    }
    // On Windows, no relative path leads to another drive.
    Ok(file)
}

/// Whether `manifest` lists any of a setter's own cases.
pub fn has_own_cases(manifest: &Manifest) -> bool {
    manifest.rows().any(|row| [FROM_FILE, FROM_COMMAND].contains(&row.cell("family")))
}

/// Returns a row of an existing manifest, in the columns that `gen` writes.
pub(super) fn stored_row(row: &Row) -> ManifestRow {
    COLUMNS.map(|column| row.cell(column).to_owned())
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
        let mismatch = LineError::new(row.line, ManifestError::HashMismatch(quoted(name)));
        Ok(Planned {
            case: planned_case(row, name.to_owned(), folder_of(&manifest.path))?,
            pinned: Some(PinnedHash {
                sha256: row.cell("sha256").to_owned(),
                mismatch: mismatch.in_file(&manifest.path),
            }),
        })
    })
}

/// Reads how to make the case of `row`. `folder` holds the manifest.
fn planned_case(row: &Row, name: String, folder: &Path) -> Result<PlannedCase, Message> {
    let read_seed = || -> Result<u64, Message> {
        let seed = row.numeral("seed")?;
        Ok(seed.parse().map_err(|_| ManifestError::BadSeed(quoted(&seed)))?)
    };
    let source = match (row.cell("family"), row.cell("source")) {
        (FROM_FILE | FROM_COMMAND, "") => return Err(ManifestError::BadSource.into()),
        (FROM_FILE, path) => OwnSource::File(folder.join(path)),
        (FROM_COMMAND, command) => {
            let words = shlex::split(command).unwrap_or_default();
            let (program, arguments) = words.split_first().ok_or(ManifestError::BadSource)?;
            let seed = if row.cell("seed").is_empty() { None } else { Some(read_seed()?) };
            OwnSource::Command {
                program: folder.join(program),
                arguments: arguments.to_vec(),
                seed,
            }
        }
        (family, _) => {
            let seed = read_seed()?;
            let limits = row.cell("limits").parse()?;
            let generator = Generator::named(family, row.cell("ranges").parse()?, limits)?;
            return Ok(PlannedCase::OfFamily(CaseSpec { name, generator, seed }));
        }
    };
    Ok(PlannedCase::Own(OwnCase { name, source, limits: row.cell("limits").parse()? }))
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
