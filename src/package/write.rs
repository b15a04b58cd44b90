//! Listing the files of a package in its format, and writing them.

use std::path::Path;

use super::contents::{Content, ExportError, Files, file};
use super::sink::Sink;
use super::{Format, Package, cms, dmoj, fps, handout, hydro, kattis, names};
use crate::files::atomic::RenameWarning;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError};
use crate::progress::{Phase, Progress, WorkError};
use crate::subtask::{Points, Subtasks};
use crate::suite::{ProblemMark, Suite};
use crate::text::escape_xml;

/// Writes a zip if `out` ends in `.zip`, else a folder or the one file of FPS. Returns a warning
/// for each file of the user's that had to be renamed to avoid losing it.
///
/// With `force`, an earlier package at `out` is replaced.
pub fn write_package(
    package: &Package,
    out: &Path,
    force: bool,
    progress: &dyn Progress,
) -> Result<Vec<RenameWarning>, WorkError> {
    if package.format.is_one_file_at(out) && !has_extension(out, "xml") {
        return Err(FileError::new(out, ExportError::FpsIsOneFile).into());
    }
    let mut sink = Sink::at(out, package.format, force)?;
    let files = files(package, out)?;

    progress.begin(Phase::Exporting, files.len() as u64);
    for (name, content) in files {
        progress.check_interrupt()?;
        sink.append(name, &bytes_of(content, package.suite)?)?;
        progress.advance(1);
    }
    Ok(sink.finish()?)
}

fn bytes_of(content: Content, suite: &Suite) -> Result<Vec<u8>, FileError> {
    Ok(match content {
        Content::Bytes(bytes) => bytes,
        Content::Input(case) => suite.input(&suite.cases[case])?,
        Content::Answer(case) => suite.answer_file(&suite.cases[case])?.into(),
        Content::InXml(inner) => {
            escape_xml(&String::from_utf8_lossy(&bytes_of(*inner, suite)?)).into()
        }
    })
}

fn files(package: &Package, out: &Path) -> Result<Files, FileError> {
    let case_names = package.suite.cases.iter().map(|case| case.name.as_str());
    let generators: Vec<_> = package.problem.generator_names.iter().map(String::as_str).collect();
    let names = names::for_cases(case_names, &generators);
    let mut files = match package.format {
        Format::Flat => package.cases(1..=names.len()),
        Format::Oj => package.cases(names.iter().map(|name| format!("test/{name}"))),
        Format::Dmoj => dmoj::files(package, &names),
        Format::Kattis | Format::Kattis2025 => kattis::files(package, &names, out)?,
        Format::Hydro => {
            check_points_for_hydro(&package.suite.subtasks).at(out)?;
            hydro::files(package, &names)
        }
        Format::Cms => cms::files(package).at(out)?,
        Format::Handout => handout::files(package, out)?,
        Format::Fps => fps::files(package, "problem.xml"),
    };

    // Add the file that records which of a user's own problems the cases belong to, but only if the
    // format tolerates an extra file.
    let allows_extra_file =
        matches!(package.format, Format::Oj | Format::Dmoj | Format::Hydro | Format::Cms);
    if let Some(problem) = package.suite.problem.identity().filter(|_| allows_extra_file) {
        files.push(file(ProblemMark::FILE_NAME, ProblemMark::text_for(problem)));
    }
    Ok(files)
}

/// Returns how many cases go into `package`.
pub fn exported_case_count(package: &Package) -> usize {
    match package.format {
        Format::Handout => handout::public_case_count(package),
        _ => package.suite.cases.len(),
    }
}

/// Fails if Hydro would give other scores than the suite does. Hydro shares any unassigned part of
/// 100 points among the subtasks that have zero points.
fn check_points_for_hydro(subtasks: &Subtasks) -> Result<(), ExportError> {
    match subtasks.0.iter().find(|subtask| subtask.definition.points == Points::ZERO) {
        Some(subtask) if subtasks.total() < Points::HUNDRED => {
            Err(ExportError::PointsOnHydro { name: subtask.definition.name.clone() })
        }
        _ => Ok(()),
    }
}
