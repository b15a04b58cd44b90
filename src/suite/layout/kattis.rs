//! Reading the test data groups of a Kattis package, in the legacy format and in that of 2025-09.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::notes::{noted_limits, noted_subtasks};
use super::source::StatedSubtask;
use super::{LayoutError, Source, SuiteLayout};
use crate::files::FileError;
use crate::files::encoding::{composed, path_text};
use crate::text::quoted;

const SECRET: &str = "data/secret";

#[derive(Deserialize)]
struct KattisSettings {
    /// A word, or a list of them.
    #[serde(default, rename = "type")]
    kind: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct KattisGroup {
    accept_score: Option<f64>,
    grader_flags: Option<String>,
    max_score: Option<f64>,
    score_aggregation: Option<String>,
    /// A name such as `secret/small`, or a list of them.
    require_pass: Value,
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let (KattisSettings { kind }, text) = source.yaml(file)?;
    let mut layout = SuiteLayout {
        limits: noted_limits(&text, file)?,
        has_copies: words(&kind).any(|it| it == "scoring"),
        ..SuiteLayout::default()
    };
    let group_of = |input: &Path| {
        Some(PathBuf::from(input.strip_prefix(SECRET).ok()?.parent()?.iter().next()?))
    };
    let mut names: Vec<_> = source.inputs().filter_map(|it| group_of(it)).collect();
    names.dedup();
    let mut groups = Vec::new();
    for name in names.into_iter().filter(|_| layout.has_copies) {
        let folder = Path::new(SECRET).join(&name);
        let files =
            ["test_group.yaml", "testdata.yaml"].map(|it| source.root.join(&folder).join(it));
        let Some(file) = files.into_iter().find(|it| source.storage.holds(it)) else {
            continue;
        };
        let (group, text): (KattisGroup, _) = source.yaml(&file)?;
        let inputs = source.inputs().filter(|it| it.starts_with(&folder)).cloned();
        let mut subtask = StatedSubtask::numbered(0, 0.0, inputs.collect(), &file)?;
        let is_per_case = match group.max_score {
            Some(_) => group.score_aggregation.as_deref() == Some("sum"),
            None => !group.grader_flags.as_ref().is_some_and(|it| it.contains("min")),
        };
        let cases = if is_per_case { subtask.inputs.len() } else { 1 };
        let points = (group.max_score).unwrap_or(group.accept_score.unwrap_or(1.0) * cases as f64);
        subtask = StatedSubtask::numbered(0, points, subtask.inputs, &file)?;
        let note = noted_subtasks(&text, &file)?.pop();
        subtask.name = (note.as_ref()).map_or(composed(&path_text(&name)), |it| it.name.clone());
        subtask.limits = note.as_ref().map(|it| it.limits);
        if is_per_case {
            let cause = LayoutError::PointsPerCase(subtask.name.clone());
            layout.warnings.push(FileError::new(&file, cause));
        }
        // baem's group for the cases outside all subtasks has no note and no points.
        if note.is_some() || layout.limits.is_none() || points > 0.0 {
            let number = note.map_or(usize::MAX, |it| it.number);
            groups.push((number, folder, group.require_pass, file, subtask));
        }
    }
    groups.sort_by_key(|group| group.0);
    let folders: Vec<_> = groups.iter().map(|group| group.1.clone()).collect();
    for (_, _, required, file, mut subtask) in groups {
        for name in words(&required).filter(|&it| it != "sample") {
            let index = folders.iter().position(|it| it.ends_with(name));
            let unknown = || FileError::new(&file, LayoutError::UnknownSubtask(quoted(name)));
            subtask.includes.push(index.ok_or_else(unknown)?);
        }
        layout.subtasks.push(subtask);
    }
    Ok(layout)
}

fn words(value: &Value) -> impl Iterator<Item = &str> {
    let listed = value.as_array().into_iter().flatten();
    listed.chain([value]).filter_map(Value::as_str)
}
