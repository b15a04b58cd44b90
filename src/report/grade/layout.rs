//! The terminal columns, failure details and files that are specific to `grade` and `diff` reports.

use std::collections::BTreeSet;
use std::path::Path;

use console::Alignment;

use super::{page, tables};
use crate::files::FileError;
use crate::job::grade::SuiteRuns;
use crate::job::{JobResult, SolverResult};
use crate::judge::Verdict;
use crate::report::columns::{Caption, align_table, plain};
use crate::report::destination::{KeptFile, ReportFile};
use crate::report::frame::{FailureBlock, JobReport, Layout};
use crate::report::names::{CASES, RUNS, SCORES, SUMMARY, kept_input};
use crate::report::page::{Page, PageKind, SolverRow};
use crate::subtask::Points;
use crate::suite::Suite;
use crate::text::{Message, ToMessage, messages};

messages! {
    enum GradeText {
        Extent { solvers: usize, cases: usize },
        OnCase(String),
        OutOf { name: Message, points: Points },
    }
}

impl Layout for SuiteRuns {
    const PAGE_KIND: PageKind = PageKind::Grading;
    const COLUMNS: &[(Caption, Alignment)] = &[
        (Caption::Passed, Alignment::Right),
        (Caption::Skipped, Alignment::Right),
        (Caption::MaxCpu, Alignment::Right),
        (Caption::MaxMemory, Alignment::Right),
    ];

    fn tables(report: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>> {
        let mut all: Vec<ReportFile<_>> = vec![
            (SUMMARY, tables::write_summary),
            (RUNS, tables::write_runs),
            (CASES, tables::write_cases),
        ];
        if !report.job.cases.subtasks.is_empty() {
            all.push((SCORES, tables::write_scores));
        }
        all
    }

    fn suite(suite: &Suite) -> Option<&Suite> {
        Some(suite)
    }

    fn seed(_: &Suite) -> Option<u64> {
        None
    }

    fn extent(job: &JobResult<Self>) -> Message {
        let (solvers, cases) = (job.solvers.len(), job.cases.cases.len());
        GradeText::Extent { solvers, cases }.into()
    }

    fn cells(SolverResult { runs, .. }: &SolverResult<Self>) -> Vec<Message> {
        let passed = Some(format!("{}/{}", runs.passed(), runs.0.len()));
        let skipped = (runs.skipped() > 0).then(|| runs.skipped().to_string());
        let cpu = runs.max_cpu().map(|cpu| format!("{} ms", cpu.as_millis()));
        let memory =
            (runs.max_memory()).map(|it| format!("{:.1} MiB", it.as_kib() as f64 / 1024.0));
        [passed, skipped, cpu, memory].map(|cell| cell.to_message()).into()
    }

    fn points(job: &JobResult<Self>) -> Option<String> {
        let (subtasks, scorer) =
            (Some(&job.cases.subtasks).filter(|it| !it.is_empty())?, job.scorer());
        let each = scorer.subtasks.iter().map(|(it, _)| (it.name.to_message(), it.points));
        let titles = each.chain([(Caption::Score.into(), subtasks.total())]);
        let titles = titles
            .map(|(name, points)| (GradeText::OutOf { name, points }.into(), Alignment::Right));
        let columns: Vec<(Message, _)> =
            [(Caption::Solver.into(), Alignment::Left)].into_iter().chain(titles).collect();
        let rows = job.solvers.iter().map(|solver| {
            let cells = scorer.by_subtask(&solver.runs).map(|result| match result.verdict {
                Verdict::Accepted => plain(result.score()).green(),
                verdict => plain(verdict).red(),
            });
            let (name, score) = (plain(&solver.name), plain(scorer.score(&solver.runs)));
            [name].into_iter().chain(cells).chain([score]).collect()
        });
        Some(align_table(&columns, rows.collect()))
    }

    fn failure(job: &JobResult<Self>, index: usize, folder: &Path) -> Option<FailureBlock> {
        let (solver, mut block) = (&job.solvers[index], FailureBlock::default());
        let (case, run) = solver.runs.failures().next()?;
        let case = &job.cases.cases[case];
        let input = (case.file.clone()).unwrap_or_else(|| folder.join(kept_input(&case.name)));
        block.case = GradeText::OnCase(case.name.clone()).into();
        block.details.add(Caption::Input, [input]);
        block.details.add_answers(&case.answer, run);
        block.details.add_cause_of(solver);
        Some(block)
    }

    fn fill_page(
        report: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError> {
        page::fill(&report.job, (0..).map(Some).zip(rows).collect(), page)
    }

    fn kept_files(JobReport { job, .. }: &JobReport<Self>) -> Result<Vec<KeptFile>, FileError> {
        let failed = job.solvers.iter().filter_map(|solver| solver.runs.failures().next());
        let failed: BTreeSet<_> = failed.map(|(case, _)| case).collect();
        let cases = failed.into_iter().map(|case| &job.cases.cases[case]);
        let built_in = cases.filter(|case| case.file.is_none());
        built_in.map(|case| Ok((kept_input(&case.name), job.cases.input(case)?))).collect()
    }
}
