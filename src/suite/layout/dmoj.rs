//! Reading DMOJ's `init.yml`, in which a subtask is a batch.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::source::StatedSubtask;
use super::{Source, SuiteLayout};
use crate::files::FileError;

#[derive(Deserialize)]
struct DmojSettings {
    test_cases: Vec<DmojEntry>,
}

#[derive(Deserialize)]
struct DmojEntry {
    #[serde(rename = "in")]
    input: Option<PathBuf>,
    out: Option<PathBuf>,
    #[serde(default)]
    points: f64,
    #[serde(default)]
    batched: Vec<DmojEntry>,
    /// The numbers of earlier batches, from 1.
    #[serde(default)]
    dependencies: Vec<usize>,
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let (DmojSettings { test_cases }, text) = source.yaml(file)?;
    let has_batches = test_cases.iter().any(|it| !it.batched.is_empty());
    let (mut layout, mut batches) = (SuiteLayout::default(), Vec::new());
    for entry in &test_cases {
        let cases = entry.batched.iter().chain([entry]);
        let cases: Vec<_> =
            cases.filter_map(|it| Some((it.input.clone()?, it.out.clone()))).collect();
        // Beside batches, a lone case with points is a subtask too.
        if !entry.batched.is_empty() || (has_batches && entry.points > 0.0) {
            let (index, inputs) = (layout.subtasks.len(), cases.iter().map(|it| it.0.clone()));
            let mut subtask = StatedSubtask::numbered(index, entry.points, inputs.collect(), file)?;
            let earlier =
                (entry.dependencies.iter()).filter_map(|it| batches.get(it.checked_sub(1)?));
            subtask.includes = earlier.copied().collect();
            batches.extend((!entry.batched.is_empty()).then_some(index));
            layout.subtasks.push(subtask);
        }
        layout.cases.extend(cases);
    }
    layout.with_notes(&text, file)
}
