//! The `JobKind` implementation for `grade` and `diff`: their columns, points table, failure
//! description and files.

use std::collections::BTreeSet;
use std::path::Path;

use console::Alignment;
use serde::Serialize;

use super::page::{PageEntry, fill};
use super::record::{GradeRecord, SuiteDetails};
use super::{json, tables};
use crate::files::FileError;
use crate::job::JobResult;
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::columns::{Caption, Styled, align_table, plain};
use crate::report::destination::{Attachment, ReportFile, with_problem_mark};
use crate::report::job_report::{FailureBlock, JobKind, JobReport};
use crate::report::names::{CASES, RUNS, SCORES, SUMMARY, built_in_input_path};
use crate::report::page::{Page, PageKind, SolverRow};
use crate::subtask::Points;
use crate::suite::Suite;
use crate::text::{Message, ToMessage, messages};

messages! {
    enum GradeText {
        /// The number of solvers and cases, for the summary line.
        Counts { solvers: usize, cases: usize },
        OnCase(String),
        /// A column title with its maximum points.
        OutOf { name: Message, points: Points },
    }
}

impl JobKind for SuiteRuns {
    type Details = SuiteDetails;

    const PAGE_KIND: PageKind = PageKind::Grading;
    const COLUMNS: &[(Caption, Alignment)] = &[
        (Caption::Passed, Alignment::Right),
        (Caption::Skipped, Alignment::Right),
        (Caption::MaxCpu, Alignment::Right),
        (Caption::MaxMemory, Alignment::Right),
    ];

    fn details(job: &JobResult<Self>) -> Vec<SuiteDetails> {
        let scorer = job.scorer();
        job.solvers.iter().map(|solver| SuiteDetails::new(&solver.runs, &scorer)).collect()
    }

    fn suite(suite: &Suite) -> Option<&Suite> {
        Some(suite)
    }

    fn seed(_: &Suite) -> Option<u64> {
        None
    }

    fn counts_text(report: &JobReport<Self>) -> Message {
        let cases = report.job.cases.cases.len();
        GradeText::Counts { solvers: report.records.len(), cases }.into()
    }

    fn cells(record: &GradeRecord) -> Vec<Message> {
        let details = &record.details;
        let skipped = (details.skipped > 0).then(|| details.skipped.to_string());
        let cpu = details.max_cpu_ms().map(|ms| format!("{ms} ms"));
        let memory = details.max_memory_kib().map(|kib| format!("{:.1} MiB", kib as f64 / 1024.0));
        vec![
            details.passed_of_total().to_message(),
            skipped.to_message(),
            cpu.to_message(),
            memory.to_message(),
        ]
    }

    fn points_table(report: &JobReport<Self>) -> Option<String> {
        let subtasks = &report.job.cases.subtasks;
        if subtasks.is_empty() {
            return None;
        }

        let points_column = |name: Message, points: Points| {
            (GradeText::OutOf { name, points }.to_message(), Alignment::Right)
        };
        let mut columns = vec![(Caption::Solver.to_message(), Alignment::Left)];
        for (definition, _) in report.job.scorer().subtasks {
            columns.push(points_column(definition.name.to_message(), definition.points));
        }
        columns.push(points_column(Caption::Score.into(), subtasks.total()));

        Some(align_table(&columns, report.records.iter().map(points_row).collect()))
    }

    fn failure(
        report: &JobReport<Self>,
        record: &GradeRecord,
        folder: &Path,
    ) -> Option<FailureBlock> {
        let failure = record.details.first_failure.as_ref()?;
        let case = &report.job.cases.cases[failure.case];
        let input =
            case.file.clone().unwrap_or_else(|| folder.join(built_in_input_path(&case.name)));

        let mut block = FailureBlock {
            case: GradeText::OnCase(case.name.clone()).into(),
            ..FailureBlock::default()
        };
        block.details.add(Caption::Input, [input]);
        block.details.add_answers(&case.answer, &failure.run);
        block.details.add_cause_of(record);
        Some(block)
    }

    fn fill_page(
        report: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError> {
        let entries = rows
            .into_iter()
            .enumerate()
            .map(|(index, row)| PageEntry { row, solver_index: Some(index) });
        fill(report, entries.collect(), page)
    }

    fn tables(report: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>> {
        let mut files: Vec<ReportFile<_>> = vec![
            (SUMMARY, tables::write_summary),
            (RUNS, tables::write_runs),
            (CASES, tables::write_cases),
        ];
        if !report.job.cases.subtasks.is_empty() {
            files.push((SCORES, tables::write_scores));
        }
        files
    }

    fn json_body(report: &JobReport<Self>) -> impl Serialize {
        json::json_body(report)
    }

    /// Returns each built-in case that is some solver's first failure, so that the user can open
    /// it.
    fn attachments(report: &JobReport<Self>) -> Result<Vec<Attachment>, FileError> {
        let suite = &report.job.cases;
        let first_failures: BTreeSet<usize> =
            report.records.iter().filter_map(|record| record.details.first_failed_case()).collect();

        let mut attachments = Vec::new();
        for index in first_failures {
            let case = &suite.cases[index];
            if case.file.is_none() {
                let content = suite.input(case)?;
                attachments.push(Attachment { path: built_in_input_path(&case.name), content });
            }
        }
        let own_problem = report.conditions.as_ref().and_then(|used| used.problem.as_ref());
        Ok(with_problem_mark(attachments, own_problem))
    }
}

/// Returns a solver's row in the table of points. A subtask that it did not pass shows the verdict.
fn points_row(record: &GradeRecord) -> Vec<Styled> {
    let mut row = vec![plain(&record.name)];
    for subtask in &record.details.subtasks {
        row.push(match subtask.verdict {
            Verdict::Accepted => plain(subtask.score).green(),
            verdict => plain(verdict).red(),
        });
    }
    row.push(plain(record.details.score));
    row
}
