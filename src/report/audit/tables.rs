//! Writing the CSV files of an audit, `audit.csv` and `coverage.csv`.

use std::io::{self, Write};
use std::path::Path;

use super::commands::commands;
use crate::audit::Audit;
use crate::coverage::GoalId;
use crate::report::destination::{ReportFile, Stored};
use crate::report::names::{COVERAGE, COVERAGE_COLUMNS, MISTAKE_COLUMNS, MISTAKES};
use crate::report::{Bom, CsvWriter};
use crate::suite::Suite;

pub struct AuditReport<'a> {
    pub audits: &'a [Audit],
    pub suite: &'a Suite,
    /// The folder that the remedies should add their cases to.
    pub suite_folder: &'a Path,
    pub bom: Bom,
}

impl Stored for AuditReport<'_> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        vec![(MISTAKES, write_mistakes), (COVERAGE, write_coverage)]
    }

    fn suite(&self) -> Option<&Suite> {
        Some(self.suite)
    }
}

fn write_mistakes(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, MISTAKE_COLUMNS, report.bom)?;
    for audit in report.audits {
        for (id, mistake, variant) in audit.least_caught_variants() {
            let ((cases, first), status) = (audit.of_goal(id), <&str>::from(audit.status(id)));
            csv.row([&mistake.name, &cases, &first, &variant.label, &status, &audit.subtask])?;
        }
    }
    csv.finish()
}

fn write_coverage(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, COVERAGE_COLUMNS, report.bom)?;
    for audit in report.audits {
        let commands = commands(audit, report.suite_folder);
        for id in GoalId::all() {
            let ((cases, first), goal) = (audit.of_goal(id), id.goal());
            let remedy = commands.iter().find(|(it, _)| it.supplies.contains(&id));
            let (name, command) = (goal.name(audit.limits), remedy.map(|(_, it)| it));
            let status = <&str>::from(audit.status(id));
            csv.row([&goal.group(), &name, &cases, &first, &command, &status, &audit.subtask])?;
        }
    }
    csv.finish()
}
