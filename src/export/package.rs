//! The types that describe an export: the suite, its limits and the judge's format.

use std::time::Duration;

use crate::judge::ByteSize;
use crate::suite::Suite;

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

/// The content of one file of a package.
pub(super) enum Content {
    Text(String),
    /// The input of the case at this index in the suite.
    Input(usize),
}

pub(super) type Files = Vec<(String, Content)>;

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

    /// Only the Kattis formats hold limits, a statement and solvers.
    pub fn is_kattis(self) -> bool {
        matches!(self, Self::Kattis | Self::Kattis2025)
    }
}

impl Package<'_> {
    /// `stems` are the paths of the cases in suite order, without an extension.
    pub(super) fn cases(
        &self,
        stems: impl Iterator<Item = String>,
        answer_extension: &str,
    ) -> Files {
        let cases = stems.zip(&self.suite.cases).enumerate();
        let pairs = cases.flat_map(|(index, (stem, case))| {
            let answer = Content::Text(format!("{}\n", case.answer));
            [
                (format!("{stem}.in"), Content::Input(index)),
                (format!("{stem}.{answer_extension}"), answer),
            ]
        });
        pairs.collect()
    }
}
