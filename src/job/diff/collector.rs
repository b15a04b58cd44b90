//! Comparing saved outputs with the answers, and collecting a result for each solver.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case_names::CaseNames;
use crate::files::{FileError, pasted};
use crate::job::grade::SuiteRuns;
use crate::job::{Diagnostics, SolverResult};
use crate::judge::{Cause, RunResult, Verdict};
use crate::submissions::Expected;
use crate::suite::Suite;
use crate::text::{Message, Quoted, ToMessage, messages};

/// Solvers times cases. A small file can name many solvers, and each gets a row for each case.
const MAX_RESULTS: usize = 10_000_000;
/// How many warnings and errors of one file or folder are given one by one.
const MAX_NAMED: usize = 20;

messages! {
    pub enum OutputError {
        SingleOutput,
        FileMatchesNoCase,
        SecondFile,
        SuitesOwnAnswers { files: usize },
        NoRows,
        RowWithoutCase,
        RowWithoutSolver,
        RowMatchesNoCase(Quoted),
        SecondRow { case: Quoted, line: usize },
        TooManySolvers { max: usize, cases: usize },
        MoreSkipped(usize),
        MoreErrors(usize),
        Unreadable,
    }
}

/// One solver's results so far, by the index of their case.
pub type Outputs = Vec<(usize, Arc<RunResult>)>;

pub struct Collector<'a> {
    pub(super) suite: &'a Suite,
    pub(super) names: CaseNames<'a>,
    pub solvers: Vec<SolverResult<SuiteRuns>>,
    pub diagnostics: Diagnostics,
    /// Equal results are held once, so that a row takes little more memory than its text.
    shared: HashMap<(Verdict, String), Arc<RunResult>>,
    /// The file or folder being read, with its warnings and errors so far.
    origin: (PathBuf, usize, usize),
}

impl<'a> Collector<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        Self {
            suite,
            names: CaseNames::new(suite.cases.iter().map(|case| case.name.as_str())),
            solvers: Vec::new(),
            diagnostics: Diagnostics::default(),
            shared: HashMap::new(),
            origin: Default::default(),
        }
    }

    /// Sums up the warnings and errors of the last file or folder, and counts anew for `next`.
    pub(super) fn turn_to(&mut self, next: &Path) {
        let (path, warnings, errors) = std::mem::replace(&mut self.origin, (next.into(), 0, 0));
        if let more @ 1.. = warnings.saturating_sub(MAX_NAMED) {
            (self.diagnostics).warn(FileError::new(&path, OutputError::MoreSkipped(more)));
        }
        if let more @ 1.. = errors.saturating_sub(MAX_NAMED) {
            (self.diagnostics).error(FileError::new(&path, OutputError::MoreErrors(more)));
        }
    }

    pub(super) fn warn(&mut self, warning: impl FnOnce() -> FileError) {
        self.origin.1 += 1;
        if self.origin.1 <= MAX_NAMED {
            self.diagnostics.warn(warning());
        }
    }

    /// Returns the error's message, unless it is only counted.
    pub(super) fn error(&mut self, error: FileError) -> Option<Message> {
        self.origin.2 += 1;
        let message = (self.origin.2 <= MAX_NAMED).then(|| error.to_message());
        self.diagnostics.errors.extend(message.clone());
        message
    }

    /// Fails if there is no room for `more` solvers.
    pub(super) fn check_room(&self, more: usize) -> Result<(), FileError> {
        let cases = self.suite.cases.len();
        let max = MAX_RESULTS / cases.max(100);
        if self.solvers.len() + more > max {
            let cause = OutputError::TooManySolvers { max, cases };
            return Err(FileError::new(&self.origin.0, cause));
        }
        Ok(())
    }

    /// An output that cannot be read is bad input, and neither right nor wrong.
    pub(super) fn judge(
        &mut self,
        case: usize,
        saved: Result<String, FileError>,
    ) -> Arc<RunResult> {
        let compared = saved.and_then(|saved| {
            let answer = self.suite.expected(&self.suite.cases[case])?;
            let comparison = self.suite.judging.comparison;
            // Pasted headings and comment marks are dropped only after a mismatch: the answer to
            // another problem may itself look like one.
            Ok(match comparison.judge(&answer, saved.as_bytes()) {
                as_saved if as_saved.passed() => as_saved,
                _ => comparison.judge(&answer, pasted::tidy(&saved).as_bytes()),
            })
        });
        let result = compared.unwrap_or_else(|error| {
            let message = self.error(error).unwrap_or(OutputError::Unreadable.into());
            RunResult::new(Verdict::Skipped, Cause::UnreadableOutput(message))
        });
        self.share(result)
    }

    fn share(&mut self, result: RunResult) -> Arc<RunResult> {
        let key = (result.verdict, result.output.clone());
        match self.shared.get(&key) {
            Some(equal) if **equal == result => Arc::clone(equal),
            _ => Arc::clone(self.shared.entry(key).insert_entry(Arc::new(result)).get()),
        }
    }

    /// `outputs` has each case at most once.
    pub(super) fn add_solver(&mut self, name: String, expected: Expected, outputs: Outputs) {
        let missing = self.share(RunResult::new(Verdict::Missing, Cause::NoOutput));
        let cases = 0..self.suite.cases.len();
        let mut runs: Outputs = cases.map(|case| (case, Arc::clone(&missing))).collect();
        (outputs.into_iter()).for_each(|(case, run)| runs[case].1 = run);
        let result = SolverResult::new(name, String::new(), expected, SuiteRuns(runs));
        self.solvers.push(result);
    }
}
