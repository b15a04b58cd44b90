//! Hydro's test data: the cases and a `config.yaml`.
//!
//! The reader follows `common/subtask.ts`, `hydrojudge/src/cases.ts` and `hydrojudge/src/flow.ts`
//! of Hydro.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use serde_json::Value;

use super::contents::{Files, Package, file};
use super::notes::{limits_note, noted_limits, noted_subtasks, subtask_note};
use super::scoring::Scoring;
use super::settings::{JudgeFeature, Keys, PackageError, scalar_text};
use crate::files::FileError;
use crate::files::atomic::folder_of;
use crate::files::encoding::name_text;
use crate::files::walk::has_extension;
use crate::judge::{ByteSize, OutputComparison, parse_duration};
use crate::subtask::Points;
use crate::suite::{StatedCase, StatedChecker, SuiteLayout, SuiteSource};

const DEFAULT_LIMITS: CaseLimits =
    CaseLimits { time: Duration::from_secs(1), memory: ByteSize::mib(256) };

const UNSUPPORTED_KEYS: [(&str, JudgeFeature); 11] = [
    ("interactor", JudgeFeature::Interaction),
    ("manager", JudgeFeature::Interaction),
    ("multi_pass", JudgeFeature::Interaction),
    ("checker", JudgeFeature::Checker),
    ("filename", JudgeFeature::FileIo),
    ("user_extra_files", JudgeFeature::ExtraCode),
    ("answers", JudgeFeature::OtherTask),
    ("subType", JudgeFeature::OtherTask),
    ("redirect", JudgeFeature::OtherLayout),
    ("time_limit_rate", JudgeFeature::SeveralLimits),
    ("memory_limit_rate", JudgeFeature::SeveralLimits),
];
/// Keys that can be ignored. Hydro does not use a top-level `score`, and the other keys affect only
/// display or features that are refused anyway.
const IGNORED_KEYS: [&str; 6] =
    ["score", "detail", "langs", "validator", "judge_extra_files", "num_processes"];
const SUPPORTED_KEYS: [&str; 6] = ["type", "checker_type", "time", "memory", "cases", "subtasks"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CaseLimits {
    time: Duration,
    memory: ByteSize,
}

struct HydroSubtask {
    id: Option<u64>,
    /// The score, where 0 means an even share of the unassigned points.
    score: f64,
    /// Whether each case earns points by itself.
    is_summed: bool,
    /// The ids of the subtasks that must pass too.
    required: Vec<u64>,
    limits: CaseLimits,
    cases: Vec<HydroCase>,
}

struct HydroCase {
    files: StatedCase,
    /// The score, where 0 means an even share of the unassigned points.
    score: f64,
    limits: CaseLimits,
}

/// Whether `file` is some other program's `config.yaml` or `config.ini`. Those names are common, so
/// a YAML file counts as Hydro's only if it has a Hydro key or is in `testdata/`.
pub fn belongs_to_another_tool(source: &SuiteSource, file: &Path) -> bool {
    if has_extension(file, "ini") {
        // Hydro's `config.ini` starts with the number of cases.
        let text = source.storage.read_text(file).unwrap_or_default();
        return !text.starts_with(|first: char| first.is_ascii_digit());
    }
    let mut known = UNSUPPORTED_KEYS.iter().map(|(key, _)| key).chain(&SUPPORTED_KEYS);
    !folder_of(file).ends_with("testdata")
        && Keys::of_file(source, file).is_ok_and(|keys| known.all(|key| keys.peek(key).is_none()))
}

/// Refuses the `config.ini` of Vijos, which Hydro also takes and baem does not read.
pub fn refuse_ini(_: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    Err(JudgeFeature::OtherLayout.refused("config.ini", file))
}

/// Reads test data whose `config.yaml` is `file`.
pub fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let folder = folder_of(file).strip_prefix(source.root).unwrap_or(Path::new(""));
    let mut keys = Keys::of_file(source, file)?;
    let checker = read_checker(source, &mut keys, folder)?;
    keys.refuse_if_set(&UNSUPPORTED_KEYS)?;
    keys.refuse_unless("type", "default", JudgeFeature::OtherTask)?;
    keys.ignore(&IGNORED_KEYS);

    let limits = DEFAULT_LIMITS.overridden(&mut keys)?;
    let mut subtasks = Vec::new();
    for subtask_keys in keys.take_maps("subtasks")? {
        subtasks.push(read_subtask(subtask_keys, folder, limits)?);
    }
    let cases = read_cases(&mut keys, folder, limits)?;
    if !cases.is_empty() {
        subtasks = vec![HydroSubtask { cases, ..HydroSubtask::unlisted(1, true, limits) }];
    }
    keys.refuse_unknown()?;

    if subtasks.iter().all(|subtask| subtask.cases.is_empty()) {
        subtasks.retain(|subtask| subtask.id.is_some());
        add_cases_by_name(&mut subtasks, source, folder, limits);
    }
    if subtasks.is_empty() || subtasks.iter().any(|subtask| subtask.cases.is_empty()) {
        return Err(FileError::new(file, PackageError::NoCaseMatches));
    }
    if subtasks.iter().all(|subtask| subtask.id.is_some()) {
        subtasks.sort_by_key(|subtask| subtask.id);
    }

    let mut layout = SuiteLayout { checker, ..SuiteLayout::default() };
    let cases = subtasks.iter().flat_map(|subtask| &subtask.cases);
    let all_limits: BTreeSet<_> = cases.clone().map(|case| case.limits).collect();
    for other in all_limits {
        if *layout.judging.time.get_or_insert(other.time) != other.time {
            return Err(keys.unsupported("time", JudgeFeature::SeveralLimits));
        }
        if *layout.judging.memory.get_or_insert(other.memory) != other.memory {
            return Err(keys.unsupported("memory", JudgeFeature::SeveralLimits));
        }
    }
    layout.judging.output = Some(ByteSize::mib(32));
    layout.judging.comparison = OutputComparison::Lines;
    layout.cases = cases.map(|case| case.files.clone()).collect();
    layout.limits = noted_limits(keys.text(), file)?;

    let mut scoring = score(&subtasks, file)?;
    layout.warnings.extend(scoring.attach_notes(noted_subtasks(keys.text(), file)?));
    layout.subtasks = scoring.into_subtasks_unless_uniform()?;
    Ok(layout)
}

/// Returns the checker in `folder`, if the settings name one. Only checkers written with testlib
/// are supported.
fn read_checker(
    source: &SuiteSource,
    keys: &mut Keys,
    folder: &Path,
) -> Result<Option<StatedChecker>, FileError> {
    match keys.take_text("checker_type")?.as_deref() {
        None | Some("default") => return Ok(None),
        Some("testlib") => {}
        Some(_) => return Err(keys.unsupported("checker_type", JudgeFeature::Checker)),
    }
    let value: Option<Value> = keys.take("checker")?;
    let name = value.as_ref().and_then(|value| value.get("file").unwrap_or(value).as_str());
    let checker = name.and_then(|name| source.testlib_checker(&folder.join(name), &[folder]));
    checker.map(Some).ok_or_else(|| keys.unsupported("checker", JudgeFeature::Checker))
}

impl CaseLimits {
    /// Returns these limits, overridden by any in `keys`. A number without a unit means
    /// milliseconds or MiB.
    fn overridden(self, keys: &mut Keys) -> Result<Self, FileError> {
        let with_unit = |text: String, unit: &str| {
            if text.ends_with(char::is_alphabetic) { text } else { text + unit }
        };
        let time = keys.take_with("time", |value| {
            parse_duration(&with_unit(scalar_text(value)?, "ms")).ok()
        })?;
        let memory =
            keys.take_with("memory", |value| with_unit(scalar_text(value)?, "m").parse().ok())?;
        Ok(Self { time: time.unwrap_or(self.time), memory: memory.unwrap_or(self.memory) })
    }
}

impl HydroSubtask {
    /// Makes a subtask that the settings do not list, with no cases yet.
    fn unlisted(id: u64, is_summed: bool, limits: CaseLimits) -> Self {
        Self {
            id: Some(id),
            score: 0.0,
            is_summed,
            required: Vec::new(),
            limits,
            cases: Vec::new(),
        }
    }
}

fn read_subtask(
    mut keys: Keys,
    folder: &Path,
    outer: CaseLimits,
) -> Result<HydroSubtask, FileError> {
    let is_summed = match keys.take_text("type")?.as_deref() {
        None | Some("min") => false,
        Some("sum") => true,
        Some(_) => return Err(keys.unsupported("type", JudgeFeature::Scoring)),
    };
    let limits = outer.overridden(&mut keys)?;
    let subtask = HydroSubtask {
        id: keys.take("id")?,
        score: keys.take("score")?.unwrap_or(0.0),
        is_summed,
        required: keys.take("if")?.unwrap_or_default(),
        limits,
        cases: read_cases(&mut keys, folder, limits)?,
    };
    keys.refuse_unknown()?;
    Ok(subtask)
}

fn read_cases(
    list: &mut Keys,
    folder: &Path,
    outer: CaseLimits,
) -> Result<Vec<HydroCase>, FileError> {
    let mut cases = Vec::new();
    for mut keys in list.take_maps("cases")? {
        let input = keys.take_text("input")?.ok_or_else(|| keys.missing("input"))?;
        let answer = keys.take_text("output")?.map(|name| folder.join(name));
        cases.push(HydroCase {
            files: StatedCase { input: folder.join(input), answer },
            score: keys.take("score")?.unwrap_or(0.0),
            limits: outer.overridden(&mut keys)?,
        });
        keys.refuse_unknown()?;
    }
    Ok(cases)
}

/// Finds the cases by their names, as Hydro does if the settings list none. `2-1.in` belongs to
/// subtask 2, and `7.in` to subtask 1, in which each case then earns points by itself.
fn add_cases_by_name(
    subtasks: &mut Vec<HydroSubtask>,
    source: &SuiteSource,
    folder: &Path,
    limits: CaseLimits,
) {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"^(?P<stem>[\w.-]*?(?:(?P<subtask>\d*)[-_])?\d+)\.(?:in|IN|txt|TXT)$",
            r"^(?P<stem>\D*(?P<subtask>\d+)[-_]\d+)\.(?:in|IN)$",
            r"^(?P<stem>\d+[-_].*)\.(?:in|IN)$",
        ]
        .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    });

    for input in source.files.iter().filter(|file| file.parent() == Some(folder)) {
        let name = name_text(input);
        let Some(captures) = PATTERNS.iter().find_map(|pattern| pattern.captures(&name)) else {
            continue;
        };
        let Some(answer) = answer_by_name(source, folder, &captures["stem"]) else {
            continue;
        };
        let id = captures.name("subtask").and_then(|number| number.as_str().parse().ok());

        let known = subtasks.iter().position(|subtask| subtask.id == id.or(Some(1)));
        let index = known.unwrap_or_else(|| {
            subtasks.push(HydroSubtask::unlisted(id.unwrap_or(1), id.is_none(), limits));
            subtasks.len() - 1
        });
        let subtask = &mut subtasks[index];
        let files = StatedCase { input: input.clone(), answer: Some(answer) };
        subtask.cases.push(HydroCase { files, score: 0.0, limits: subtask.limits });
    }
}

/// Finds the answer of the input named `stem`, among the names that Hydro tries.
fn answer_by_name(source: &SuiteSource, folder: &Path, stem: &str) -> Option<PathBuf> {
    let renamed = stem.replace("input", "output");
    let mut names = Vec::new();
    for extension in ["out", "OUT", "out.txt", "ans", "ANS", "ans.txt"] {
        names.extend([format!("{stem}.{extension}"), format!("{renamed}.{extension}")]);
    }
    if renamed != stem {
        names.push(format!("{renamed}.txt"));
    }
    let mut files = names.into_iter().map(|name| folder.join(name));
    files.find(|file| source.storage.holds(&source.root.join(file)))
}

/// Converts subtasks into parts, which are sets of cases that earn their points all or nothing. A
/// summed subtask gives one part per case, and any other subtask gives one part.
fn score(subtasks: &[HydroSubtask], file: &Path) -> Result<Scoring, FileError> {
    let mut scoring = Scoring::new(file);
    let ids: Vec<_> =
        (1..).zip(subtasks).map(|(number, subtask)| subtask.id.unwrap_or(number)).collect();
    let scores =
        distribute_unassigned_points(100.0, subtasks.iter().map(|subtask| subtask.score).collect());

    let mut parts = Vec::new();
    for ((subtask, id), score) in subtasks.iter().zip(&ids).zip(scores) {
        let first = scoring.parts.len();
        let inputs = subtask.cases.iter().map(|case| case.files.input.clone());
        let case_scores = subtask.cases.iter().map(|case| case.score);
        if subtask.is_summed {
            let shares = distribute_unassigned_points(score, case_scores.collect());
            for (number, (input, share)) in (1..).zip(inputs.zip(shares)) {
                scoring.add(format!("{id}.{number}"), share, vec![input]);
            }
        } else {
            let lowest_score = case_scores.filter(|&points| points != 0.0).fold(score, f64::min);
            scoring.add(id.to_string(), lowest_score, inputs.collect());
        }
        parts.push(first..scoring.parts.len());
    }

    for (subtask, own_parts) in subtasks.iter().zip(&parts) {
        for (id, other_parts) in ids.iter().zip(&parts) {
            if subtask.required.contains(id) {
                scoring.require_all(own_parts.clone(), other_parts.clone())?;
            }
        }
    }
    Ok(scoring)
}

/// Shares what is left of `total` among the scores that are 0, in whole points. If the points do
/// not divide evenly, the last of those scores get one more: 100 among three gives 33, 33 and 34.
fn distribute_unassigned_points(total: f64, mut scores: Vec<f64>) -> Vec<f64> {
    let rest = (total - scores.iter().sum::<f64>()).max(0.0);
    let count = scores.iter().filter(|&&score| score == 0.0).count() as f64;
    let first_with_extra_point = count - rest % count;
    for (index, score) in scores.iter_mut().filter(|score| **score == 0.0).enumerate() {
        *score = (rest / count).floor() + f64::from(index as f64 >= first_with_extra_point);
    }
    scores
}

/// Returns the cases to leave out of the exported `config.yaml`. If the subtasks total under 100
/// points, these are the cases in no subtask, since Hydro would give them the remaining points.
pub fn cases_omitted_from_export(package: &Package) -> Vec<usize> {
    let subtasks = &package.suite.subtasks;
    if subtasks.is_empty() || subtasks.total() >= Points::HUNDRED {
        return Vec::new();
    }
    package.unscored()
}

/// Returns the files of exported test data. `names` are the file names of the cases.
pub fn files(package: &Package, names: &[String]) -> Files {
    let suite = package.suite;
    let listed = |cases: &[usize]| {
        let entry =
            |&case: &usize| format!("  - {{input: {0}.in, output: {0}.out}}\n", names[case]);
        format!("  cases:\n{}", cases.iter().map(entry).collect::<String>())
    };

    let mut text = limits_note(suite.limits);
    text += &format!("type: default\ntime: {}ms\n", package.time().as_millis());
    text += &format!("memory: {}m\nsubtasks:\n", package.memory_mib());
    for (index, subtask) in suite.subtasks.0.iter().enumerate() {
        let required: Vec<_> = subtask.includes.iter().map(|other| other + 1).collect();
        text += &subtask_note(index, &subtask.definition);
        text +=
            &format!("- id: {}\n  score: {}\n  type: min\n", index + 1, subtask.definition.points);
        text += &format!("  if: {required:?}\n{}", listed(&subtask.cases));
    }

    let unscored = package.unscored();
    if suite.subtasks.is_empty() {
        text += &format!("- id: 1\n  score: 100\n  type: sum\n{}", listed(&unscored));
    } else if unscored.len() > cases_omitted_from_export(package).len() {
        let id = suite.subtasks.0.len() + 1;
        text += &format!("- id: {id}\n  score: 0\n  type: min\n{}", listed(&unscored));
    }

    let mut files = package.cases(names);
    files.push(file("config.yaml", text));
    files
}
