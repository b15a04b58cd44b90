//! Comparing saved outputs with the answers, and collecting a result for each solver.

use std::collections::HashMap;

use super::case_names::CaseNames;
use crate::files::{FileError, pasted};
use crate::job::grade::SuiteRuns;
use crate::job::{Diagnostics, SolverResult};
use crate::judge::{Cause, RunResult, Verdict};
use crate::suite::Suite;
use crate::text::{Quoted, ToMessage, messages};

messages! {
    pub enum OutputError {
        SingleOutput,
        FileMatchesNoCase,
        SecondFile,
        NoRows,
        RowWithoutCase,
        RowWithoutSolver,
        RowMatchesNoCase(Quoted),
        SecondRow { case: Quoted, line: usize },
    }
}

pub struct Collector<'a> {
    suite: &'a Suite,
    pub(super) names: CaseNames<'a>,
    pub solvers: Vec<SolverResult<SuiteRuns>>,
    pub diagnostics: Diagnostics,
}

impl<'a> Collector<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        Self {
            suite,
            names: CaseNames::new(suite.cases.iter().map(|case| case.name.as_str())),
            solvers: Vec::new(),
            diagnostics: Diagnostics::default(),
        }
    }

    /// An output that cannot be read is bad input, and neither right nor wrong.
    pub(super) fn judge(&mut self, case: usize, saved: Result<String, FileError>) -> RunResult {
        let compared = saved.and_then(|saved| {
            let answer = self.suite.expected(&self.suite.cases[case])?;
            // Pasted headings and comment marks are dropped only after a mismatch: the answer to
            // another problem may itself look like one.
            Ok(match RunResult::compare(&answer, saved.as_bytes()) {
                as_saved if as_saved.passed() => as_saved,
                _ => RunResult::compare(&answer, pasted::tidy(&saved).as_bytes()),
            })
        });
        compared.unwrap_or_else(|error| {
            self.diagnostics.error(&error);
            RunResult::new(
                Verdict::Skipped,
                Cause::UnreadableOutput(error.to_message()),
            )
        })
    }

    pub(super) fn add_solver(
        &mut self,
        name: String,
        expected: Verdict,
        mut runs: HashMap<usize, RunResult>,
    ) {
        let missing = || RunResult::new(Verdict::Missing, Cause::NoOutput);
        let cases = 0..self.suite.cases.len();
        let runs = cases.map(|case| (case, runs.remove(&case).unwrap_or_else(missing)));
        (self.solvers).push(SolverResult::new(
            name,
            String::new(),
            expected,
            SuiteRuns(runs.collect()),
        ));
    }
}
