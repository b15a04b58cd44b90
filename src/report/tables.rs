//! The files of a report and their columns.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::destination::CsvFile;
use super::{Flavour, Sheet};
use crate::grade::Graded;
use crate::judge::{ByteSize, Settings};
use crate::suite::{Suite, SuiteCase};

pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const SUMMARY_COLUMNS: [&str; 10] = [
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
/// Holds the built-in cases that solvers failed first, which have no file elsewhere.
pub(super) const INPUTS: &str = "inputs";

pub(super) const RUNS: &str = "runs.csv";
pub(super) const CASES: &str = "cases.csv";
pub(super) const ABOUT: &str = "about.csv";

/// The summary comes first: it is what marks a folder as a report.
pub(super) fn tables<'a>() -> [CsvFile<Report<'a>>; 4] {
    [
        (SUMMARY, write_summary),
        (RUNS, write_runs),
        (CASES, write_cases),
        (ABOUT, write_about),
    ]
}

pub struct Report<'a> {
    pub suite: &'a Suite,
    pub solvers: &'a [Graded],
    /// None for outputs that were made elsewhere.
    pub settings: Option<&'a Settings>,
    pub flavour: Flavour,
}

/// Where a report in `folder` keeps the input of a built-in case.
pub(super) fn kept_input(folder: &Path, case_name: &str) -> PathBuf {
    folder.join(INPUTS).join(format!("{case_name}.in"))
}

impl Report<'_> {
    pub fn is_partial(&self) -> bool {
        self.solvers.iter().any(|solver| solver.is_partial)
    }

    pub(super) fn first_failed_case(&self, solver: &Graded) -> Option<&SuiteCase> {
        solver
            .first_failure()
            .map(|(case, _)| &self.suite.cases[case])
    }
}

fn write_summary(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, SUMMARY_COLUMNS, report.flavour)?;
    for solver in report.solvers {
        sheet.row([
            &solver.name,
            &solver.language,
            solver.verdict().code(),
            &solver.passed().to_string(),
            &solver.runs.len().to_string(),
            &milliseconds(solver.max_cpu()),
            &kibibytes(solver.max_memory()),
            report
                .first_failed_case(solver)
                .map_or("", |case| &case.name),
            "",
            &solver.note(),
        ])?;
    }
    sheet.finish()
}

fn write_runs(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, RUN_COLUMNS, report.flavour)?;
    for solver in report.solvers {
        for (case, run) in report.suite.cases.iter().zip(&solver.runs) {
            sheet.row([
                &solver.name,
                &case.name,
                run.verdict.code(),
                &case.answer,
                &run.actual,
                &milliseconds(run.usage.map(|usage| usage.cpu)),
                &milliseconds(run.usage.map(|usage| usage.wall)),
                &kibibytes(run.usage.map(|usage| usage.memory)),
                run.usage.map_or("", |_| "fresh"),
                &run.note,
            ])?;
        }
    }
    sheet.finish()
}

fn write_cases(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, CASE_COLUMNS, report.flavour)?;
    for (index, case) in report.suite.cases.iter().enumerate() {
        let verdicts = report
            .solvers
            .iter()
            .map(|solver| solver.runs[index].verdict);
        let failed = verdicts.filter(|verdict| verdict.fails_a_case()).count();
        sheet.row([&case.name, &case.answer, &failed.to_string()])?;
    }
    sheet.finish()
}

fn write_about(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out, ["key", "value"], report.flavour)?;
    sheet.row([
        "status",
        if report.is_partial() {
            "partial"
        } else {
            "complete"
        },
    ])?;
    if let Some(settings) = report.settings {
        let limits = settings.limits;
        sheet.row(["sandbox", settings.sandbox.state()])?;
        sheet.row(["solvers_could", &settings.sandbox.gaps()])?;
        sheet.row(["time_limit_ms", &milliseconds(Some(limits.cpu))])?;
        sheet.row(["memory_limit_kib", &kibibytes(Some(limits.memory))])?;
        sheet.row(["output_limit_bytes", &limits.output.as_bytes().to_string()])?;
        sheet.row([
            "allowance",
            if settings.use_allowance { "on" } else { "off" },
        ])?;
    }
    sheet.finish()
}

fn milliseconds(time: Option<Duration>) -> String {
    time.map_or_else(String::new, |time| time.as_millis().to_string())
}

fn kibibytes(size: Option<ByteSize>) -> String {
    size.map_or_else(String::new, |size| size.as_kib().to_string())
}
