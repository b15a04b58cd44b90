//! Reading `problem.yaml` and DOMjudge's own files, and choosing the reader of the test data
//! groups.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::validator::{LEGACY_VALIDATOR_FOLDER, VALIDATOR_FOLDER, ValidatorFlags, own_validator};
use super::{groups, legacy_groups};
use crate::files::encoding::with_lf;
use crate::files::walk::is_hidden_name;
use crate::files::{AtPath, FileError, LineError};
use crate::judge::{ByteSize, parse_duration};
use crate::package::hydro;
use crate::package::notes::noted_limits;
use crate::package::scoring::Scoring;
use crate::package::settings::{JudgeFeature, Keys, PackageError};
use crate::suite::{Judging, StatedCase, SuiteLayout, SuiteSource};
use crate::text::quoted;

pub const DOMJUDGE_SETTINGS: &str = "domjudge-problem.ini";

/// Default limits, taken from the specification's typical system values.
const DEFAULT_MEMORY: ByteSize = ByteSize::mib(2048);
const DEFAULT_OUTPUT: ByteSize = ByteSize::mib(8);

#[rustfmt::skip]
const IGNORED_KEYS: [&str; 14] = [
    "name", "uuid", "version", "author", "credits", "source", "source_url", "license",
    "rights_owner", "embargo_until", "keywords", "languages", "constants", "allow_file_writing",
];

/// Limits that do not affect grading: they apply to the compiler and validators, or help to choose
/// a time limit.
#[rustfmt::skip]
const IGNORED_LIMITS: [&str; 11] = [
    "time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution", "code",
    "compilation_time", "compilation_memory",
    "validation_time", "validation_memory", "validation_output", "validation_passes",
];

const UNSUPPORTED_FOLDERS: [(&str, JudgeFeature); 2] =
    [("include", JudgeFeature::ExtraCode), ("static_validator", JudgeFeature::Checker)];

/// What kind of problem a package holds.
struct ProblemKind {
    is_scored: bool,
    /// The folder of the package's own output validator, if it has one.
    validator_folder: Option<&'static str>,
}

/// Reads a package in any of the versions of the format.
pub fn read(source: &SuiteSource, _marker: &Path) -> Result<SuiteLayout, FileError> {
    let has_folder = |folder: &str| source.files.iter().any(|file| file.starts_with(folder));
    if has_folder("testdata") && !has_folder("data") {
        // This is a Hydro package. Those also have a `problem.yaml`, and may lack a `config.yaml`.
        return hydro::read(source, &source.root.join("testdata/config.yaml"));
    }

    let file = source.root.join("problem.yaml");
    let mut keys = Keys::of_file(source, &file)?;
    let ProblemKind { is_scored, validator_folder } = read_kind(source, &mut keys)?;
    let version = keys.take_text("problem_format_version")?.unwrap_or_default();
    let problem_flags = ValidatorFlags::take(&mut keys, "validator_flags")?.unwrap_or_default();
    let mut judging = read_limits(source, &mut keys)?;
    keys.ignore(&IGNORED_KEYS);
    keys.refuse_unknown()?;

    let is_judged =
        |input: &&PathBuf| input.starts_with("data/sample") || input.starts_with("data/secret");
    let mut inputs: Vec<_> = source.inputs().filter(is_judged).cloned().collect();
    if inputs.is_empty() {
        return Err(FileError::new(&file, PackageError::NoCaseMatches));
    }

    let folders: BTreeSet<_> = inputs.iter().flat_map(|input| input.ancestors().skip(1)).collect();
    let has_settings = |name: &str| {
        folders.iter().any(|folder| source.storage.holds(&source.root.join(folder).join(name)))
    };
    // Early versions of the 2023-07 draft used legacy groups, and later versions use the new
    // groups.
    let is_legacy = match version.as_str() {
        "" | "legacy" | "legacy-icpc" => true,
        "2023-07" | "2023-07-draft" => has_settings(legacy_groups::SETTINGS),
        "2025-09" | "2025-09-draft" => false,
        _ => return Err(keys.bad_value("problem_format_version", &version)),
    };
    let other_version_settings = if is_legacy { groups::SETTINGS } else { legacy_groups::SETTINGS };
    if has_settings(other_version_settings) {
        return Err(JudgeFeature::OtherLayout.refused(other_version_settings, &file));
    }

    let mut scoring = Scoring::new(&file);
    let flags = if is_legacy {
        legacy_groups::read(source, &mut inputs, is_scored, &mut scoring)?
    } else {
        groups::read(source, &inputs, is_scored, &mut scoring)?
    };
    // Combine each case's flags with the problem's. baem compares all outputs in the same way, so
    // the combined flags must give the same comparison for every case.
    let mut all_flags = flags.iter().map(|case_flags| problem_flags.and(case_flags));
    let flags = all_flags.next().unwrap_or_default();
    let differ = || JudgeFeature::Checker.refused("validator_flags", &file);
    let mut checker = None;
    if let Some(folder) = validator_folder {
        if all_flags.any(|other| other.words != flags.words) {
            return Err(differ());
        }
        let found = own_validator(source, folder, flags.words);
        checker = Some(found.ok_or(JudgeFeature::Checker.refused(&format!("{folder}/"), &file))?);
    } else {
        judging.comparison = flags.comparison()?;
        for other in all_flags {
            if other.comparison()? != judging.comparison {
                return Err(differ());
            }
        }
    }

    Ok(SuiteLayout {
        cases: inputs.into_iter().map(|input| StatedCase { input, answer: None }).collect(),
        limits: noted_limits(keys.text(), &file)?,
        subtasks: if is_scored { scoring.into_subtasks()? } else { Vec::new() },
        merges_duplicates: is_scored,
        judging,
        checker,
        ..SuiteLayout::default()
    })
}

/// Reads whether the problem has points and its own output validator. Fails if the problem is
/// interactive, or if its validator may give partial points.
fn read_kind(source: &SuiteSource, keys: &mut Keys) -> Result<ProblemKind, FileError> {
    let mut is_scored = false;
    for word in keys.take_words("type")?.unwrap_or_default() {
        match word.as_str() {
            "pass-fail" => {}
            "scoring" => is_scored = true,
            "interactive" | "multi-pass" => {
                return Err(keys.unsupported("type", JudgeFeature::Interaction));
            }
            _ => return Err(keys.unsupported("type", JudgeFeature::OtherTask)),
        }
    }

    let validation = keys.take_words("validation")?.unwrap_or_default();
    if validation.iter().any(|word| word == "interactive" || word == "multi-pass") {
        return Err(keys.unsupported("validation", JudgeFeature::Interaction));
    }
    if validation.iter().any(|word| word != "default" && word != "custom") {
        return Err(keys.unsupported("validation", JudgeFeature::Scoring));
    }

    let folders = source.storage.tree(source.root, |_| false).skipped;
    for (folder, feature) in UNSUPPORTED_FOLDERS {
        if folders.iter().any(|found| found == Path::new(folder)) {
            return Err(feature.refused(&format!("{folder}/"), keys.file()));
        }
    }

    let mut validator_folder =
        validation.iter().any(|word| word == "custom").then_some(LEGACY_VALIDATOR_FOLDER);
    if folders.iter().any(|found| found == Path::new(VALIDATOR_FOLDER)) {
        // In the versions of the format that have this folder, the validator of a scored problem
        // may give partial points, which baem does not support.
        if is_scored {
            return Err(JudgeFeature::Scoring.refused(&format!("{VALIDATOR_FOLDER}/"), keys.file()));
        }
        validator_folder = Some(VALIDATOR_FOLDER);
    }
    // DOMjudge uses a validator that the settings do not mention, and Kattis does not.
    let legacy_files =
        source.storage.tree(&source.root.join(LEGACY_VALIDATOR_FOLDER), |_| true).files;
    if validator_folder.is_none()
        && legacy_files.iter().any(|file| !file.iter().any(is_hidden_name))
    {
        let key = format!("{LEGACY_VALIDATOR_FOLDER}/");
        return Err(JudgeFeature::Checker.refused(&key, keys.file()));
    }

    for key in ["grading", "scoring"] {
        let mut grading = keys.take_map(key)?;
        grading.refuse_unless("objective", "max", JudgeFeature::Scoring)?;
        grading.ignore(&["show_test_data_groups"]);
        grading.refuse_unknown()?;
    }
    Ok(ProblemKind { is_scored, validator_folder })
}

/// Reads the limits. The time limit comes from `problem.yaml`, DOMjudge's file or `.timelimit`, in
/// that order of priority.
fn read_limits(source: &SuiteSource, keys: &mut Keys) -> Result<Judging, FileError> {
    let mut limits = keys.take_map("limits")?;
    let mut time = limits.take_seconds("time_limit")?;
    let memory = limits.take_mib("memory")?.or(Some(DEFAULT_MEMORY));
    let output = limits.take_mib("output")?.or(Some(DEFAULT_OUTPUT));
    limits.ignore(&IGNORED_LIMITS);
    limits.refuse_unknown()?;

    time = time.or(read_domjudge_settings(source)?);
    let file = source.root.join(".timelimit");
    if time.is_none() && source.storage.holds(&file) {
        time = Some(parse_duration(source.storage.read_text(&file)?.trim()).at(&file)?);
    }
    Ok(Judging {
        time,
        derives_time: time.is_none(),
        memory,
        output,
        has_no_language_allowance: true,
        ..Judging::default()
    })
}

/// Checks the keys of DOMjudge's own file, and returns its time limit.
fn read_domjudge_settings(source: &SuiteSource) -> Result<Option<Duration>, FileError> {
    let file = source.root.join(DOMJUDGE_SETTINGS);
    if !source.storage.holds(&file) {
        return Ok(None);
    }

    let mut time = None;
    for (number, line) in (1..).zip(with_lf(&source.storage.read_text(&file)?).lines()) {
        let code = line.split([';', '#']).next().unwrap_or_default();
        let Some((key, value)) = code.split_once('=') else {
            continue;
        };
        let key = key.trim();
        let value = value.trim().trim_matches(['\'', '"']);
        let unsupported = |feature| PackageError::Unsupported { key: key.to_owned(), feature };
        let cause = match (key, parse_duration(value)) {
            ("timelimit", Ok(limit)) => {
                time = Some(limit);
                continue;
            }
            ("timelimit", _) => {
                PackageError::BadValue { key: key.to_owned(), value: quoted(value) }
            }
            ("name" | "short-name" | "probid" | "externalid" | "color" | "points", _) => continue,
            ("allow_submit" | "allow_judge", _) => continue,
            _ if value.is_empty() => continue,
            ("special_compare" | "special_compare_args", _) => unsupported(JudgeFeature::Checker),
            ("special_run", _) => unsupported(JudgeFeature::Interaction),
            _ => PackageError::UnknownKey(quoted(key)),
        };
        return Err(LineError::new(number, cause).in_file(&file));
    }
    Ok(time)
}
