//! Tasks in the format of CMS's Italian loader: `task.yaml`, `input/` and `output/`.
//!
//! The reader follows `cmscontrib/loaders/italy_yaml.py` of CMS.

use std::path::Path;

use regex_lite::Regex;
use serde_json::Value;

use super::contents::{Files, Package, file, yaml_string};
use super::names;
use super::notes::{limits_note, noted_limits, noted_subtasks, subtask_note};
use super::scoring::Scoring;
use super::settings::{JudgeFeature, Keys, PackageError};
use super::statement::{PdfError, pdf};
use crate::files::encoding::path_text;
use crate::files::{FileError, LineError};
use crate::judge::OutputComparison;
use crate::suite::{Judging, StatedCase, SuiteLayout, SuiteSource};
use crate::text::{Lang, quoted};

const UNSUPPORTED_KEYS: [(&str, JudgeFeature); 3] = [
    ("output_only", JudgeFeature::OtherTask),
    ("output_only_testcases", JudgeFeature::OtherTask),
    ("output_optional_testcases", JudgeFeature::OtherTask),
];

/// Files that mark unsupported task types. Extensions are omitted, since the program may not be
/// compiled yet.
const UNSUPPORTED_FILES: [(&str, JudgeFeature); 5] = [
    ("check/manager", JudgeFeature::Interaction),
    ("cor/manager", JudgeFeature::Interaction),
    ("check/checker", JudgeFeature::Checker),
    ("cor/correttore", JudgeFeature::Checker),
    ("sol/grader", JudgeFeature::ExtraCode),
];

/// Keys that do not affect grading: they control what contestants see and how often they may
/// submit.
#[rustfmt::skip]
const IGNORED_KEYS: [&str; 27] = [
    "name", "nome_breve", "title", "nome", "version", "primary_language",
    "public_testcases", "risultati", "feedback_level", "score_mode", "score_precision",
    "max_submission_number", "max_user_test_number",
    "min_submission_interval", "min_user_test_interval",
    "token_mode", "token_max_number", "token_min_interval", "token_initial", "token_total",
    "token_max", "token_gen_initial", "token_gen_number", "token_gen_interval", "token_gen_max",
    "token_gen_time", "num_processes",
];

/// The cases of a task, which are numbered from 0.
struct CmsCases {
    count: usize,
    groups: Vec<CmsGroup>,
}

/// A group of cases, which earns its points only if all of them pass.
struct CmsGroup {
    points: f64,
    cases: Vec<usize>,
}

/// Finds the files `input/inputN.txt`, without reading the settings.
pub fn cases_by_name(source: &SuiteSource) -> Vec<StatedCase> {
    let numbers = source.files.iter().filter_map(|file| {
        let name = file.strip_prefix("input").ok()?.to_str()?;
        name.strip_prefix("input")?.strip_suffix(".txt")?.parse().ok()
    });
    numbers.map(case_numbered).collect()
}

fn case_numbered(number: usize) -> StatedCase {
    StatedCase {
        input: format!("input/input{number}.txt").into(),
        answer: Some(format!("output/output{number}.txt").into()),
    }
}

/// Reads a task whose `task.yaml` is `file`.
pub fn read(source: &SuiteSource, file: &Path) -> Result<SuiteLayout, FileError> {
    let mut keys = Keys::of_file(source, file)?;
    refuse_other_kinds_of_task(source, &mut keys)?;
    keys.ignore(&IGNORED_KEYS);

    let judging = Judging {
        time: keys.take_seconds("time_limit")?.or(keys.take_seconds("timeout")?),
        memory: keys.take_mib("memory_limit")?.or(keys.take_mib("memlimit")?),
        output: Some(Judging::AMPLE_OUTPUT),
        has_no_language_allowance: true,
        comparison: OutputComparison::WordsByLineWithGaps,
        ..Judging::default()
    };
    let CmsCases { count, groups } = read_cases(source, &mut keys)?;
    keys.refuse_unknown()?;
    if count == 0 {
        return Err(FileError::new(file, PackageError::NoCaseMatches));
    }

    let mut scoring = Scoring::new(file);
    for (number, group) in (1..).zip(groups) {
        let inputs = group.cases.into_iter().map(|case| case_numbered(case).input);
        scoring.add(number.to_string(), group.points, inputs.collect());
    }
    Ok(SuiteLayout {
        cases: (0..count).map(case_numbered).collect(),
        limits: noted_limits(keys.text(), file)?,
        warnings: Vec::from_iter(scoring.attach_notes(noted_subtasks(keys.text(), file)?)),
        subtasks: scoring.into_subtasks_unless_uniform()?,
        judging,
        ..SuiteLayout::default()
    })
}

/// Fails unless the task is one whole program that reads stdin and writes stdout.
fn refuse_other_kinds_of_task(source: &SuiteSource, keys: &mut Keys) -> Result<(), FileError> {
    keys.refuse_if_set(&UNSUPPORTED_KEYS)?;

    let is_searched =
        |folder: &Path| ["check", "cor", "sol"].iter().any(|end| folder.ends_with(end));
    let tree = source.storage.tree(source.root, is_searched);
    for (name, feature) in UNSUPPORTED_FILES {
        let files = tree.files.iter().chain(&tree.others);
        if let Some(found) = files.filter(|file| file.with_extension("") == Path::new(name)).min() {
            return Err(feature.refused(&path_text(found), keys.file()));
        }
    }

    // Require both keys to be present and empty. If they are absent, CMS makes a solver read
    // `input.txt` and write `output.txt`.
    for key in ["infile", "outfile"] {
        match keys.take_text(key)?.as_deref() {
            Some("") => {}
            Some(_) => return Err(keys.unsupported(key, JudgeFeature::FileIo)),
            None => return Err(FileError::new(keys.file(), PackageError::FilesByDefault(key))),
        }
    }
    Ok(())
}

/// Reads the number of cases and their groups. A score type in the settings takes priority over
/// `gen/GEN`. If neither defines groups, the cases share the points evenly.
fn read_cases(source: &SuiteSource, keys: &mut Keys) -> Result<CmsCases, FileError> {
    let stated_count: Option<usize> = keys.take("n_input")?;
    let total_value = keys.take("total_value")?.unwrap_or(100.0);
    let score_type = keys.take_text("score_type")?;
    let parameters: Option<Value> = keys.take("score_type_parameters")?;

    // `n_input` may be far larger than the number of files. List at most one case more than there
    // are files, since one missing case is enough to report an error.
    let listed_count = stated_count.map(|count| count.min(cases_by_name(source).len() + 1));
    if let (Some(score_type), Some(parameters), Some(count)) =
        (score_type, parameters, listed_count)
    {
        let groups = groups_of_parameters(&score_type, &parameters, count, keys)?;
        return Ok(CmsCases { count, groups });
    }

    let script = source.root.join("gen/GEN");
    let mut cases = if source.storage.holds(&script) {
        let cases = cases_of_script(&source.storage.read_text(&script)?, &script)?;
        if let Some(stated) = stated_count.filter(|&stated| stated != cases.count) {
            return Err(keys.bad_value("n_input", &stated.to_string()));
        }
        cases
    } else {
        let count = listed_count.ok_or_else(|| keys.missing("n_input"))?;
        CmsCases { count, groups: Vec::new() }
    };
    if cases.groups.is_empty() {
        cases.groups = one_group_per_case(cases.count, total_value / cases.count as f64);
    }
    Ok(cases)
}

/// Makes one group per case, each worth `points`.
fn one_group_per_case(count: usize, points: f64) -> Vec<CmsGroup> {
    (0..count).map(|case| CmsGroup { points, cases: vec![case] }).collect()
}

/// Reads the groups from `score_type_parameters`. Each entry has the points, followed by a case
/// count or a pattern that matches three-digit case numbers.
fn groups_of_parameters(
    score_type: &str,
    parameters: &Value,
    count: usize,
    keys: &Keys,
) -> Result<Vec<CmsGroup>, FileError> {
    let malformed = || keys.bad_value("score_type_parameters", &parameters.to_string());
    match score_type {
        "Sum" => return Ok(one_group_per_case(count, parameters.as_f64().ok_or_else(malformed)?)),
        // Without a checker a case scores 0 or 1, so `GroupMul` is equivalent to `GroupMin`.
        "GroupMin" | "GroupMul" => {}
        _ => return Err(keys.unsupported("score_type", JudgeFeature::Scoring)),
    }

    let mut remaining = 0..count;
    let mut groups = Vec::new();
    for group in parameters.as_array().ok_or_else(malformed)? {
        let cases: Vec<_> = match (group[1].as_u64(), group[1].as_str()) {
            (Some(size), _) => remaining.by_ref().take(size as usize).collect(),
            (_, Some(pattern)) => {
                let pattern = Regex::new(&format!("^(?:{pattern})")).map_err(|_| malformed())?;
                (0..count).filter(|case| pattern.is_match(&format!("{case:03}"))).collect()
            }
            _ => Vec::new(),
        };
        if cases.is_empty() {
            return Err(malformed());
        }
        groups.push(CmsGroup { points: group[0].as_f64().ok_or_else(malformed)?, cases });
    }
    Ok(groups)
}

/// Reads `gen/GEN`, in which `#ST: POINTS` starts a group, and each command or `#COPY:` is a case.
fn cases_of_script(script: &str, file: &Path) -> Result<CmsCases, FileError> {
    let mut count = 0;
    let mut groups: Vec<CmsGroup> = Vec::new();
    for (number, line) in (1..).zip(script.lines()) {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            let points = points.trim().parse().map_err(|_| {
                let cause = PackageError::BadValue { key: "ST".into(), value: quoted(points) };
                LineError::new(number, cause).in_file(file)
            })?;
            groups.push(CmsGroup { points, cases: Vec::new() });
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            if let Some(group) = groups.last_mut() {
                group.cases.push(count);
            }
            count += 1;
        }
    }
    Ok(CmsCases { count, groups })
}

/// Returns the files of an exported task.
pub fn files(package: &Package) -> Result<Files, PdfError> {
    let problem = &package.problem;
    let statement = pdf(&problem.statement.title, &problem.statement.blocks(&problem.samples))?;
    let mut files = vec![file("task.yaml", task_settings(package))];
    files.push(file("statement/statement.pdf", statement));
    for case in 0..package.suite.cases.len() {
        let input = format!("input/input{case}.txt");
        files.extend(package.case(case, input, format!("output/output{case}.txt")));
    }

    // Put each solver in its own folder. Otherwise CMS would treat a solver named `sol/grader.cpp`
    // as a grader and link it into every submission.
    let solvers = package.solvers.as_deref().unwrap_or_default();
    let stems = names::for_files(solvers.iter().map(|solver| solver.stem.as_str()));
    for (solver, stem) in solvers.iter().zip(stems) {
        let name = format!("sol/{}/{stem}.{}", solver.folder(), solver.extension);
        files.push(file(name, solver.source.clone()));
    }
    Ok(files)
}

/// Returns the text of `task.yaml`.
fn task_settings(package: &Package) -> String {
    let suite = package.suite;
    let public = package.problem.samples.iter().filter_map(|sample| sample.case);
    let public: Vec<_> = public.map(|case| case.to_string()).collect();
    let settings = [
        ("name", package.problem.short_name.clone()),
        ("title", yaml_string(&package.problem.statement.title)),
        ("time_limit", package.time().as_secs_f64().to_string()),
        ("memory_limit", package.memory_mib().to_string()),
        ("n_input", suite.cases.len().to_string()),
        // Request stdin and stdout explicitly, since CMS defaults to file I/O.
        ("infile", "''".into()),
        ("outfile", "''".into()),
        ("public_testcases", format!("'{}'", public.join(","))),
        ("primary_language", Lang::chosen().code().into()),
        ("token_mode", "disabled".into()),
        ("score_precision", "2".into()),
    ];

    let mut text = limits_note(suite.limits);
    text.extend(settings.map(|(key, value)| format!("{key}: {value}\n")));
    if !suite.subtasks.is_empty() {
        text += "score_mode: max_subtask\nscore_type: GroupMin\nscore_type_parameters:\n";
    }
    // List each subtask's cases as a regular expression. Unlike the groups of `gen/GEN`, that lets
    // subtasks share cases, and allows any total of points.
    for (index, (definition, cases)) in suite.subtasks.with_required_cases().into_iter().enumerate()
    {
        let numbers: Vec<_> = cases.iter().map(|case| format!("{case:03}")).collect();
        text += &subtask_note(index, definition);
        text += &format!("- [{}, '^({})$']\n", definition.points, numbers.join("|"));
    }
    text
}
