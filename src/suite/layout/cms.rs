//! Reading a task in the format of CMS's Italian loader.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::source::StatedSubtask;
use super::{LayoutError, Source, SuiteLayout};
use crate::files::{AtPath, FileError};
use crate::text::Message;

#[derive(Deserialize)]
struct CmsSettings {
    n_input: Option<usize>,
    score_type: Option<String>,
    score_type_parameters: Option<Value>,
}

/// Which cases a subtask has.
enum Members {
    /// So many of those that follow the last subtask's.
    Next(usize),
    /// Those whose number, in three digits, matches.
    Matching(regex_lite::Regex),
}

pub(super) fn cases(source: &Source) -> Vec<(PathBuf, Option<PathBuf>)> {
    let numbers = source.files.iter().filter_map(|file| {
        let name = file.strip_prefix("input").ok()?.to_str()?;
        name.strip_prefix("input")?.strip_suffix(".txt")?.parse().ok()
    });
    numbers.map(files_of).collect()
}

fn files_of(number: usize) -> (PathBuf, Option<PathBuf>) {
    let [input, output] = ["input", "output"].map(|it| format!("{it}/{it}{number}.txt").into());
    (input, Some(output))
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let (settings, text): (CmsSettings, _) = source.yaml(file)?;
    let mut layout = SuiteLayout { cases: cases(source), ..SuiteLayout::default() };
    let count = layout.cases.len();
    // One case that is stated and missing is enough for an error.
    let stated_count = settings.n_input.unwrap_or(0).min(count + 1);
    layout.cases.extend((0..stated_count).map(files_of));
    let script = source.root.join("gen/GEN");
    let stated = match (settings.score_type, settings.score_type_parameters) {
        (Some(kind), Some(parameters)) if kind.starts_with("Group") => {
            of_parameters(&parameters).at(file)?
        }
        (None, _) if source.storage.holds(&script) => {
            of_script(&source.storage.read_text(&script)?)
        }
        _ => Vec::new(),
    };
    let mut left = 0..count;
    for (index, (points, members)) in stated.into_iter().enumerate() {
        let numbers: Vec<_> = match members {
            Members::Next(cases) => left.by_ref().take(cases).collect(),
            Members::Matching(it) => {
                (0..count).filter(|n| it.is_match(&format!("{n:03}"))).collect()
            }
        };
        let inputs = numbers.into_iter().map(|number| files_of(number).0);
        (layout.subtasks).push(StatedSubtask::numbered(index, points, inputs.collect(), file)?);
    }
    layout.with_notes(&text, file)
}

fn of_parameters(parameters: &Value) -> Result<Vec<(f64, Members)>, Message> {
    let subtasks = parameters.as_array().ok_or(LayoutError::BadParameters)?;
    let each = subtasks.iter().map(|subtask| {
        let members = match (subtask[1].as_u64(), subtask[1].as_str()) {
            (Some(cases), _) => Members::Next(cases as usize),
            (_, Some(pattern)) => {
                let from_start = regex_lite::Regex::new(&format!("^(?:{pattern})"));
                Members::Matching(from_start.map_err(Message::verbatim)?)
            }
            _ => return Err(LayoutError::BadParameters.into()),
        };
        Ok((subtask[0].as_f64().ok_or(LayoutError::BadParameters)?, members))
    });
    each.collect()
}

/// In `gen/GEN`, `#ST: POINTS` starts a subtask, and each command or `#COPY:` is a case.
fn of_script(script: &str) -> Vec<(f64, Members)> {
    let mut subtasks = Vec::new();
    for line in script.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            subtasks.push((points.trim().parse().unwrap_or(f64::NAN), Members::Next(0)));
        } else if let Some((_, Members::Next(cases))) = subtasks.last_mut() {
            *cases +=
                usize::from(!command.trim().is_empty() || comment.trim().starts_with("COPY:"));
        }
    }
    subtasks
}
