//! The CSV files of a grading.

use std::io::{self, Write};
use std::time::Duration;

use super::GradingReport;
use crate::diagnosis::Diagnosis;
use crate::judge::{ByteSize, Usage};
use crate::report::CsvWriter;

pub const SUMMARY: &str = "summary.csv";
pub const SUMMARY_COLUMNS: [&str; 11] = [
    "solver",
    "language",
    "verdict",
    "passed",
    "total",
    "max_cpu_ms",
    "max_memory_kib",
    "first_failed_case",
    "diagnosis",
    "note",
    "in_common",
];
const RUN_COLUMNS: [&str; 10] = [
    "solver",
    "case",
    "verdict",
    "expected",
    "actual",
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "mode",
    "note",
];
const CASE_COLUMNS: [&str; 3] = ["case", "answer", "solvers_failed"];

pub const RUNS: &str = "runs.csv";
pub const CASES: &str = "cases.csv";

pub fn write_summary(report: &GradingReport, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = CsvWriter::new(out, SUMMARY_COLUMNS, report.bom)?;
    for solver in report.solvers {
        let diagnosis = solver.diagnosis.as_ref();
        sheet.row([
            &solver.name,
            &solver.language,
            solver.verdict().code(),
            &solver.passed().to_string(),
            &solver.own_runs().count().to_string(),
            &milliseconds(solver.max_cpu()),
            &kibibytes(solver.max_memory()),
            report
                .first_failed_case(solver)
                .map_or("", |case| &case.name),
            &diagnosis.map_or(String::new(), Diagnosis::to_string),
            &solver.note(),
            diagnosis.map_or("", Diagnosis::in_common),
        ])?;
    }
    sheet.finish()
}

pub fn write_runs(report: &GradingReport, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = CsvWriter::new(out, RUN_COLUMNS, report.bom)?;
    for solver in report.solvers {
        for (case, run) in solver.own_runs() {
            let case = &report.suite.cases[case];
            sheet.row([
                &solver.name,
                &case.name,
                run.verdict.code(),
                &case.answer,
                &run.actual,
                &milliseconds(run.usage.map(|usage| usage.cpu)),
                &milliseconds(run.usage.map(|usage| usage.wall)),
                &kibibytes(run.usage.and_then(Usage::known_memory)),
                run.usage.map_or("", |_| run.mode.name()),
                &run.note,
            ])?;
        }
    }
    sheet.finish()
}

pub fn write_cases(report: &GradingReport, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = CsvWriter::new(out, CASE_COLUMNS, report.bom)?;
    for (index, case) in report.suite.cases.iter().enumerate() {
        let failed = report.solvers_failed(index);
        sheet.row([&case.name, &case.answer, &failed.to_string()])?;
    }
    sheet.finish()
}

fn milliseconds(time: Option<Duration>) -> String {
    time.map_or_else(String::new, |time| time.as_millis().to_string())
}

fn kibibytes(size: Option<ByteSize>) -> String {
    size.map_or_else(String::new, |size| size.as_kib().to_string())
}
