//! The types that describe an export: the suite, its limits and the judge's format.

use std::time::Duration;

use super::solvers::PackedSolver;
use super::statement::Statement;
use crate::files::FileError;
use crate::game::samples;
use crate::judge::{ByteSize, SolverLimits};
use crate::subtask::Points;
use crate::suite::Suite;
use crate::text::messages;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Flat,
    Oj,
    Dmoj,
    Kattis,
    #[strum(serialize = "kattis-2025")]
    Kattis2025,
    Hydro,
    Cms,
    Fps,
}

messages! {
    pub enum ExportError {
        Exists,
        FpsIsOneFile,
        FractionalPoints { format: &'static str, name: String, points: Points },
    }
}

pub struct Package<'a> {
    pub format: Format,
    pub suite: &'a Suite,
    /// None for the format's default.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<ByteSize>,
    /// None for the examples, where the format has a place for them.
    pub solvers: Option<Vec<PackedSolver>>,
}

/// A part of one file of a package.
pub(super) enum Content {
    Bytes(Vec<u8>),
    /// The input of the case at this index in the suite.
    Input(usize),
}

/// Parts that follow each other under one name make one file.
pub(super) type Files = Vec<(String, Content)>;

pub(super) fn file(name: impl Into<String>, content: impl Into<Vec<u8>>) -> (String, Content) {
    (name.into(), Content::Bytes(content.into()))
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Flat,
        Self::Oj,
        Self::Dmoj,
        Self::Kattis,
        Self::Kattis2025,
        Self::Hydro,
        Self::Cms,
        Self::Fps,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn is_kattis(self) -> bool {
        matches!(self, Self::Kattis | Self::Kattis2025)
    }

    /// A judge that has one limit for all languages gets one that Java and Python can meet.
    fn default_limits(self) -> (Duration, ByteSize) {
        match self {
            Self::Kattis | Self::Kattis2025 | Self::Cms => {
                (Duration::from_secs(5), ByteSize::mib(512))
            }
            _ => (SolverLimits::BOJ.cpu, SolverLimits::BOJ.memory),
        }
    }
}

impl Package<'_> {
    pub(super) fn time(&self) -> Duration {
        self.time_limit.unwrap_or(self.format.default_limits().0)
    }

    pub(super) fn memory_mib(&self) -> u64 {
        let limit = self.memory_limit.unwrap_or(self.format.default_limits().1);
        limit.as_kib().div_ceil(1024)
    }

    pub(super) fn statement(&self) -> Statement {
        Statement::new(self.suite.limits, &self.suite.subtasks)
    }

    /// The cases outside all subtasks.
    pub(super) fn unscored(&self) -> Vec<usize> {
        let owners = self.suite.subtasks.owners(self.suite.cases.len());
        (0..owners.len()).filter(|&case| owners[case].is_none()).collect()
    }

    /// The cases that contestants see: the official samples, or else the smallest case.
    pub(super) fn samples(&self) -> Result<Vec<usize>, FileError> {
        let (cases, official) = (&self.suite.cases, samples().map(|it| it.to_string()));
        let mut found = Vec::new();
        for text in official {
            for (index, case) in cases.iter().enumerate() {
                if case.input_size() == text.len() && self.suite.input(case)? == text.as_bytes() {
                    found.push(index);
                    break;
                }
            }
        }
        let smallest = (0..cases.len()).min_by_key(|&it| cases[it].input_size());
        found.extend(smallest.filter(|_| found.is_empty()));
        Ok(found)
    }

    /// The input and the answer of each sample.
    pub(super) fn sample_texts(&self) -> Result<Vec<[String; 2]>, FileError> {
        let each = self.samples()?.into_iter().map(|index| {
            let case = &self.suite.cases[index];
            Ok([self.suite.case(case)?.to_string(), format!("{}\n", case.answer)])
        });
        each.collect()
    }

    /// The two files of a case.
    pub(super) fn case(
        &self,
        index: usize,
        input: String,
        answer: String,
    ) -> [(String, Content); 2] {
        let text = format!("{}\n", self.suite.cases[index].answer);
        [(input, Content::Input(index)), file(answer, text)]
    }

    /// Every case as `STEM.in` and `STEM.out`. `stems` are in suite order.
    pub(super) fn cases(&self, stems: impl Iterator<Item: std::fmt::Display>) -> Files {
        let pairs = stems.enumerate();
        let pairs =
            pairs.map(|(index, it)| self.case(index, format!("{it}.in"), format!("{it}.out")));
        pairs.flatten().collect()
    }
}
