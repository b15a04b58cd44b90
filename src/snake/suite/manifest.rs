//! The rows of Snake's `manifest.csv`. Each row has the data to regenerate a case and verify its
//! hash.
//!
//! A *setter's own case* comes from a file or a command that the problem's author supplied. Any
//! other case comes from a *family*, which is one of baem's built-in generators.

use std::path::{Path, PathBuf};

use crate::files::atomic::folder_of;
use crate::files::encoding::path_text;
use crate::files::table::Row;
use crate::files::{AtPath, FileError};
use crate::snake::game::{Case, Outcome};
use crate::snake::generate::{CaseSpec, Generator, OwnCase, OwnSource, PlannedCase};
use crate::suite::{CaseOrigin, Manifest, ManifestError, PinnedHash};
use crate::text::{Message, shell_word};

/// The columns of a manifest. The last one is written only if the suite has a setter's own cases.
#[rustfmt::skip]
const COLUMNS: [&str; 12] = [
    "case", "family", "seed", "n", "k", "l", "answer", "ending", "sha256", "limits", "ranges",
    "source",
];
/// The values in the `family` column for a setter's own cases.
const FROM_FILE: &str = "file";
const FROM_COMMAND: &str = "command";

/// A case to be generated into a suite.
pub struct CaseToWrite {
    pub case: PlannedCase,
    /// The hash that the case must have, if it is regenerated from a manifest.
    pub pinned: Option<PinnedHash>,
}

impl From<PlannedCase> for CaseToWrite {
    fn from(case: PlannedCase) -> Self {
        Self { case, pinned: None }
    }
}

impl From<CaseSpec> for CaseToWrite {
    fn from(spec: CaseSpec) -> Self {
        PlannedCase::OfFamily(spec).into()
    }
}

/// Returns the columns of a manifest.
pub(super) fn columns(has_own_cases: bool) -> &'static [&'static str] {
    if has_own_cases { &COLUMNS } else { &COLUMNS[..COLUMNS.len() - 1] }
}

/// Returns what the manifest in `suite_folder` must record so that `case` can be made again.
pub(super) fn origin_of(case: &PlannedCase, suite_folder: &Path) -> Result<CaseOrigin, FileError> {
    match case {
        PlannedCase::OfFamily(spec) => Ok(CaseOrigin {
            name: spec.name.clone(),
            family: spec.generator.name().to_owned(),
            seed: spec.seed.to_string(),
            limits: spec.generator.limits().to_string(),
            ranges: spec.generator.ranges().to_string(),
            ..CaseOrigin::default()
        }),
        PlannedCase::Own(own) => origin_of_own_case(own, suite_folder),
    }
}

fn origin_of_own_case(case: &OwnCase, suite_folder: &Path) -> Result<CaseOrigin, FileError> {
    let mut origin = CaseOrigin {
        name: case.name.clone(),
        family: FROM_FILE.to_owned(),
        limits: case.limits.to_string(),
        source: path_text(&path_from(suite_folder, case.source.path())?),
        ..CaseOrigin::default()
    };
    if let OwnSource::Command { arguments, seed, .. } = &case.source {
        let words = [&origin.source].into_iter().chain(arguments);
        origin.source = words.map(|word| shell_word(word)).collect::<Vec<_>>().join(" ");
        origin.family = FROM_COMMAND.to_owned();
        origin.seed = seed.map(|seed| seed.to_string()).unwrap_or_default();
    }
    Ok(origin)
}

/// Returns the cells of a case's row, in the order of `COLUMNS`.
pub(super) fn row_of(
    origin: CaseOrigin,
    case: &Case,
    outcome: Outcome,
    sha256: String,
) -> Vec<String> {
    vec![
        origin.name,
        origin.family,
        origin.seed,
        case.size().to_string(),
        case.apples().len().to_string(),
        case.turns().len().to_string(),
        outcome.answer.to_string(),
        outcome.ending.to_string(),
        sha256,
        origin.limits,
        origin.ranges,
        origin.source,
    ]
}

/// Returns the relative path that leads from `folder` to `file`, so that a manifest stays valid
/// when the two are moved together. It starts with `.` or `..`, so no spreadsheet mistakes it for a
/// formula.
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

/// Returns the cells of a row of an existing manifest, in the order of `COLUMNS`.
pub(super) fn stored_row(row: &Row) -> Vec<String> {
    COLUMNS.map(|column| row.cell(column).to_owned()).into()
}

/// Returns how to make each case of `manifest` again, with the hash that the case must have.
pub fn plan_of(manifest: &Manifest) -> Result<Vec<CaseToWrite>, FileError> {
    manifest.each_case(|row, name, pinned| {
        let case = planned_case(row, name, folder_of(&manifest.path))?;
        Ok(CaseToWrite { case, pinned: Some(pinned) })
    })
}

/// Reads how to make the case of `row`. `folder` holds the manifest.
fn planned_case(row: &Row, name: String, folder: &Path) -> Result<PlannedCase, Message> {
    let read_seed = || Manifest::seed_of(row);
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
