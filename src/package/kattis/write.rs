//! The files of a Kattis package.

use std::path::Path;

use super::{groups, legacy_groups, submissions};
use crate::files::FileError;
use crate::judge::Fingerprint;
use crate::package::contents::{ExportError, Files, Format, Package, file, yaml_string};
use crate::package::names;
use crate::package::notes::{limits_note, subtask_note};
use crate::package::statement::{html_page, latex};
use crate::problem::Limits;
use crate::subtask::Points;
use crate::text::Lang;

/// BAPCtools copies the title from `problem.yaml` into a LaTeX definition without escaping it.
/// These characters could end that definition, or run a command.
const UNSAFE_IN_TITLE: &str = r"\{}%#^";

/// A folder under `data/secret`.
struct WrittenGroup<'a> {
    name: &'a str,
    note: String,
    points: Points,
    limits: Limits,
    cases: Vec<usize>,
}

/// Returns the files of an exported package. `names` are the file names of the cases, and errors
/// name `out`.
pub fn files(package: &Package, names: &[String], out: &Path) -> Result<Files, FileError> {
    let format = package.format;
    for subtask in &package.suite.subtasks.0 {
        let points = subtask.definition.points;
        if format == Format::Kattis2025 && !points.is_whole() {
            let name = subtask.definition.name.clone();
            let cause = ExportError::FractionalPoints { format: format.name(), name, points };
            return Err(FileError::new(out, cause));
        }
    }

    let title = &package.problem.statement.title;
    if format == Format::Kattis2025
        && let Some(letter) = title.chars().find(|&letter| UNSAFE_IN_TITLE.contains(letter))
    {
        return Err(FileError::new(out, ExportError::TitleForBapcTools(letter)));
    }

    let mut files = data_files(package, names);
    files.extend(problem_files(package)?);
    let solvers = package.solvers.as_ref().unwrap_or(&package.problem.example_solvers);
    files.extend(submissions::files(solvers, format));
    Ok(files)
}

/// Returns the files under `data/`: the samples, and the secret cases.
fn data_files(package: &Package, names: &[String]) -> Files {
    let has_subtasks = !package.suite.subtasks.is_empty();
    let mut samples: Vec<_> = package.problem.samples.iter().collect();
    let mut unscored = package.unscored();
    let samples_in_suite = samples.iter().filter(|sample| sample.case.is_some()).count();
    if !has_subtasks && samples_in_suite == unscored.len() {
        // Every case is a sample, but the package tools require a secret case. Make the last sample
        // secret.
        samples.pop();
    }
    unscored.retain(|&case| samples.iter().all(|sample| sample.case != Some(case)));

    let mut files = Files::new();
    for (number, sample) in (1..).zip(samples) {
        let name =
            sample.case.map_or_else(|| format!("sample-{number}"), |case| names[case].clone());
        files.push(file(format!("data/sample/{name}.in"), sample.input.clone()));
        files.push(file(format!("data/sample/{name}.ans"), sample.answer.clone()));
    }
    if has_subtasks {
        files.extend(group_files(package, names, unscored));
    } else {
        files.extend(case_files(package, names, "data/secret", &unscored));
    }
    files
}

fn case_files(package: &Package, names: &[String], folder: &str, cases: &[usize]) -> Files {
    let mut files = Files::new();
    for &case in cases {
        let stem = format!("{folder}/{}", names[case]);
        files.extend(package.case(case, format!("{stem}.in"), format!("{stem}.ans")));
    }
    files
}

/// Returns the files of a group for each subtask, and of one without points for the `unscored`
/// cases.
fn group_files(package: &Package, names: &[String], unscored: Vec<usize>) -> Files {
    let subtasks = &package.suite.subtasks;
    let is_2025_format = package.format == Format::Kattis2025;
    let settings_name = if is_2025_format { groups::SETTINGS } else { legacy_groups::SETTINGS };

    // The legacy format has no dependencies between groups. So each group gets a copy of every case
    // that its subtask needs to pass, including those of the subtasks that it depends on.
    let mut written = Vec::new();
    for (index, (definition, cases)) in subtasks.with_required_cases().into_iter().enumerate() {
        written.push(WrittenGroup {
            name: &definition.name,
            note: subtask_note(index, definition),
            points: definition.points,
            limits: definition.limits,
            cases,
        });
    }
    if !unscored.is_empty() {
        written.push(WrittenGroup {
            name: "unscored",
            note: String::new(),
            points: Points::ZERO,
            limits: package.suite.limits,
            cases: unscored,
        });
    }

    let mut files = Files::new();
    let folders = names::for_files(written.iter().map(|group| group.name));
    for (group, folder) in written.iter().zip(folders) {
        let folder = format!("data/secret/{folder}");
        files.push(file(format!("{folder}/{settings_name}"), group_settings(package, group)));
        files.extend(case_files(package, names, &folder, &group.cases));
    }

    let total = subtasks.total();
    let mut add_settings =
        |folder: &str, text: String| files.push(file(format!("{folder}/{settings_name}"), text));
    if is_2025_format {
        add_settings("data/secret", format!("max_score: {total}\n"));
    } else {
        let start = format!("on_reject: continue\nrange: 0 {total}\ngrader_flags:");
        let sample =
            "on_reject: continue\nrange: 0 0\naccept_score: 0\ngrader_flags: first_error\n";
        add_settings("data", format!("{start} ignore_sample\n"));
        add_settings("data/sample", sample.to_owned());
        add_settings("data/secret", format!("{start} first_error accept_if_any_accepted\n"));
    }
    files
}

fn group_settings(package: &Package, group: &WrittenGroup) -> String {
    let arguments = (package.problem.validator_arguments)(group.limits);
    let points = group.points;
    let mut text = group.note.clone();
    if package.format == Format::Kattis2025 {
        text += &format!("max_score: {points}\nscore_aggregation: pass-fail\n");
        text += &format!("input_validator_args: {arguments:?}\n");
    } else {
        text += &format!("on_reject: break\nrange: 0 {points}\naccept_score: {points}\n");
        text += &format!("grader_flags: min\ninput_validator_flags: {}\n", arguments.join(" "));
    }
    text
}

/// Returns every file except the cases and the solvers.
fn problem_files(package: &Package) -> Result<Files, FileError> {
    let problem = &package.problem;
    let statement = &problem.statement;
    let lang = Lang::chosen().code();
    let seconds = package.time().as_secs_f64();
    let settings = problem_settings(package)?;
    let tex = latex(&statement.title, &statement.blocks(&[]));

    let mut files =
        vec![file("input_validators/validate_input.cpp", problem.input_validator.clone())];
    if package.format == Format::Kattis2025 {
        // The time limit must be a multiple of the resolution.
        let resolution = if seconds.fract() == 0.0 { 1.0 } else { seconds };
        let time = format!("  time_limit: {seconds:?}\n  time_resolution: {resolution:?}\n");
        files.extend([
            file("problem.yaml", format!("problem_format_version: 2025-09\n{settings}{time}")),
            file(format!("statement/problem.{lang}.tex"), tex),
            file("answer_validators/validate_answer.cpp", problem.answer_validator.clone()),
        ]);
    } else {
        files.extend([
            file("problem.yaml", settings),
            file(format!("problem_statement/problem.{lang}.tex"), tex),
            // Add an HTML statement, since DOMjudge does not render LaTeX.
            file("problem.html", html_page(&statement.title, &statement.blocks(&problem.samples))),
            file(".timelimit", format!("{seconds}\n")),
        ]);
    }
    Ok(files)
}

/// Returns the keys of `problem.yaml` that both formats share. The last key is the map `limits`, so
/// that the caller can append more limits.
fn problem_settings(package: &Package) -> Result<String, FileError> {
    let title = yaml_string(&package.problem.statement.title);
    let mut text = limits_note(package.suite.limits);
    // Tag a Korean name with its language, since the 2025-09 format treats an untagged name as
    // English.
    text += &match (package.format, Lang::chosen()) {
        (Format::Kattis2025, lang @ Lang::Korean) => {
            format!("name: {{{}: {title}}}\n", lang.code())
        }
        _ => format!("name: {title}\n"),
    };
    if !package.suite.subtasks.is_empty() {
        text += "type: scoring\n";
    }
    text += &format!("uuid: {}\nsource: {}\n", uuid(package)?, package.problem.source);
    text += &format!("license: unknown\nlimits:\n  memory: {}\n", package.memory_mib());
    Ok(text)
}

/// Makes a UUID from a hash of the inputs, so that the same suite always gets the same UUID. It is
/// of version 8, which allows arbitrary content.
fn uuid(package: &Package) -> Result<String, FileError> {
    let mut contents = Fingerprint::default();
    for case in &package.suite.cases {
        contents = contents.and(package.suite.input(case)?);
    }
    let hex = contents.to_string();
    let parts = [0..8, 8..12, 13..16, 17..20, 20..32].map(|range| &hex[range]);
    Ok(format!("{}-{}-8{}-8{}-{}", parts[0], parts[1], parts[2], parts[3], parts[4]))
}
