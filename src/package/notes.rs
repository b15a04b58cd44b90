//! Comments that store metadata which a judge's format has no key for: case limits and subtask
//! names.

use std::path::Path;

use crate::files::{FileError, LineError};
use crate::problem::Limits;
use crate::subtask::SubtaskDefinition;

const LIMITS_PREFIX: &str = "# baem-limits: ";
const SUBTASK_PREFIX: &str = "# baem-subtask-";

pub struct SubtaskNote {
    /// The subtask's place in the exported suite, from 1.
    pub number: usize,
    pub name: String,
    pub limits: Limits,
}

/// Returns the comment that records the limits of the cases.
pub fn limits_note(limits: Limits) -> String {
    format!("{LIMITS_PREFIX}{limits}\n")
}

/// Returns the comment that records the name and the limits of the subtask at `index`.
pub fn subtask_note(index: usize, definition: &SubtaskDefinition) -> String {
    let name = definition.name.replace('\n', " ");
    format!("{SUBTASK_PREFIX}{}: {name}: {}\n", index + 1, definition.limits)
}

/// Reads the comment that [`limits_note`] wrote, if there is one.
pub fn noted_limits(text: &str, file: &Path) -> Result<Option<Limits>, FileError> {
    let first = lines_with_prefix(LIMITS_PREFIX, text).next();
    first.map(|(line, limits)| parse_limits(limits, line, file)).transpose()
}

/// Reads the comments that [`subtask_note`] wrote.
pub fn noted_subtasks(text: &str, file: &Path) -> Result<Vec<SubtaskNote>, FileError> {
    let mut notes = Vec::new();
    for (line, note) in lines_with_prefix(SUBTASK_PREFIX, text) {
        if let Some((number, rest)) = note.split_once(": ")
            && let Ok(number) = number.parse()
            && let Some((name, limits)) = rest.rsplit_once(": ")
        {
            let limits = parse_limits(limits, line, file)?;
            notes.push(SubtaskNote { number, name: name.to_owned(), limits });
        }
    }
    Ok(notes)
}

/// Returns the number and the rest of each line that starts with `prefix`.
fn lines_with_prefix<'a>(prefix: &'a str, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = (1..).zip(text.lines());
    lines.filter_map(move |(number, line)| Some((number, line.trim().strip_prefix(prefix)?)))
}

fn parse_limits(limits: &str, line: usize, file: &Path) -> Result<Limits, FileError> {
    limits.parse::<Limits>().map_err(|cause| LineError::new(line, cause).in_file(file))
}
