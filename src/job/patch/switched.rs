//! Building a switchboard, without the edits that break the build, and running its edits.
//!
//! A *switchboard* is one program that contains many edits, of which each run switches on at most
//! one. A run's *fuel* is a budget of steps, which stops an endless loop early.

use std::collections::BTreeSet;
use std::time::Duration;

use super::program::EditableProgram;
use crate::judge::{
    Built, Cause, Judge, Mode, RunError, RunResult, Screening, ScreeningRunner, TestCase,
};
use crate::patch::{Edit, EditKind, OUT_OF_FUEL, Switchboard, Syntax};

/// The most attempts to build one switchboard. After each, the edits that caused errors are
/// removed. Several may be needed, because a compiler reports only one phase's errors at a time.
const MAX_BUILDS: usize = 6;
/// The CPU limit for the run that only shows whether a switchboard starts.
const PROBE_LIMIT: Duration = Duration::from_secs(1);

/// What is needed to build switchboards for one source.
pub struct SwitchboardPlan<'a> {
    pub judge: &'a dyn Judge,
    pub program: &'a EditableProgram,
    /// The index of the file that is edited.
    pub file: usize,
    /// Whether the build makes undefined behaviour crash the program.
    pub screening: Screening,
    pub mode: Mode,
}

/// A switchboard that is ready to run.
pub struct SwitchedRunner<'a> {
    board: Switchboard,
    runner: Box<dyn ScreeningRunner + 'a>,
    /// The index, among all edits of the source, of each edit on the board. They are in order.
    edits: Vec<usize>,
}

pub struct SwitchboardBuild<'a> {
    /// `None` if no switchboard could be built.
    pub runner: Option<SwitchedRunner<'a>>,
    /// The edits that the compiler refused. An edit that is neither here nor on the board needs a
    /// build of its own.
    pub refused: BTreeSet<usize>,
}

impl<'a> SwitchboardPlan<'a> {
    /// Builds a switchboard with the edits whose indices are `wanted`. `probe` is any small case.
    pub fn build(
        &self,
        syntax: &Syntax,
        all_edits: &[Edit],
        mut wanted: Vec<usize>,
        probe: &TestCase,
    ) -> Result<SwitchboardBuild<'a>, RunError> {
        let mut refused = BTreeSet::new();
        for _ in 0..MAX_BUILDS {
            let edits: Vec<&Edit> = wanted.iter().map(|&index| &all_edits[index]).collect();
            let board = Switchboard::new(syntax, &edits);
            let solver = self.program.with_text(self.file, &board.text);
            let error = match self.judge.build_for_screening(&solver, self.screening, self.mode)? {
                None => break,
                Some(Built::CompileError(error)) => error,
                Some(Built::Ready(runner)) => {
                    // Node.js finds a syntax error only when it runs the program.
                    let run = runner.run_switched(probe, &board.switches(None, 0), PROBE_LIMIT)?;
                    if !is_syntax_error(&run) {
                        let runner = Some(SwitchedRunner { board, runner, edits: wanted });
                        return Ok(SwitchboardBuild { runner, refused });
                    }
                    run
                }
            };

            let lines = error_lines(&error, &self.program.files[self.file].name);
            let is_blamed =
                |position: &usize| lines.iter().any(|&line| board.may_break_line(*position, line));
            let blamed: Vec<usize> =
                (0..wanted.len()).filter(is_blamed).map(|position| wanted[position]).collect();
            let count_before = wanted.len();
            if blamed.is_empty() {
                // No error is on an edited line. The cause is then a change in control flow, such
                // as a deleted `return`, so drop the kinds of edit that can make such a change.
                let flow_kinds = [EditKind::Delete, EditKind::Move, EditKind::Insert];
                wanted.retain(|&index| !flow_kinds.contains(&all_edits[index].kind));
            } else {
                refused.extend(blamed);
                wanted.retain(|index| !refused.contains(index));
            }
            if wanted.len() == count_before {
                break;
            }
        }
        // The switchboard fails to build even without the refused edits. They may not have caused
        // the errors, so report none of them as refused.
        Ok(SwitchboardBuild { runner: None, refused: BTreeSet::new() })
    }
}

impl SwitchedRunner<'_> {
    /// Whether the switchboard contains the edit with this index.
    pub fn holds(&self, edit: usize) -> bool {
        self.edits.binary_search(&edit).is_ok()
    }

    /// Runs the solver with one edit switched on, or with none.
    pub fn run(
        &self,
        edit: Option<usize>,
        case: &TestCase,
        fuel: u32,
        short_limit: Duration,
    ) -> Result<RunResult, RunError> {
        let position = edit.and_then(|edit| self.edits.binary_search(&edit).ok());
        self.runner.run_switched(case, &self.board.switches(position, fuel), short_limit)
    }
}

pub fn is_out_of_fuel(run: &RunResult) -> bool {
    matches!(run.cause.as_deref(), Some(Cause::ExitCode { code: OUT_OF_FUEL, .. }))
}

fn is_syntax_error(run: &RunResult) -> bool {
    let error = run.cause.as_deref().and_then(Cause::error_message);
    error.is_some_and(|error| error.exception.as_deref() == Some("SyntaxError"))
}

/// Returns the lines of `file` at which the compiler reports an error. For an error inside a C++
/// template, this includes the line that uses the template.
fn error_lines(error: &RunResult, file: &str) -> BTreeSet<usize> {
    let output = error.cause.as_deref().and_then(|cause| cause.error_message()?.whole.as_deref());
    let reports = output.unwrap_or_default().lines();
    let lines = reports
        .filter(|report| report.contains("error") || report.contains("required"))
        .filter_map(|report| {
            let after_name = report.strip_prefix(file)?.strip_prefix(':')?;
            after_name.split(':').next()?.parse().ok()
        });
    lines.chain(error.source_line().map(|place| place.line as usize)).collect()
}
