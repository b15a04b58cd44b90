//! The files of a Kattis problem package, in the legacy format and in that of 2025-09.

mod data;
mod examples;
mod submissions;

use std::path::Path;

use super::markup::{html_page, latex};
use super::package::{ExportError, Files, Format, Package, file};
use super::statement::{StatementText, bounds};
use crate::files::FileError;
use crate::judge::Fingerprint;
use crate::suite::limits_note;
use crate::text::Lang;
pub use submissions::{SolverChange, adapted};

const INPUT_VALIDATOR: &str = include_str!("validate_input.cpp");
const ANSWER_VALIDATOR: &str = include_str!("validate_answer.cpp");

/// Errors name `out`.
pub(super) fn files(package: &Package, names: &[String], out: &Path) -> Result<Files, FileError> {
    let (suite, format) = (package.suite, package.format);
    let mut terms = suite.subtasks.0.iter().map(|it| &it.terms);
    if let Some(terms) = terms.find(|it| format == Format::Kattis2025 && !it.points.is_whole()) {
        let (format, name, points) = (format.name(), terms.name.clone(), terms.points);
        return Err(FileError::new(out, ExportError::FractionalPoints { format, name, points }));
    }
    let (mut examples, mut contents) = (examples::Choice::for_suite(suite), Fingerprint::default());
    for case in &suite.cases {
        let game = suite.case(case)?;
        contents = contents.and(game.to_string());
        examples.consider(&game);
    }
    let solvers = package.solvers.clone().unwrap_or_else(|| examples.into_solvers());
    let mut files = data::files(package, names)?;
    files.extend(other_files(package, contents)?);
    files.extend(submissions::files(&solvers, format));
    Ok(files)
}

/// Every file except the cases and the solvers. `contents` is the fingerprint of the cases.
fn other_files(package: &Package, contents: Fingerprint) -> Result<Files, FileError> {
    let (suite, seconds, statement) =
        (package.suite, package.time().as_secs_f64(), package.statement());
    let kind = if suite.subtasks.is_empty() { "" } else { "type: scoring\n" };
    let (lang, title) = (Lang::chosen().code(), StatementText::Title);
    // In the newer format, a name without its language is the English one.
    let name = match (package.format, Lang::chosen()) {
        (Format::Kattis2025, Lang::Korean) => format!("{{{lang}: {title}}}"),
        _ => title.to_string(),
    };
    let settings = format!(
        "{}name: {}\n{kind}uuid: {}\nsource: Baekjoon Online Judge 3190\nlicense: unknown\nlimits:\n  memory: {}\n",
        limits_note(suite.limits),
        name,
        uuid(contents),
        package.memory_mib()
    );
    let placeholders =
        ["MOST_N", "MOST_K", "MOST_L", "MOST_X"].into_iter().zip(bounds(suite.limits));
    let fill = |text: String, (name, max): (&str, u32)| text.replace(name, &max.to_string());
    let validator = placeholders.fold(INPUT_VALIDATOR.to_owned(), fill);
    let (tex, mut files) = (
        latex(&statement.blocks(&[])),
        vec![file("input_validators/validate_input.cpp", validator)],
    );
    if package.format == Format::Kattis2025 {
        // The time limit must be a multiple of the resolution.
        let resolution = if seconds.fract() == 0.0 { 1.0 } else { seconds };
        let time = format!("  time_limit: {seconds:?}\n  time_resolution: {resolution:?}\n");
        files.extend([
            file("problem.yaml", format!("problem_format_version: 2025-09\n{settings}{time}")),
            file(format!("statement/problem.{lang}.tex"), tex),
            file("answer_validators/validate_answer.cpp", ANSWER_VALIDATOR),
        ]);
    } else {
        files.extend([
            file("problem.yaml", settings),
            file(format!("problem_statement/problem.{lang}.tex"), tex),
            // DOMjudge shows no LaTeX.
            file("problem.html", html_page(&statement.blocks(&package.sample_texts()?))),
            file(".timelimit", format!("{seconds}\n")),
        ]);
    }
    Ok(files)
}

/// A UUID of version 8, whose bits are free for the application to choose.
fn uuid(contents: Fingerprint) -> String {
    let hex = contents.to_string();
    let parts = [0..8, 8..12, 13..16, 17..20, 20..32].map(|range| &hex[range]);
    format!("{}-{}-8{}-8{}-{}", parts[0], parts[1], parts[2], parts[3], parts[4])
}
