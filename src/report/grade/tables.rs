//! Writes the CSV files of `grade` and `diff`.

use std::io::{self, Write};

use crate::job::grade::SuiteRuns;
use crate::judge::{ByteSize, Usage};
use crate::report::names::{CASE_COLUMNS, RUN_COLUMNS, SCORE_COLUMNS, SUMMARY_COLUMNS};
use crate::report::{CsvWriter, JobReport};

/// Writes `summary.csv`, which has a row for each solver.
pub fn write_summary(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let cases = &report.job.cases.cases;
    let mut csv = CsvWriter::new(out, SUMMARY_COLUMNS, report.bom)?;
    for record in &report.records {
        let details = &record.details;
        csv.row([
            &record.name,
            &record.language,
            &record.verdict,
            &details.passed,
            &details.total,
            &details.max_cpu_ms(),
            &details.max_memory_kib(),
            &details.first_failed_case().map(|case| &cases[case].name),
            &record.diagnosis.summary,
            &record.note.for_csv(),
            &record.diagnosis.in_common.for_csv(),
            &details.skipped,
            &details.score,
            &record.diagnosis.likeliest_model(),
            &record.line_number(),
            &record.patch_file(),
        ])?;
    }
    csv.finish()
}

/// Writes `runs.csv`, which has a row for each run. There may be millions, so they are read from
/// the job and not copied into the records.
pub fn write_runs(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, RUN_COLUMNS, report.bom)?;
    for solver in &report.job.solvers {
        for (case, run) in &solver.runs.0 {
            let case = &report.job.cases.cases[*case];
            csv.row([
                &solver.name,
                &case.name,
                &run.verdict,
                &case.answer,
                &run.output,
                &run.usage.map(|usage| usage.cpu.as_millis() as u64),
                &run.usage.map(|usage| usage.wall.as_millis() as u64),
                &run.usage.and_then(Usage::known_memory).map(ByteSize::as_kib),
                &run.usage.map(|_| <&str>::from(run.mode)),
                &run.note().for_csv(),
            ])?;
        }
    }
    csv.finish()
}

/// Writes `scores.csv`, which has a row for each solver in each subtask.
pub fn write_scores(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let cases = &report.job.cases.cases;
    let mut csv = CsvWriter::new(out, SCORE_COLUMNS, report.bom)?;
    for record in &report.records {
        for subtask in &record.details.subtasks {
            csv.row([
                &record.name,
                &subtask.name,
                &subtask.points,
                &subtask.score,
                &subtask.verdict,
                &subtask.first_failed_case.map(|case| &cases[case].name),
            ])?;
        }
    }
    csv.finish()
}

/// Writes `cases.csv`, which says how many solvers failed each case.
pub fn write_cases(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, CASE_COLUMNS, report.bom)?;
    for (case, failure_count) in report.job.cases.cases.iter().zip(report.job.failures_by_case()) {
        csv.row([&case.name, &case.answer, &failure_count])?;
    }
    csv.finish()
}
