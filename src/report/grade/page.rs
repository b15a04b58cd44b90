//! Puts the cases and the solvers of a `grade` or `diff` job on the web page.

use super::record::SuiteDetails;
use crate::files::FileError;
use crate::job::grade::SuiteRuns;
use crate::report::JobReport;
use crate::report::page::{Page, SolverRow, SubtaskCell};
use crate::report::record::DiagnosisRecord;
use crate::snake::game::Second;
use crate::snake::suite::case_in;
use crate::suite::Suite;

/// A row of the page, and the solver whose results will fill it.
pub struct PageEntry {
    pub row: SolverRow,
    /// The solver's index in the job, or `None` for a student without a program.
    pub solver_index: Option<usize>,
}

/// Adds the cases and `entries` to the page, with the inputs of the failing cases.
pub fn fill(
    report: &JobReport<SuiteRuns>,
    entries: Vec<PageEntry>,
    page: &mut Page,
) -> Result<(), FileError> {
    let suite = &report.job.cases;
    let failure_counts = report.job.failures_by_case();
    for (case, &failure_count) in suite.cases.iter().zip(&failure_counts) {
        page.add_case(&case.name, Some(&case.answer), failure_count > 0);
    }
    page.scale.full_score = suite.full_score();

    // The page limits the total size of inputs, so each solver's first failure is added before
    // other failing cases.
    for PageEntry { mut row, solver_index } in entries {
        let Some(index) = solver_index else {
            // This student handed in nothing that could be run, so every case gets the verdict of
            // the whole row.
            row.verdicts = vec![row.verdict(); suite.cases.len()];
            page.add_solver(row, &DiagnosisRecord::default(), None, []);
            continue;
        };
        let record = &report.records[index];
        let runs = &report.job.solvers[index].runs;
        let first_failed_case = record.details.first_failed_case();
        if let Some(case) = first_failed_case {
            add_input_if_room(suite, case, page)?;
        }
        set_totals(&mut row, &record.details);
        row.verdicts = (0..suite.cases.len()).map(|case| runs.verdict_on(case)).collect();
        page.add_solver(row, &record.diagnosis, first_failed_case, runs.failures());
    }

    for (case, &failure_count) in failure_counts.iter().enumerate() {
        if failure_count > 0 {
            add_input_if_room(suite, case, page)?;
        }
    }
    Ok(())
}

/// Adds the input of the case at `index`, and a replay of its game, as far as the page has room.
fn add_input_if_room(suite: &Suite, index: usize, page: &mut Page) -> Result<(), FileError> {
    let case = &suite.cases[index];
    if !page.can_add_input(index, case.input_size()) {
        return Ok(());
    }

    page.add_input(index, &String::from_utf8_lossy(&suite.input(case)?));
    if suite.problem.has_replays() {
        let fits = case.answer.parse().is_ok_and(|seconds| Second(seconds) <= page.seconds_left());
        let game = if fits { Some(case_in(suite, case)?) } else { None };
        page.add_replay(index, game);
    }
    Ok(())
}

fn set_totals(row: &mut SolverRow, details: &SuiteDetails) {
    row.count = Some(details.passed as u64);
    row.skipped = (details.skipped > 0).then_some(details.skipped);
    row.skip_reason = details.skip_reason.clone();
    row.cpu_ms = details.max_cpu_ms();
    row.memory_kib = details.max_memory_kib();
    row.score = details.score;
    let cells = details.subtasks.iter().map(|subtask| SubtaskCell {
        name: subtask.name.clone(),
        points: subtask.points,
        verdict: subtask.verdict,
        first_failed_case: subtask.first_failed_case,
    });
    row.subtasks = cells.collect();
}
