//! Listing the files of a package in each export format, and writing them.

use std::fmt::Write;
use std::path::Path;

use super::package::{Content, Files};
use super::sink::Sink;
use super::{Format, Package, kattis, names};
use crate::files::FileError;
use crate::files::atomic::Kept;
use crate::progress::{Phase, Progress, WorkError};

/// Writes a zip if `out` ends in `.zip`, else a folder. Either is written atomically.
pub fn write_package(
    package: &Package,
    out: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Kept>, WorkError> {
    let mut sink = Sink::at(out)?;
    let files = files(package)?;
    progress.begin(Phase::Exporting, files.len() as u64);
    for (name, content) in files {
        progress.check_interrupt()?;
        let bytes = match content {
            Content::Text(text) => text.into_bytes(),
            Content::Input(case) => package.suite.input(&package.suite.cases[case])?,
        };
        sink.add(&name, &bytes)?;
        progress.advance(1);
    }
    Ok(sink.finish()?)
}

fn files(package: &Package) -> Result<Files, FileError> {
    let count = package.suite.cases.len();
    let names = names::for_files(package.suite.cases.iter().map(|case| case.name.as_str()));
    Ok(match package.format {
        Format::Flat => package.cases((1..=count).map(|number| number.to_string()), "out"),
        Format::Oj => package.cases(names.iter().map(|name| format!("test/{name}")), "out"),
        Format::Dmoj => {
            let mut files = package.cases(names.iter().cloned(), "out");
            files.push(("init.yml".into(), Content::Text(dmoj_settings(&names))));
            files
        }
        Format::Kattis | Format::Kattis2025 => kattis::files(package, &names)?,
    })
}

fn dmoj_settings(names: &[String]) -> String {
    names
        .iter()
        .fold("test_cases:\n".to_owned(), |mut text, name| {
            writeln!(text, "- {{in: {name}.in, out: {name}.out, points: 1}}").ok();
            text
        })
}
