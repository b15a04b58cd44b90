//! Reading and writing `subtasks.csv`, which makes each folder that it lists a subtask.

use std::collections::BTreeSet;
use std::path::Path;

use super::layout::{LayoutError, StatedSubtask, SuiteLayout, SuiteSource};
use crate::files::encoding::{path_text, to_nfc};
use crate::files::storage::Storage;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::problem::Limits;
use crate::subtask::{Subtask, SubtaskDefinition};
use crate::text::{Message, quoted};

pub const SUBTASKS_FILE: &str = "subtasks.csv";
const COLUMNS: [&str; 3] = ["subtask", "points", "limits"];
/// Names of sample folders, which earn no points on any judge.
pub(super) const SAMPLE_FOLDERS: [&str; 3] = ["sample", "samples", "예제"];

/// A subtask as one row of the table states it.
struct SubtaskRow {
    line: usize,
    definition: SubtaskDefinition,
}

/// Returns the text of a `subtasks.csv` with these subtasks.
pub fn subtasks_table(subtasks: &[SubtaskDefinition]) -> Vec<u8> {
    let rows = subtasks.iter().map(|definition| {
        [definition.name.clone(), definition.points.to_string(), definition.limits.into()]
    });
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
        // Writing to memory cannot fail.
        table.write_record(row).ok();
    }
    table.into_inner().unwrap_or_default()
}

/// Reads the table in `file`, and gives each subtask the cases in its folder. Warns of any other
/// folder that has cases.
pub(super) fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let rows = read_rows(source.storage, file, source.limits)?;
    let mut layout = SuiteLayout::default();
    for SubtaskRow { line, definition } in &rows {
        let inputs: Vec<_> = source
            .inputs()
            .filter(|input| top_folder(input).as_ref() == Some(&definition.name))
            .cloned()
            .collect();
        if inputs.is_empty() {
            let cause = LayoutError::NoCaseIn(quoted(&definition.name));
            return Err(LineError::new(*line, cause).in_file(file));
        }
        // A subtask includes the cases of subtasks with narrower limits. Decide that from the
        // limits in the table, even if `--limits` narrows them.
        let stated = rows.iter().map(|row| row.definition.limits);
        layout.subtasks.push(StatedSubtask {
            name: definition.name.clone(),
            points: definition.points,
            limits: Some(definition.limits.intersection(source.limits.unwrap_or(Limits::LARGE))),
            inputs,
            includes: Subtask::included_by_limits(definition.limits, stated),
        });
    }

    let folders: BTreeSet<_> = source.inputs().filter_map(|input| top_folder(input)).collect();
    for folder in folders {
        let is_listed = rows.iter().any(|row| row.definition.name == folder);
        if !is_listed && !SAMPLE_FOLDERS.contains(&folder.as_str()) {
            layout.warnings.push(FileError::new(&source.root.join(folder), LayoutError::NotListed));
        }
    }
    Ok(layout)
}

/// Returns the name of the folder at the top of the suite that holds `input`, if one does.
fn top_folder(input: &Path) -> Option<String> {
    let top = input.parent()?.iter().next()?;
    Some(to_nfc(&path_text(top.as_ref())))
}

/// Returns the limits of the subtask in `folder`, from the `subtasks.csv` in its parent folder.
/// This is needed when a user names a subtask's folder instead of the whole suite.
pub fn limits_of_folder(folder: &Path) -> Option<Limits> {
    let folder = folder.canonicalize().ok()?;
    let name = to_nfc(&path_text(folder.file_name()?.as_ref()));
    let rows = read_rows(&Storage::Disk, &folder.with_file_name(SUBTASKS_FILE), None).ok()?;
    rows.iter().find(|row| row.definition.name == name).map(|row| row.definition.limits)
}

/// Reads the subtasks in the table. Limits that a row omits are taken from `requested_limits` (the
/// value of `--limits`), or else from the original problem's limits.
fn read_rows(
    storage: &Storage,
    file: &Path,
    requested_limits: Option<Limits>,
) -> Result<Vec<SubtaskRow>, FileError> {
    let text = storage.read_text(file)?;
    let table = Table::parse(text, &COLUMNS).map_err(|error| error.in_file(file))?;

    let mut rows = Vec::new();
    for row in table.rows() {
        let definition = definition_of(&row, &rows, requested_limits)
            .map_err(|cause| LineError::new(row.line, cause).in_file(file))?;
        rows.push(SubtaskRow { line: row.line, definition });
    }
    if rows.is_empty() {
        return Err(FileError::new(file, LayoutError::NoSubtasks));
    }
    Ok(rows)
}

fn definition_of(
    row: &Row,
    earlier: &[SubtaskRow],
    requested_limits: Option<Limits>,
) -> Result<SubtaskDefinition, Message> {
    let base = requested_limits.unwrap_or(Limits::BOJ);
    let limits = match row.cell("limits") {
        "" => base,
        text => base.with_text(text)?,
    };

    // Undo a spreadsheet's conversion of the name `1` to `1.0`. Leave other numeric names, such as
    // `01`, unchanged so that they still match their folders.
    let mut name = row.cell("subtask").to_owned();
    if name.ends_with(".0") {
        name = row.numeral("subtask").unwrap_or_default();
    }
    Ok(SubtaskDefinition {
        name: SubtaskDefinition::validate_name(&name, earlier.iter().map(|row| &row.definition))?,
        points: row.decimal("points")?.parse()?,
        limits,
    })
}
