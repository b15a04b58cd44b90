//! Comparing saved outputs with the answers, and collecting a result for each solver.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_names::CaseNames;
use crate::files::{AtPath, FileError, pasted};
use crate::job::grade::SuiteRuns;
use crate::job::{Diagnostics, SolverResult};
use crate::judge::{Cause, Comparer, RunResult, TestCase, Verdict};
use crate::submissions::Expected;
use crate::suite::Suite;
use crate::text::{Message, Quoted, ToMessage, messages};

/// Maximum number of results (solvers times cases). This bounds memory use, since a small CSV file
/// can name many solvers and each solver gets a result for every case.
const MAX_RESULTS: usize = 10_000_000;
/// Maximum number of warnings, and of errors, listed per file or folder. The rest are only counted.
const MAX_LISTED_PER_PATH: usize = 20;

messages! {
    pub enum OutputError {
        /// A single output file was given instead of its folder.
        SingleOutput,
        FileMatchesNoCase,
        /// The file is ignored, because its case has another output file.
        SecondFile,
        /// Files were ignored because they look like the suite's answer files.
        SuitesOwnAnswers { files: usize },
        NoRows,
        RowWithoutCase,
        RowWithoutSolver,
        RowMatchesNoCase(Quoted),
        /// The row conflicts with the earlier row for the same case on `line`.
        SecondRow { case: Quoted, line: usize },
        TooManySolvers { max: usize, cases: usize },
        /// The number of warnings that were not listed, because `MAX_LISTED_PER_PATH` was reached.
        MoreSkipped(usize),
        /// The number of errors that were not listed, because `MAX_LISTED_PER_PATH` was reached.
        MoreErrors(usize),
        /// The generic message for a bad output, used when its specific error was not listed.
        Unreadable,
    }
}

/// One solver's results so far, each paired with its case index.
pub type Outputs = Vec<(usize, Arc<RunResult>)>;

/// Accumulates the solvers' results, and the warnings and errors, while saved outputs are read.
pub struct Collector<'a> {
    pub(super) suite: &'a Suite,
    pub(super) names: CaseNames<'a>,
    pub solvers: Vec<SolverResult<SuiteRuns>>,
    pub diagnostics: Diagnostics,
    /// Results seen so far, by verdict and output. Equal results share one allocation, so that a
    /// large CSV file takes little more memory than its text.
    interned: HashMap<(Verdict, String), Arc<RunResult>>,
    current: CurrentPath,
}

/// The file or folder that is being read, with the counts of its warnings and errors so far.
#[derive(Default)]
struct CurrentPath {
    path: PathBuf,
    warnings: usize,
    errors: usize,
}

impl<'a> Collector<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        Self {
            suite,
            names: CaseNames::new(suite.cases.iter().map(|case| case.name.as_str())),
            solvers: Vec::new(),
            diagnostics: Diagnostics::default(),
            interned: HashMap::new(),
            current: CurrentPath::default(),
        }
    }

    /// Reports how many warnings and errors were omitted for the previous path, and resets the
    /// counts for `next`.
    pub(super) fn begin_path(&mut self, next: &Path) {
        let CurrentPath { path, warnings, errors } = std::mem::take(&mut self.current);
        self.current.path = next.into();
        if let omitted @ 1.. = warnings.saturating_sub(MAX_LISTED_PER_PATH) {
            self.diagnostics.warn(FileError::new(&path, OutputError::MoreSkipped(omitted)));
        }
        if let omitted @ 1.. = errors.saturating_sub(MAX_LISTED_PER_PATH) {
            self.diagnostics.error(FileError::new(&path, OutputError::MoreErrors(omitted)));
        }
    }

    /// Records a warning. After `MAX_LISTED_PER_PATH` warnings for the current path, further
    /// warnings are only counted.
    pub(super) fn warn(&mut self, warning: impl FnOnce() -> FileError) {
        self.current.warnings += 1;
        if self.current.warnings <= MAX_LISTED_PER_PATH {
            self.diagnostics.warn(warning());
        }
    }

    /// Records an error and returns its message. After `MAX_LISTED_PER_PATH` errors for the current
    /// path, further errors are only counted, and `None` is returned.
    pub(super) fn error(&mut self, error: FileError) -> Option<Message> {
        self.current.errors += 1;
        let message = (self.current.errors <= MAX_LISTED_PER_PATH).then(|| error.to_message());
        self.diagnostics.errors.extend(message.clone());
        message
    }

    /// Fails if adding `new_solvers` solvers would exceed `MAX_RESULTS`.
    pub(super) fn check_capacity(&self, new_solvers: usize) -> Result<(), FileError> {
        let cases = self.suite.cases.len();
        // Each solver takes some memory however few cases there are, so assume at least 100 cases.
        let max = MAX_RESULTS / cases.max(100);
        if self.solvers.len() + new_solvers > max {
            let cause = OutputError::TooManySolvers { max, cases };
            return Err(FileError::new(&self.current.path, cause));
        }
        Ok(())
    }

    /// Compares a saved output with the answer. An unreadable output is reported as an error and
    /// gets the verdict `SKIP`.
    pub(super) fn judge(
        &mut self,
        case: usize,
        saved: Result<String, FileError>,
    ) -> Arc<RunResult> {
        let compared = saved.and_then(|saved| {
            let test_case = self.test_case(case)?;
            let comparer = &self.suite.comparer;
            let judge =
                |output: &str| comparer.judge(&test_case, output.as_bytes()).at(&self.current.path);
            // Judge the output as it was saved first, because a correct answer to a user's own
            // problem may contain what looks like a pasted heading or a comment marker. If that
            // fails, strip those and judge again. Stripping also changes the spacing, so it is done
            // only if the comparison ignores spacing.
            let as_saved = judge(&saved)?;
            match comparer {
                _ if as_saved.passed() => Ok(as_saved),
                Comparer::Number(_) => judge(&pasted::tidy(&saved)),
                Comparer::Text(rule) if rule.ignores_layout() => {
                    let tidied = judge(&pasted::tidy(&saved))?;
                    Ok(if tidied.passed() { tidied } else { as_saved })
                }
                _ => Ok(as_saved),
            }
        });
        let result = compared.unwrap_or_else(|error| {
            let message = self.error(error).unwrap_or(OutputError::Unreadable.into());
            RunResult::new(Verdict::Skipped, Cause::UnreadableOutput(message))
        });
        self.intern(result)
    }

    /// Returns the case at `index`. Its input is read only if a checker judges the outputs, since
    /// the built-in comparisons do not use it.
    fn test_case(&self, index: usize) -> Result<TestCase, FileError> {
        let case = &self.suite.cases[index];
        let has_checker = self.suite.comparer.rule().is_none();
        Ok(TestCase {
            name: case.name.clone(),
            input: if has_checker { self.suite.input(case)? } else { Vec::new() },
            expected: self.suite.expected(case)?,
        })
    }

    /// Returns a shared copy of `result`, reusing an equal result from `interned` if there is one.
    fn intern(&mut self, result: RunResult) -> Arc<RunResult> {
        let key = (result.verdict, result.output.clone());
        match self.interned.get(&key) {
            Some(equal) if **equal == result => Arc::clone(equal),
            _ => Arc::clone(self.interned.entry(key).insert_entry(Arc::new(result)).get()),
        }
    }

    /// Adds a solver. `outputs` must have at most one result per case. Cases without a result are
    /// marked missing.
    pub(super) fn add_solver(&mut self, name: String, expected: Expected, outputs: Outputs) {
        let missing = self.intern(RunResult::new(Verdict::Missing, Cause::NoOutput));
        let cases = 0..self.suite.cases.len();
        let mut runs: Outputs = cases.map(|case| (case, Arc::clone(&missing))).collect();
        for (case, run) in outputs {
            runs[case] = (case, run);
        }
        let result = SolverResult::new(name, String::new(), expected, SuiteRuns(runs));
        self.solvers.push(result);
    }
}
