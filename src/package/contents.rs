//! What goes into an exported package: the suite, the problem, the limits and the judge's format.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use super::solvers::PackedSolver;
use super::statement::{PublicSample, Statement};
use crate::files::archive::Archive;
use crate::judge::{ByteSize, SolverLimits};
use crate::problem::Limits;
use crate::subtask::Points;
use crate::suite::Suite;
use crate::text::messages;

/// Hydro's default maximum for the sum of a problem's time limits.
pub(super) const HYDRO_TOTAL_TIME: Duration = Duration::from_secs(60);
/// Hydro's default maximum number of runs per problem.
pub(super) const HYDRO_RUNS: usize = 100;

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
    /// Not a package for a judge, but the public part of the problem for students.
    Handout,
}

messages! {
    pub enum ExportError {
        /// The destination already exists.
        Exists,
        /// `--force` was given, but the folder does not hold a package that baem exported.
        NotOwnPackage,
        /// The destination of an FPS export ends in neither `.xml` nor `.zip`.
        FpsIsOneFile,
        /// The title has this character, which BAPCtools would hand to LaTeX as it is.
        TitleForBapcTools(char),
        /// Hydro would give the rest of 100 points to this zero-point subtask.
        PointsOnHydro { name: String },
        FractionalPoints { format: &'static str, name: String, points: Points },
    }
}

/// A suite that is to be exported, with all that goes into its package.
pub struct Package<'a> {
    pub format: Format,
    pub suite: &'a Suite,
    pub problem: PackedProblem,
    /// The time limit. If `None`, the limit is that of the package that the suite was read from, or
    /// else the format's default.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<ByteSize>,
    /// The solvers to include. If None, the example solvers are used where the format supports
    /// solvers.
    pub solvers: Option<Vec<PackedSolver>>,
}

/// The parts of a package that come from the problem rather than from the suite.
pub struct PackedProblem {
    /// A lower-case name for use in URLs and file names.
    pub short_name: String,
    /// The problem's origin, such as a contest, as Kattis's key `source` states it.
    pub source: String,
    /// A short form of `source`, for FPS.
    pub short_source: String,
    pub statement: Statement,
    pub samples: Vec<PublicSample>,
    /// C++ sources that exit with 42 for a valid file, and with 43 for any other.
    pub input_validator: String,
    pub answer_validator: String,
    /// Returns the arguments that make the input validator enforce a subtask's limits.
    pub validator_arguments: fn(Limits) -> Vec<String>,
    /// The solvers of a Kattis package, if the user gives none.
    pub example_solvers: Vec<PackedSolver>,
    /// The names of the generators. In the name of a case, a number after one of them is a seed.
    pub generator_names: Vec<String>,
}

/// A part of one file of a package.
pub(super) enum Content {
    Bytes(Vec<u8>),
    /// The input of the case at this index in the suite.
    Input(usize),
    /// The answer of the case at this index in the suite.
    Answer(usize),
    /// Another part, escaped as the text of an XML element.
    InXml(Box<Content>),
}

/// The files of a package. Consecutive parts with the same name are concatenated into one file.
pub(super) type Files = Vec<(String, Content)>;

pub(super) fn file(name: impl Into<String>, content: impl Into<Vec<u8>>) -> (String, Content) {
    (name.into(), Content::Bytes(content.into()))
}

/// Quotes `text` as a YAML string. A JSON string is also valid YAML.
pub(super) fn yaml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Format {
    pub const ALL: [Self; 9] = [
        Self::Flat,
        Self::Oj,
        Self::Dmoj,
        Self::Kattis,
        Self::Kattis2025,
        Self::Hydro,
        Self::Cms,
        Self::Fps,
        Self::Handout,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_kattis(self) -> bool {
        matches!(self, Self::Kattis | Self::Kattis2025)
    }

    /// Whether a package at `out` is a single file that is not a zip.
    pub(super) fn is_one_file_at(self, out: &Path) -> bool {
        self == Self::Fps && !Archive::is_zip_path(out)
    }

    pub fn has_statement(self) -> bool {
        self.is_kattis() || matches!(self, Self::Cms | Self::Fps | Self::Handout)
    }

    /// Whether the judge has one limit for all languages, which Java and Python must meet too.
    fn has_one_limit_for_all_languages(self) -> bool {
        self.is_kattis() || self == Self::Cms
    }
}

impl Package<'_> {
    /// Returns the time limit that the package states.
    pub(super) fn time(&self) -> Duration {
        if let Some(limit) = self.time_limit.or(self.suite.judging.time) {
            return limit;
        }
        if self.format.has_one_limit_for_all_languages() {
            return Duration::from_secs(5);
        }
        if self.format == Format::Handout {
            return SolverLimits::BOJ.cpu;
        }
        // Lower the limit to fit Hydro's maximum total time. With too many runs, Hydro refuses the
        // problem anyway, so keep the default.
        match self.hydro_runs() {
            runs @ 1..=HYDRO_RUNS => {
                let share = HYDRO_TOTAL_TIME.as_millis() as u64 / runs as u64;
                SolverLimits::BOJ.cpu.min(Duration::from_millis(share))
            }
            _ => SolverLimits::BOJ.cpu,
        }
    }

    /// Returns the memory limit that the package states.
    pub(super) fn memory_mib(&self) -> u64 {
        let default_limit = if self.format.has_one_limit_for_all_languages() {
            ByteSize::mib(512)
        } else {
            SolverLimits::BOJ.memory
        };
        let limit = self.memory_limit.or(self.suite.judging.memory).unwrap_or(default_limit);
        limit.as_kib().div_ceil(1024)
    }

    /// Returns how many runs Hydro makes of one solver at most. A case runs once for each of its
    /// subtasks.
    pub(super) fn hydro_runs(&self) -> usize {
        if self.format != Format::Hydro {
            return self.suite.cases.len();
        }
        let scored = self.suite.subtasks.0.iter().map(|subtask| subtask.cases.len());
        scored.sum::<usize>() + self.unscored().len()
    }

    /// Returns the cases outside all subtasks.
    pub(super) fn unscored(&self) -> Vec<usize> {
        let owners = self.suite.subtasks.subtask_of_each_case(self.suite.cases.len());
        (0..owners.len()).filter(|&case| owners[case].is_none()).collect()
    }

    /// Returns the two files of a case, under the names `input` and `answer`.
    pub(super) fn case(
        &self,
        index: usize,
        input: String,
        answer: String,
    ) -> [(String, Content); 2] {
        [(input, Content::Input(index)), (answer, Content::Answer(index))]
    }

    /// Returns every case as `STEM.in` and `STEM.out`. `stems` are in suite order.
    pub(super) fn cases(&self, stems: impl IntoIterator<Item: Display>) -> Files {
        let mut files = Files::new();
        for (index, stem) in stems.into_iter().enumerate() {
            files.extend(self.case(index, format!("{stem}.in"), format!("{stem}.out")));
        }
        files
    }
}
