//! Reading Hydro's `config.yaml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::source::StatedSubtask;
use super::{LayoutError, Source, SuiteLayout};
use crate::files::FileError;
use crate::files::atomic::folder_of;

#[derive(Deserialize)]
struct HydroSettings {
    #[serde(default)]
    subtasks: Vec<HydroSubtask>,
}

#[derive(Deserialize)]
struct HydroSubtask {
    id: Option<usize>,
    #[serde(default)]
    score: f64,
    /// `min`, unless each case has points of its own.
    #[serde(rename = "type")]
    scoring: Option<String>,
    /// The ids of the subtasks that must pass too.
    #[serde(default, rename = "if")]
    required: Vec<usize>,
    cases: Vec<HydroCase>,
}

#[derive(Deserialize)]
struct HydroCase {
    input: PathBuf,
    output: Option<PathBuf>,
}

pub(super) fn read(source: &Source, file: &Path) -> Result<SuiteLayout, FileError> {
    let (HydroSettings { subtasks }, text) = source.yaml(file)?;
    let folder = folder_of(file).strip_prefix(source.root).unwrap_or(Path::new(""));
    let is_per_case = |it: &HydroSubtask| it.scoring.as_ref().is_some_and(|it| it != "min");
    let ids: Vec<_> = (1..).zip(&subtasks).map(|(number, it)| it.id.unwrap_or(number)).collect();
    // Hydro shares what is left of 100 points among the subtasks that state none.
    let unscored = subtasks.iter().filter(|it| it.score == 0.0).count();
    let rest = (100.0 - subtasks.iter().map(|it| it.score).sum::<f64>()).max(0.0);
    let mut layout = SuiteLayout::default();
    for (index, stated) in subtasks.iter().enumerate() {
        let inputs: Vec<_> = stated.cases.iter().map(|it| folder.join(&it.input)).collect();
        let answers = stated.cases.iter().map(|it| Some(folder.join(it.output.as_ref()?)));
        layout.cases.extend(inputs.iter().cloned().zip(answers));
        if subtasks.len() == 1 && is_per_case(stated) {
            break;
        }
        let points = if stated.score == 0.0 { rest / unscored as f64 } else { stated.score };
        let mut subtask = StatedSubtask::numbered(index, points, inputs, file)?;
        subtask.includes =
            (0..ids.len()).filter(|&it| stated.required.contains(&ids[it])).collect();
        if is_per_case(stated) {
            let cause = LayoutError::PointsPerCase(subtask.name.clone());
            layout.warnings.push(FileError::new(file, cause));
        }
        layout.subtasks.push(subtask);
    }
    layout.with_notes(&text, file)
}
