//! Reading the test data groups of the format 2025-09.
//!
//! `data/secret` holds either cases or groups, and a group is a folder with a `test_group.yaml`.
//!
//! Groups are converted to *parts*: sets of cases that earn their points all or nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::validator::ValidatorFlags;
use crate::files::FileError;
use crate::files::encoding::{path_text, to_nfc};
use crate::package::notes::noted_subtasks;
use crate::package::scoring::Scoring;
use crate::package::settings::{JudgeFeature, Keys};
use crate::suite::SuiteSource;

pub const SETTINGS: &str = "test_group.yaml";
const SAMPLE: &str = "data/sample";
const SECRET: &str = "data/secret";

const IGNORED_KEYS: [&str; 7] = [
    "input_validator_args",
    "static_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "hint",
    "description",
];

/// `data/sample`, `data/secret`, or a group in `data/secret`.
struct TestGroup {
    keys: Keys,
    max_score: Option<f64>,
    aggregation: Option<String>,
    /// The groups that must pass for this group to earn points, with names such as `sample` and
    /// `secret/small`.
    required: Vec<String>,
    validator_flags: ValidatorFlags,
}

/// Adds the parts of a problem with points to `scoring`, and returns each case's validator flags.
pub fn read(
    source: &SuiteSource,
    inputs: &[PathBuf],
    is_scored: bool,
    scoring: &mut Scoring,
) -> Result<Vec<ValidatorFlags>, FileError> {
    let mut members: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for input in inputs {
        // The first three components are, for example, `data/secret/small`.
        let subfolder: PathBuf = input.iter().take(3).collect();
        let mut deeper_folders = input
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != subfolder && folder.starts_with(&subfolder));
        if let Some(file) = deeper_folders.find_map(|folder| {
            Some(source.root.join(folder).join(SETTINGS)).filter(|file| source.storage.holds(file))
        }) {
            return Err(JudgeFeature::OtherLayout.refused(SETTINGS, &file));
        }
        let is_group = source.storage.holds(&source.root.join(&subfolder).join(SETTINGS));
        let folder = if is_group { subfolder } else { input.iter().take(2).collect() };
        members.entry(folder).or_default().push(input.clone());
    }

    let mut common_keys = Keys::of_file(source, &source.root.join("data").join(SETTINGS))?;
    let common_flags = read_run_settings(&mut common_keys, ValidatorFlags::default())?;
    let secret = TestGroup::read(source, Path::new(SECRET), common_flags.clone())?;
    let secret_score = secret.max_score.unwrap_or(100.0);
    let has_groups = members.keys().any(|folder| folder.parent() == Some(Path::new(SECRET)));
    if has_groups && members.contains_key(Path::new(SECRET)) {
        return Err(JudgeFeature::OtherLayout.refused(SETTINGS, secret.keys.file()));
    }
    if has_groups && secret.aggregation.as_ref().is_some_and(|aggregation| aggregation != "sum") {
        return Err(secret.keys.unsupported("score_aggregation", JudgeFeature::Scoring));
    }

    let mut flags = Vec::new();
    let mut parts: BTreeMap<&Path, Range<usize>> = BTreeMap::new();
    for (folder, group_inputs) in &members {
        let is_secret = folder.starts_with(SECRET);
        let inherited = if is_secret { &secret.validator_flags } else { &common_flags };
        let group = TestGroup::read(source, folder, inherited.clone())?;
        for input in group_inputs {
            let mut keys = Keys::of_file(source, &source.root.join(input).with_extension("yaml"))?;
            flags.push(read_run_settings(&mut keys, group.validator_flags.clone())?);
            if source.storage.is_folder(&source.root.join(input).with_extension("files")) {
                return Err(JudgeFeature::FileIo.refused(".files", &source.root.join(input)));
            }
        }
        if !is_scored {
            continue;
        }

        let group_parts = if folder.starts_with(SAMPLE) {
            group.add_parts(scoring, folder, group_inputs, 0.0, "pass-fail")?
        } else if folder == Path::new(SECRET) {
            group.add_parts(scoring, folder, group_inputs, secret_score, "sum")?
        } else {
            let points = group.max_score.ok_or_else(|| group.keys.missing("max_score"))?;
            group.add_parts(scoring, folder, group_inputs, points, "pass-fail")?
        };
        for name in group.required.iter().chain(secret.required.iter().filter(|_| is_secret)) {
            let required_parts = match parts.get(Path::new("data").join(name).as_path()) {
                Some(required_parts) => required_parts.clone(),
                None if name == "sample" => continue,
                None => return Err(group.keys.bad_value("require_pass", name)),
            };
            scoring.require_all(group_parts.clone(), required_parts)?;
        }
        parts.insert(folder, group_parts);
    }
    Ok(flags)
}

impl TestGroup {
    fn read(
        source: &SuiteSource,
        folder: &Path,
        inherited: ValidatorFlags,
    ) -> Result<Self, FileError> {
        let mut keys = Keys::of_file(source, &source.root.join(folder).join(SETTINGS))?;
        keys.refuse_if_set(&[("static_validation_score", JudgeFeature::Checker)])?;
        Ok(Self {
            max_score: keys.take("max_score")?,
            aggregation: keys.take_text("score_aggregation")?,
            required: keys.take_words("require_pass")?.unwrap_or_default(),
            validator_flags: read_run_settings(&mut keys, inherited)?,
            keys,
        })
    }

    /// Adds the group to `scoring` as one part, or as one part per case. Returns the indices of the
    /// new parts.
    fn add_parts(
        &self,
        scoring: &mut Scoring,
        folder: &Path,
        inputs: &[PathBuf],
        points: f64,
        default_aggregation: &str,
    ) -> Result<Range<usize>, FileError> {
        let first = scoring.parts.len();
        match self.aggregation.as_deref().unwrap_or(default_aggregation) {
            "pass-fail" | "min" => {
                scoring.add(part_name(folder), points, inputs.to_vec());
                scoring.parts[first].note =
                    noted_subtasks(self.keys.text(), self.keys.file())?.pop();
            }
            "sum" => {
                for input in inputs {
                    let name = part_name(&input.with_extension(""));
                    scoring.add(name, points / inputs.len() as f64, vec![input.clone()]);
                }
            }
            other => return Err(self.keys.bad_value("score_aggregation", other)),
        }
        Ok(first..scoring.parts.len())
    }
}

/// Reads the keys that groups and cases have in common. Call this last, since any remaining key is
/// refused.
fn read_run_settings(
    keys: &mut Keys,
    inherited: ValidatorFlags,
) -> Result<ValidatorFlags, FileError> {
    let flags = ValidatorFlags::take(keys, "output_validator_args")?;
    keys.refuse_if_set(&[("args", JudgeFeature::OtherTask)])?;
    keys.ignore(&IGNORED_KEYS);
    keys.refuse_unknown()?;
    Ok(flags.unwrap_or(inherited))
}

/// Returns the subtask name for a group or a case: its path without `data/secret/` or `data/`.
pub fn part_name(path: &Path) -> String {
    let shorter = [SECRET, "data"].into_iter().filter_map(|start| path.strip_prefix(start).ok());
    let mut names = shorter.filter(|name| !name.as_os_str().is_empty());
    to_nfc(&path_text(names.next().unwrap_or(path)))
}
