//! The cases and solvers of a `grade` or `diff` job, as data for the web page.

use crate::files::FileError;
use crate::job::JobResult;
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::page::{Page, SolverRow};
use crate::snake::game::Second;
use crate::snake::suite::case_in;
use crate::subtask::Points;

/// Each row comes with the index of its solver; a student may have none.
pub fn fill(
    job: &JobResult<SuiteRuns>,
    rows: Vec<(Option<usize>, SolverRow)>,
    page: &mut Page,
) -> Result<(), FileError> {
    let (suite, failures) = (&job.cases, job.failures_by_case());
    for (case, &failed) in suite.cases.iter().zip(&failures) {
        page.add_case(&case.name, &case.answer, failed);
    }
    let scorer = job.scorer();
    for (terms, _) in &scorer.subtasks {
        page.add_subtask(terms);
    }
    let show = |page: &mut Page, index: usize| {
        let case = &suite.cases[index];
        if page.has_room_for(index, case.input_size()) {
            let is_short = case.answer.parse().is_ok_and(|it| Second(it) <= page.seconds_left());
            let game = (suite.problem.has_replays() && is_short)
                .then(|| case_in(suite, case))
                .transpose()?;
            page.show_case(index, &suite.input(case)?, game);
        }
        Ok::<_, FileError>(())
    };
    // First failures are added first, since the page has a size limit.
    for (solver, mut row) in rows {
        let Some(solver) = solver.map(|index| &job.solvers[index]) else {
            page.add_solver(row, None, std::iter::empty());
            continue;
        };
        let runs = &solver.runs;
        (runs.failures().take(1)).try_for_each(|(index, _)| show(page, index))?;
        let mut verdicts = vec![Verdict::Skipped; suite.cases.len()];
        (runs.0.iter()).for_each(|(case, run)| verdicts[*case] = run.verdict);
        row.verdicts = verdicts.into_iter().map(letter).collect();
        row.score = scorer.score(runs).map(Points::as_f64);
        let results = scorer.by_subtask(runs);
        row.subtasks = results.map(|it| (it.verdict.code(), it.first_failure)).collect();
        row.count = Some(runs.passed() as u64);
        let skipped = runs.0.iter().find(|(_, run)| run.verdict == Verdict::Skipped);
        row.set_skip_reason(skipped.map(|(_, run)| run.note()));
        row.skipped = Some(runs.skipped()).filter(|&count| count > 0);
        row.cpu_ms = runs.max_cpu().map(|cpu| cpu.as_millis() as u64);
        row.memory_kib = runs.max_memory().map(|memory| memory.as_kib());
        page.add_solver(row, solver.diagnosis.as_ref(), runs.failures());
    }
    let mut failed = (0..suite.cases.len()).filter(|&index| failures[index] > 0);
    failed.try_for_each(|index| show(page, index))
}

fn letter(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Missing => "-",
        _ => &verdict.code()[..1],
    }
}
