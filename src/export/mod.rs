//! A suite in the form that a judge takes. The same suite always gives the same bytes.

mod kattis;
mod names;
mod sink;

use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

use crate::files::FileError;
use crate::judge::ByteSize;
use crate::progress::{Progress, WorkError};
use crate::suite::Suite;
use sink::Sink;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Flat,
    Oj,
    Dmoj,
    Kattis,
    Kattis2025,
}

pub struct Package<'a> {
    pub format: Format,
    pub suite: &'a Suite,
    pub time_limit: Duration,
    pub memory_limit: ByteSize,
}

/// What goes into a package, by its path there.
enum Content {
    Text(String),
    /// Of the case at this place in the suite.
    Input(usize),
}

type Files = Vec<(String, Content)>;

impl Format {
    pub const ALL: [Self; 5] = [
        Self::Flat,
        Self::Oj,
        Self::Dmoj,
        Self::Kattis,
        Self::Kattis2025,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::Oj => "oj",
            Self::Dmoj => "dmoj",
            Self::Kattis => "kattis",
            Self::Kattis2025 => "kattis-2025",
        }
    }

    /// Only these hold limits, a statement and solvers.
    pub fn is_kattis(self) -> bool {
        matches!(self, Self::Kattis | Self::Kattis2025)
    }
}

impl Package<'_> {
    /// As a zip if `out` ends in `.zip`, else as a folder. Either is written whole or not at all.
    pub fn write(&self, out: &Path, progress: &dyn Progress) -> Result<(), WorkError> {
        let mut sink = Sink::at(out)?;
        let files = self.files()?;
        progress.begin("exporting", files.len() as u64);
        for (name, content) in files {
            progress.check_interrupt()?;
            let bytes = match content {
                Content::Text(text) => text.into_bytes(),
                Content::Input(case) => self.suite.input(&self.suite.cases[case])?,
            };
            sink.add(&name, &bytes)?;
            progress.advance(1);
        }
        Ok(sink.finish()?)
    }

    fn files(&self) -> Result<Files, FileError> {
        let count = self.suite.cases.len();
        let names = names::for_files(self.suite.cases.iter().map(|case| case.name.as_str()));
        Ok(match self.format {
            Format::Flat => self.cases((1..=count).map(|number| number.to_string()), "out"),
            Format::Oj => self.cases(names.iter().map(|name| format!("test/{name}")), "out"),
            Format::Dmoj => {
                let mut files = self.cases(names.iter().cloned(), "out");
                files.push(("init.yml".into(), Content::Text(dmoj_settings(&names))));
                files
            }
            Format::Kattis | Format::Kattis2025 => kattis::files(self, &names)?,
        })
    }

    /// `stems` are the paths of the cases in suite order, without an ending.
    fn cases(&self, stems: impl Iterator<Item = String>, answer_extension: &str) -> Files {
        let cases = stems.zip(&self.suite.cases).enumerate();
        let pairs = cases.flat_map(|(place, (stem, case))| {
            let answer = Content::Text(format!("{}\n", case.answer));
            [
                (format!("{stem}.in"), Content::Input(place)),
                (format!("{stem}.{answer_extension}"), answer),
            ]
        });
        pairs.collect()
    }
}

fn dmoj_settings(names: &[String]) -> String {
    names
        .iter()
        .fold("test_cases:\n".to_owned(), |mut text, name| {
            writeln!(text, "- {{in: {name}.in, out: {name}.out, points: 1}}").ok();
            text
        })
}
