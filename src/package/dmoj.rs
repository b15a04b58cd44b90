//! DMOJ's problems: the cases and an `init.yml`, in which a subtask is a *batch*.
//!
//! The reader follows `dmoj/problem.py` and `dmoj/judge.py` of DMOJ's judge server. The time and
//! memory limits are set on the site, so a package has none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;
use serde_json::Value;

use super::contents::{Files, Package, file};
use super::notes::{limits_note, noted_limits, noted_subtasks, subtask_note};
use super::scoring::Scoring;
use super::settings::{JudgeFeature, Keys, PackageError, scalar_text};
use crate::files::FileError;
use crate::files::encoding::path_text;
use crate::files::storage::Storage;
use crate::judge::{ByteSize, OutputComparison, Tolerance};
use crate::problem::Limits;
use crate::subtask::Points;
use crate::suite::{CaseStore, StatedCase, SuiteLayout, SuiteSource, is_inside_suite};

const DEFAULT_OUTPUT_LIMIT: ByteSize = ByteSize::mib(24);

/// Keys that may appear at the top level, in a batch or in a case.
const UNSUPPORTED_KEYS: [(&str, JudgeFeature); 9] = [
    ("custom_judge", JudgeFeature::OwnJudge),
    ("interactive", JudgeFeature::Interaction),
    ("signature_grader", JudgeFeature::ExtraCode),
    ("generator", JudgeFeature::Generator),
    ("generator_args", JudgeFeature::Generator),
    ("file_io", JudgeFeature::FileIo),
    ("symlinks", JudgeFeature::FileIo),
    ("output_only", JudgeFeature::OtherTask),
    ("binary_data", JudgeFeature::OtherLayout),
];
const IGNORED_KEYS: [&str; 5] =
    ["output_prefix_length", "unbuffered", "hints", "short_circuit", "test_submissions"];

/// Settings that a case inherits from its batch, and a batch from the top level, unless overridden.
#[derive(Clone)]
struct Inherited {
    points: f64,
    input: Option<String>,
    output: Option<String>,
}

/// One item of `test_cases`: a batch, or a case by itself.
struct DmojEntry {
    points: f64,
    cases: Vec<StatedCase>,
    is_batch: bool,
    /// The 1-based numbers of the earlier batches that this batch depends on.
    dependencies: Vec<usize>,
}

/// Reads a problem whose `init.yml` is `file`.
pub fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let mut keys = Keys::of_file(source, file)?;
    let tolerance = read_tolerance(&mut keys)?;
    let inherited = Inherited { points: 1.0, input: None, output: None }.overridden(&mut keys)?;
    let archive = keys.take_text("archive")?;
    let archive = archive.map(|name| open_archive(source, &name, &keys)).transpose()?;

    let limits = noted_limits(keys.text(), file)?;
    let mut layout = SuiteLayout { limits, ..SuiteLayout::default() };
    layout.judging.comparison =
        tolerance.map_or(OutputComparison::WordsByLine, OutputComparison::Numbers);
    layout.judging.normalizes_inputs = true;
    let output_limit = keys.take_with("output_limit_length", |value| {
        format!("{}B", scalar_text(value)?).parse().ok()
    })?;
    layout.judging.output = output_limit.or(Some(DEFAULT_OUTPUT_LIMIT));

    let mut entries = listed_entries(&mut keys, "pretest_test_cases", &inherited)?;
    for pretest in &mut entries {
        if pretest.is_batch {
            return Err(keys.unsupported("pretest_test_cases", JudgeFeature::Scoring));
        }
        pretest.points = 0.0;
    }
    if keys.peek("test_cases").is_some_and(Value::is_array) {
        entries.extend(listed_entries(&mut keys, "test_cases", &inherited)?);
    } else {
        let archive = archive.as_ref().ok_or_else(|| keys.missing("archive"))?;
        entries.extend(matched_entries(keys.take_map("test_cases")?, archive, inherited.points)?);
    }
    keys.refuse_unknown()?;

    layout.cases = entries.iter().flat_map(|entry| entry.cases.clone()).collect();
    if layout.cases.is_empty() {
        return Err(FileError::new(file, PackageError::NoCaseMatches));
    }
    if let Some(archive) = archive {
        // DMOJ looks for each file beside `init.yml` first, and then in the archive. baem reads all
        // cases from one place, so refuse a mixture.
        let files = layout.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
        let (beside_settings, in_archive): (Vec<_>, Vec<_>) =
            files.partition(|file| source.storage.holds(&source.root.join(file)));
        if beside_settings.is_empty() {
            layout.store = Some(archive);
        } else if !in_archive.is_empty() {
            return Err(keys.unsupported("archive", JudgeFeature::OtherLayout));
        }
    }

    let mut scoring = score(&entries, &keys)?;
    layout.warnings.extend(scoring.attach_notes(noted_subtasks(keys.text(), file)?));
    // Cases with equal points and no batches need no subtasks, whatever their total is: DMOJ's site
    // rescales the points, so such cases simply share the score evenly.
    if !scoring.is_uniform() || entries.iter().any(|entry| entry.is_batch) {
        layout.subtasks = scoring.into_subtasks()?;
    }
    Ok(layout)
}

/// Returns the tolerance if the problem uses one of DMOJ's built-in floating-point checkers, and
/// then marks the key `checker` as read.
fn read_tolerance(keys: &mut Keys) -> Result<Option<Tolerance>, FileError> {
    let checker = keys.peek("checker").cloned().unwrap_or_default();
    let default_mode = match checker.get("name").unwrap_or(&checker).as_str() {
        Some("floats") => "default",
        Some("floatsabs") => "absolute",
        Some("floatsrel") => "relative",
        _ => return Ok(None),
    };
    // baem uses one comparison for all cases, so no batch or case may have its own checker.
    let refusal = keys.unsupported("checker", JudgeFeature::Checker);
    keys.ignore(&["checker"]);
    let lists = ["test_cases", "pretest_test_cases"].map(|key| keys.peek(key));
    if lists.into_iter().flatten().any(|cases| cases.to_string().contains("\"checker\"")) {
        return Err(refusal);
    }

    let arguments = &checker["args"];
    let digits = arguments.get("precision").map_or(Some(6), Value::as_u64);
    let bound = digits.and_then(|digits| format!("1e-{digits}").parse().ok());
    let mode = arguments.get("error_mode").map_or(Some(default_mode), Value::as_str);
    let (absolute, relative) = match (bound, mode) {
        (Some(bound), Some("default")) => (bound, bound),
        (Some(bound), Some("absolute")) => (bound, 0.0),
        (Some(bound), Some("relative")) => (0.0, bound),
        _ => return Err(refusal),
    };
    Ok(Some(Tolerance { absolute, relative, ignores_case: false, is_by_line: true }))
}

impl Inherited {
    /// Returns these settings, overridden by `keys`. Also checks the other keys that are allowed at
    /// any level.
    fn overridden(&self, keys: &mut Keys) -> Result<Self, FileError> {
        keys.refuse_if_set(&UNSUPPORTED_KEYS)?;
        keys.refuse_unless("checker", "standard", JudgeFeature::Checker)?;
        keys.refuse_unless("wall_time_factor", "3", JudgeFeature::SeveralLimits)?;
        keys.ignore(&IGNORED_KEYS);
        Ok(Self {
            points: keys.take("points")?.unwrap_or(self.points),
            input: keys.take_text("in")?.or(self.input.clone()),
            output: keys.take_text("out")?.or(self.output.clone()),
        })
    }

    fn into_case(self, keys: &Keys) -> Result<StatedCase, FileError> {
        let input = self.input.ok_or_else(|| keys.missing("in"))?;
        Ok(StatedCase { input: input.into(), answer: self.output.map(PathBuf::from) })
    }
}

fn open_archive(source: &SuiteSource, name: &str, keys: &Keys) -> Result<CaseStore, FileError> {
    if !is_inside_suite(Path::new(name)) {
        return Err(keys.bad_value("archive", name));
    }
    let root = source.root.join(name);
    let archive = source.storage.list_zip(&root)?;
    archive.check_size()?;
    Ok(CaseStore { root, storage: Storage::Zip(Arc::new(archive)) })
}

/// Reads the batches and cases that are listed under `key`.
fn listed_entries(
    top: &mut Keys,
    key: &str,
    outer: &Inherited,
) -> Result<Vec<DmojEntry>, FileError> {
    let mut entries = Vec::new();
    for mut keys in top.take_maps(key)? {
        let settings = outer.overridden(&mut keys)?;
        let mut entry = DmojEntry {
            points: settings.points,
            cases: Vec::new(),
            is_batch: keys.peek("batched").is_some(),
            dependencies: Vec::new(),
        };
        if entry.is_batch {
            entry.dependencies = keys.take("dependencies")?.unwrap_or_default();
            for mut case_keys in keys.take_maps("batched")? {
                let case = settings.overridden(&mut case_keys)?;
                if case.points != settings.points {
                    return Err(case_keys.unsupported("points", JudgeFeature::Scoring));
                }
                case_keys.refuse_unknown()?;
                entry.cases.push(case.into_case(&case_keys)?);
            }
        } else {
            entry.cases.push(settings.into_case(&keys)?);
        }
        keys.refuse_unknown()?;
        entries.push(entry);
    }
    Ok(entries)
}

/// The number or the label of a batch or a case. DMOJ sorts labels before numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum CaseLabel {
    Text(String),
    Number(u64),
}

/// Finds the cases of an archive by the patterns of their names.
fn matched_entries(
    mut keys: Keys,
    archive: &CaseStore,
    points: f64,
) -> Result<Vec<DmojEntry>, FileError> {
    let inputs = matching_files(&mut keys, "input_format", "in", archive)?;
    let mut answers = matching_files(&mut keys, "output_format", "out", archive)?;
    let case_points: Vec<f64> = keys.take("case_points")?.unwrap_or_default();
    keys.refuse_unknown()?;

    let mut entries = BTreeMap::new();
    for (position, input) in inputs {
        let answer = answers.remove(&position);
        let CasePosition { batch, case } = position;
        let entry = entries.entry(batch.clone().unwrap_or(case)).or_insert(DmojEntry {
            points,
            cases: Vec::new(),
            is_batch: false,
            dependencies: Vec::new(),
        });
        entry.is_batch |= batch.is_some();
        entry.cases.push(StatedCase { input, answer });
    }

    let mut entries: Vec<_> = entries.into_values().collect();
    // If `case_points` is given, it needs a value for every entry.
    if (1..entries.len()).contains(&case_points.len()) {
        return Err(keys.bad_value("case_points", &format!("{case_points:?}")));
    }
    for (entry, points) in entries.iter_mut().zip(case_points) {
        entry.points = points;
    }
    Ok(entries)
}

/// The batch and position of a case, parsed from its file name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CasePosition {
    batch: Option<CaseLabel>,
    case: CaseLabel,
}

/// Returns the files that match the pattern in `key`. The default pattern matches names that have
/// `word` at the start or after a dot, and end in the batch and case numbers.
fn matching_files(
    keys: &mut Keys,
    key: &str,
    word: &str,
    archive: &CaseStore,
) -> Result<BTreeMap<CasePosition, PathBuf>, FileError> {
    static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^.*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$")
            .expect("the pattern is valid")
    });
    let custom_pattern =
        keys.take_with(key, |value| Regex::new(&format!("(?i)^(?:{})", value.as_str()?)).ok())?;

    let mut found = BTreeMap::new();
    for file in archive.storage.tree(&archive.root, |_| true).files {
        let name = path_text(&file);
        let lower = name.to_lowercase();
        let captures = match &custom_pattern {
            Some(pattern) => pattern.captures(&name),
            None if lower.starts_with(word) || lower.contains(&format!(".{word}")) => {
                NUMBERS.captures(&name)
            }
            None => None,
        };
        let Some(captures) = captures else {
            continue;
        };
        let label = |group: &str| {
            let text = captures.name(group)?.as_str();
            Some(text.parse().map_or_else(|_| CaseLabel::Text(text.into()), CaseLabel::Number))
        };
        let case = label("case").ok_or_else(|| keys.missing("(?P<case>)"))?;
        if found.insert(CasePosition { batch: label("batch"), case }, file).is_some() {
            // Refuse two files for the same case, since DMOJ would keep whichever comes later in
            // the zip.
            return Err(keys.unsupported(key, JudgeFeature::OtherLayout));
        }
    }
    Ok(found)
}

/// Turns each entry into a part: a set of cases that earns its points all or nothing. DMOJ stops
/// grading when an entry without points fails. Such an entry is a *gate*: all later entries need it
/// to pass.
fn score(entries: &[DmojEntry], keys: &Keys) -> Result<Scoring, FileError> {
    let mut scoring = Scoring::new(keys.file());
    let mut batches = Vec::new();
    let mut gates = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let inputs = entry.cases.iter().map(|case| case.input.clone()).collect();
        let part = scoring.add(number.to_string(), entry.points, inputs);

        for &dependency in &entry.dependencies {
            let batch = dependency.checked_sub(1).and_then(|index| batches.get(index));
            let batch =
                batch.ok_or_else(|| keys.bad_value("dependencies", &dependency.to_string()))?;
            scoring.require(part, *batch)?;
        }
        if entry.is_batch {
            batches.push(part);
        }

        if entry.points > 0.0 {
            for &gate in &gates {
                scoring.require(part, gate)?;
            }
        } else if entry.dependencies.is_empty() {
            gates.push(part);
        } else {
            // A zero-point batch with dependencies ends the grading if it fails, but not if it is
            // skipped. Subtasks cannot express that.
            return Err(keys.unsupported("dependencies", JudgeFeature::Scoring));
        }
    }
    Ok(scoring)
}

/// Returns the files of an exported problem. `names` are the file names of the cases.
pub fn files(package: &Package, names: &[String]) -> Files {
    let suite = package.suite;
    let entry = |case: usize| format!("in: {0}.in, out: {0}.out", names[case]);

    let mut text = String::new();
    if suite.limits != Limits::BOJ || !suite.subtasks.is_empty() {
        text += &limits_note(suite.limits);
    }
    text += "test_cases:\n";

    // Write zero-point cases last, since DMOJ stops grading when one fails.
    let mut batches: Vec<_> =
        suite.subtasks.with_required_cases().into_iter().enumerate().collect();
    batches.sort_by_key(|(_, (definition, _))| definition.points == Points::ZERO);
    // A batch can depend only on earlier ones, so use no dependencies. Instead, each batch lists
    // every case that its subtask needs to pass.
    for (index, (definition, cases)) in batches {
        text += &subtask_note(index, definition);
        text += &format!("- points: {}\n  batched:\n", definition.points);
        for case in cases {
            text += &format!("  - {{{}}}\n", entry(case));
        }
    }
    let points = u8::from(suite.subtasks.is_empty());
    for case in package.unscored() {
        text += &format!("- {{{}, points: {points}}}\n", entry(case));
    }

    let mut files = package.cases(names);
    files.push(file("init.yml", text));
    files
}
