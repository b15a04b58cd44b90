//! Writing the CSV files of `grade` and `diff`.

use std::io::{self, Write};

use crate::diagnosis::Diagnosis;
use crate::job::grade::SuiteRuns;
use crate::judge::{ByteSize, Usage};
use crate::report::names::{CASE_COLUMNS, RUN_COLUMNS, SCORE_COLUMNS, SUMMARY_COLUMNS};
use crate::report::{CsvWriter, JobReport};
use crate::snake::diagnosis::NamesModels;

pub fn write_summary(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, SUMMARY_COLUMNS, report.bom)?;
    let scorer = report.job.scorer();
    for solver in &report.job.solvers {
        let (runs, cases) = (&solver.runs, &report.job.cases.cases);
        csv.row([
            &solver.name,
            &solver.language,
            &solver.verdict(),
            &runs.passed(),
            &runs.0.len(),
            &runs.max_cpu().map(|cpu| cpu.as_millis() as u64),
            &runs.max_memory().map(ByteSize::as_kib),
            &runs.failures().next().map(|(case, _)| &cases[case].name),
            &solver.diagnosis,
            &solver.note().for_csv(),
            &solver.diagnosis.as_ref().map(|it| it.in_common().for_csv()),
            &runs.skipped(),
            &scorer.score(runs),
            &solver.diagnosis.as_ref().and_then(Diagnosis::first_model),
            &solver.source_line().map(|it| it.line),
        ])?;
    }
    csv.finish()
}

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
                &(run.usage.and_then(Usage::known_memory)).map(ByteSize::as_kib),
                &run.usage.map(|_| <&str>::from(run.mode)),
                &run.note().for_csv(),
            ])?;
        }
    }
    csv.finish()
}

pub fn write_scores(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, SCORE_COLUMNS, report.bom)?;
    let (scorer, cases) = (report.job.scorer(), &report.job.cases.cases);
    for solver in &report.job.solvers {
        for result in scorer.by_subtask(&solver.runs) {
            csv.row([
                &solver.name,
                &result.terms.name,
                &result.terms.points,
                &result.score(),
                &result.verdict,
                &result.first_failure.map(|case| &cases[case].name),
            ])?;
        }
    }
    csv.finish()
}

pub fn write_cases(report: &JobReport<SuiteRuns>, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, CASE_COLUMNS, report.bom)?;
    for (case, failed) in (report.job.cases.cases.iter()).zip(report.job.failures_by_case()) {
        csv.row([&case.name, &case.answer, &failed])?;
    }
    csv.finish()
}
