//! Reading and writing `subtasks.csv`, which makes each folder that it lists a subtask.

use std::collections::BTreeSet;
use std::path::Path;

use super::layout::{LayoutError, Source, StatedSubtask, SuiteLayout};
use crate::files::encoding::{composed, path_text};
use crate::files::storage::Storage;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::problem::Limits;
use crate::subtask::{Subtask, Terms};
use crate::text::{Message, quoted};

pub const SUBTASKS_FILE: &str = "subtasks.csv";
const COLUMNS: [&str; 3] = ["subtask", "points", "limits"];
/// These earn no points on any judge.
const SAMPLE_FOLDERS: [&str; 3] = ["sample", "samples", "예제"];

pub fn subtasks_table(subtasks: &[Terms]) -> Vec<u8> {
    let rows =
        (subtasks.iter()).map(|it| [it.name.clone(), it.points.to_string(), it.limits.into()]);
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
        // Writing to memory cannot fail.
        table.write_record(row).ok();
    }
    table.into_inner().unwrap_or_default()
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let all = read_terms(source.storage, file, source.limits)?;
    let folder_of = |input: &Path| {
        let top = input.parent()?.iter().next()?;
        Some(composed(&path_text(top.as_ref())))
    };
    let mut layout = SuiteLayout::default();
    for (line, terms) in &all {
        let inputs = (source.inputs()).filter(|it| folder_of(it).as_ref() == Some(&terms.name));
        let inputs: Vec<_> = inputs.cloned().collect();
        if inputs.is_empty() {
            let cause = LayoutError::NoCaseIn(quoted(&terms.name));
            return Err(LineError::new(*line, cause).in_file(file));
        }
        // What a subtask includes follows from the table, however `--limits` narrows it.
        let stated = all.iter().map(|(_, other)| other.limits);
        layout.subtasks.push(StatedSubtask {
            name: terms.name.clone(),
            points: terms.points,
            limits: Some(terms.limits.intersection(source.limits.unwrap_or(Limits::LARGE))),
            inputs,
            includes: Subtask::included_by_limits(terms.limits, stated),
        });
    }
    let folders: BTreeSet<_> = source.inputs().filter_map(|it| folder_of(it)).collect();
    let unlisted = folders.iter().filter(|&folder| {
        !SAMPLE_FOLDERS.contains(&folder.as_str()) && all.iter().all(|(_, it)| it.name != *folder)
    });
    let warning = |folder| FileError::new(&source.root.join(folder), LayoutError::NotListed);
    layout.warnings = unlisted.map(warning).collect();
    Ok(layout)
}

/// The limits of a subtask's folder that is named by itself.
pub fn limits_of_folder(folder: &Path) -> Option<Limits> {
    let folder = folder.canonicalize().ok()?;
    let name = composed(&path_text(folder.file_name()?.as_ref()));
    let all = read_terms(&Storage::Disk, &folder.with_file_name(SUBTASKS_FILE), None).ok()?;
    all.into_iter().find_map(|(_, it)| (it.name == name).then_some(it.limits))
}

/// Each subtask with its line. What a row leaves out of its limits is taken from `asked`.
fn read_terms(
    storage: &Storage,
    file: &Path,
    asked: Option<Limits>,
) -> Result<Vec<(usize, Terms)>, FileError> {
    let table = Table::parse(storage.read_text(file)?, &COLUMNS).map_err(|it| it.in_file(file))?;
    let mut all: Vec<(usize, Terms)> = Vec::new();
    for row in table.rows() {
        let terms = terms_of(&row, &all, asked);
        let terms = terms.map_err(|cause| LineError::new(row.line, cause).in_file(file))?;
        all.push((row.line, terms));
    }
    match all.is_empty() {
        true => Err(FileError::new(file, LayoutError::NoSubtasks)),
        false => Ok(all),
    }
}

fn terms_of(
    row: &Row,
    earlier: &[(usize, Terms)],
    asked: Option<Limits>,
) -> Result<Terms, Message> {
    let base = asked.unwrap_or(Limits::BOJ);
    let limits = match row.cell("limits") {
        "" => base,
        text => base.with_text(text)?,
    };
    let name = row.numeral("subtask").unwrap_or_default();
    // `01` is a folder's name, and not the number 1.
    let name = Some(name).filter(|_| row.cell("subtask").ends_with(".0"));
    let name = name.as_deref().unwrap_or(row.cell("subtask"));
    Ok(Terms {
        name: Terms::new_name(name, earlier.iter().map(|(_, it)| it))?,
        points: row.decimal("points")?.parse()?,
        limits,
    })
}
