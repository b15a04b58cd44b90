//! The `JobKind` implementation for `stress`: its columns, `stress.csv`, and the counterexamples as
//! files and on the page.

use std::io::{self, Write};
use std::path::Path;

use console::Alignment;
use serde::Serialize;

use super::json;
use super::record::{SearchDetails, StressRecord};
use super::terminal::{self, StressText};
use crate::diagnosis::Counterexample;
use crate::files::FileError;
use crate::job::JobResult;
use crate::job::stress::{StressCases, StressRuns};
use crate::problem::Problem;
use crate::report::CsvWriter;
use crate::report::columns::Caption;
use crate::report::destination::{Attachment, ReportFile, with_problem_mark};
use crate::report::job_report::{FailureBlock, JobKind, JobReport};
use crate::report::names::{STRESS, STRESS_COLUMNS};
use crate::report::page::{Page, PageKind, SolverRow};
use crate::snake::Snake;
use crate::suite::Suite;
use crate::text::{Message, ToMessage};

impl JobKind for StressRuns {
    type Details = SearchDetails;

    const PAGE_KIND: PageKind = PageKind::Stress;
    const COLUMNS: &[(Caption, Alignment)] =
        &[(Caption::Runs, Alignment::Right), (Caption::Diagnosis, Alignment::Left)];

    fn details(job: &JobResult<Self>) -> Vec<SearchDetails> {
        job.solvers
            .iter()
            .enumerate()
            .map(|(index, solver)| SearchDetails::new(index, solver, &job.cases))
            .collect()
    }

    fn suite(_: &StressCases) -> Option<&Suite> {
        None
    }

    fn seed(cases: &StressCases) -> Option<u64> {
        Some(cases.seed)
    }

    fn counts_text(report: &JobReport<Self>) -> Message {
        let tried = report.records.iter().map(|record| record.details.tried);
        Message::from(StressText::Counts {
            solvers: report.records.len(),
            cases: tried.fold(0, u64::saturating_add),
            seed: report.job.cases.seed,
        })
    }

    fn cells(record: &StressRecord) -> Vec<Message> {
        vec![record.details.tried.to_message(), record.diagnosis.summary.clone()]
    }

    fn failure(
        report: &JobReport<Self>,
        record: &StressRecord,
        folder: &Path,
    ) -> Option<FailureBlock> {
        terminal::failure(record, &report.records, folder)
    }

    fn fill_page(
        report: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError> {
        for (record, mut row) in report.records.iter().zip(rows) {
            let details = &record.details;
            let mut case = None;
            let mut failure = None;
            if let Some(found) = &details.counterexample {
                let index = page.add_counterexample(&details.input_file, found);
                case = Some(index);
                failure = Some((index, &found.run));
            } else if let Some(input) = &details.sanitizer_input {
                let index = page.add_case(&details.input_file, None, true);
                if page.can_add_input(index, input.len()) {
                    page.add_input(index, input);
                }
                case = Some(index);
            }
            row.count = Some(details.tried);
            page.add_solver(row, &record.diagnosis, case, failure);
        }
        Ok(())
    }

    fn tables(_: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>> {
        vec![(STRESS, write_table)]
    }

    fn json_body(report: &JobReport<Self>) -> impl Serialize {
        json::json_body(report)
    }

    /// Returns each counterexample with its answer, so that their folder can serve as a suite.
    fn attachments(report: &JobReport<Self>) -> Result<Vec<Attachment>, FileError> {
        let own_problem = report.conditions.as_ref().and_then(|used| used.problem.as_ref());
        let mut attachments = Vec::new();
        for details in report.records.iter().map(|record| &record.details) {
            let path = details.input_file.clone();
            if let Some(found) = &details.counterexample {
                let answer = match own_problem {
                    Some(_) => found.answer.clone().into(),
                    None => Snake.answer_file(&found.answer).into(),
                };
                attachments.push(Attachment { path: path.with_extension("ans"), content: answer });
                attachments.push(Attachment { path, content: found.case.to_bytes() });
            } else if let Some(input) = &details.sanitizer_input {
                attachments.push(Attachment { path, content: input.clone().into() });
            }
        }
        Ok(with_problem_mark(attachments, own_problem))
    }
}

/// Writes `stress.csv`, which has a row for each solver.
fn write_table(report: &JobReport<StressRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, STRESS_COLUMNS, report.bom)?;
    for record in &report.records {
        let details = &record.details;
        let found = details.counterexample.as_ref();
        csv.row([
            &record.name,
            &record.verdict,
            &details.tried,
            &details.family,
            &details.seed,
            &found.map(Counterexample::shown_answer),
            &found.map(|found| &found.run.output),
            &found.map(|_| &details.input_file),
            &record.diagnosis.summary,
            &record.diagnosis.in_common.for_csv(),
            &record.note.for_csv(),
            &details.found_on,
            &record.language,
            &record.diagnosis.likeliest_model(),
            &record.line_number(),
            &record.patch_file(),
        ])?;
    }
    csv.finish()
}
