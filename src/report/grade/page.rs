//! Puts the cases and the solvers of a `grade` or `diff` job on the web page.

use std::iter;

use super::record::SuiteDetails;
use crate::files::FileError;
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::JobReport;
use crate::report::page::{Page, SolverRow};
use crate::report::record::DiagnosisRecord;
use crate::snake::game::Second;
use crate::snake::suite::case_in;
use crate::subtask::Points;
use crate::suite::Suite;

/// A row of the page, and the solver whose results will fill it.
pub struct PageEntry {
    pub row: SolverRow,
    /// The solver's index in the job, or `None` for a student without a program.
    pub solver_index: Option<usize>,
}

/// Adds the cases, the subtasks and `entries` to the page, with the inputs of the failing cases.
pub fn fill(
    report: &JobReport<SuiteRuns>,
    entries: Vec<PageEntry>,
    page: &mut Page,
) -> Result<(), FileError> {
    let suite = &report.job.cases;
    let failure_counts = report.job.failures_by_case();
    for (case, &failure_count) in suite.cases.iter().zip(&failure_counts) {
        page.add_case(&case.name, &case.answer, failure_count);
    }
    for (terms, _) in report.job.scorer().subtasks {
        page.add_subtask(terms);
    }

    // The page limits the total size of inputs, so each solver's first failure is added before
    // other failing cases.
    for PageEntry { mut row, solver_index } in entries {
        let Some(index) = solver_index else {
            page.add_solver(row, &DiagnosisRecord::default(), iter::empty());
            continue;
        };
        let record = &report.records[index];
        let runs = &report.job.solvers[index].runs;
        if let Some(case) = record.details.first_failed_case() {
            add_input_if_room(suite, case, page)?;
        }
        set_totals(&mut row, &record.details);
        row.verdicts = verdict_letters(runs, suite.cases.len());
        page.add_solver(row, &record.diagnosis, runs.failures());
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
    if !page.has_room_for(index, case.input_size()) {
        return Ok(());
    }

    let replay_fits =
        case.answer.parse().is_ok_and(|seconds| Second(seconds) <= page.seconds_left());
    let game =
        if replay_fits && suite.problem.has_replays() { Some(case_in(suite, case)?) } else { None };
    page.add_case_input(index, &suite.input(case)?, game);
    Ok(())
}

fn set_totals(row: &mut SolverRow, details: &SuiteDetails) {
    row.count = Some(details.passed as u64);
    row.skipped = (details.skipped > 0).then_some(details.skipped);
    row.set_skip_reason(&details.skip_reason);
    row.cpu_ms = details.max_cpu_ms();
    row.memory_kib = details.max_memory_kib();
    row.score = details.score.map(Points::as_f64);
    row.subtasks = details
        .subtasks
        .iter()
        .map(|subtask| (subtask.verdict.code(), subtask.first_failed_case))
        .collect();
}

/// Returns one letter per case of the suite: the first letter of the verdict code.
fn verdict_letters(runs: &SuiteRuns, case_count: usize) -> String {
    let mut verdicts = vec![Verdict::Skipped; case_count];
    for (case, run) in &runs.0 {
        verdicts[*case] = run.verdict;
    }
    verdicts.into_iter().map(verdict_letter).collect()
}

fn verdict_letter(verdict: Verdict) -> &'static str {
    match verdict {
        // `M` already stands for `MLE`.
        Verdict::Missing => "-",
        _ => &verdict.code()[..1],
    }
}
