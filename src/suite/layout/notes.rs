//! The comments in which a package keeps what its judge has no key for: the limits, and the names of
//! its subtasks.

use std::path::Path;

use super::{LayoutError, SuiteLayout};
use crate::files::{FileError, LineError};
use crate::game::Limits;
use crate::subtask::Terms;

const LIMITS: &str = "# baem-limits: ";
const SUBTASK: &str = "# baem-subtask-";

pub struct SubtaskNote {
    pub number: usize,
    pub name: String,
    pub limits: Limits,
}

pub fn limits_note(limits: Limits) -> String {
    format!("{LIMITS}{limits}\n")
}

pub fn subtask_note(index: usize, terms: &Terms) -> String {
    let name = terms.name.replace('\n', " ");
    format!("{SUBTASK}{}: {name}: {}\n", index + 1, terms.limits)
}

pub(super) fn noted_limits(text: &str, file: &Path) -> Result<Option<Limits>, FileError> {
    let first = after(LIMITS, text).next();
    first.map(|(line, it)| parse(it, line, file)).transpose()
}

pub(super) fn noted_subtasks(text: &str, file: &Path) -> Result<Vec<SubtaskNote>, FileError> {
    let notes = after(SUBTASK, text).filter_map(|(line, note)| {
        let (number, rest) = note.split_once(": ")?;
        let (number, (name, limits)) = (number.parse().ok()?, rest.rsplit_once(": ")?);
        Some(parse(limits, line, file).map(|limits| SubtaskNote {
            number,
            name: name.to_owned(),
            limits,
        }))
    });
    notes.collect()
}

impl SuiteLayout {
    /// For a file that has a note for each subtask, in their order.
    pub(super) fn with_notes(mut self, text: &str, file: &Path) -> Result<Self, FileError> {
        self.limits = noted_limits(text, file)?;
        let notes = noted_subtasks(text, file)?;
        if notes.len() == self.subtasks.len() {
            for (subtask, note) in self.subtasks.iter_mut().zip(notes) {
                (subtask.name, subtask.limits) = (note.name, Some(note.limits));
            }
        } else if !notes.is_empty() {
            (self.warnings).push(FileError::new(file, LayoutError::NotesDoNotFit));
        }
        Ok(self)
    }
}

fn after<'a>(start: &'a str, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = (1..).zip(text.lines());
    lines.filter_map(move |(number, line)| Some((number, line.trim().strip_prefix(start)?)))
}

fn parse(limits: &str, line: usize, file: &Path) -> Result<Limits, FileError> {
    (limits.parse::<Limits>()).map_err(|cause| LineError::new(line, cause).in_file(file))
}
