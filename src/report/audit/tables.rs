//! The CSV files of an audit.

use std::io::{self, Write};

use super::AuditReport;
use crate::coverage::GoalId;
use crate::report::CsvWriter;
use crate::report::destination::{ReportFile, Stored};
use crate::suite::Suite;

pub const MISTAKES: &str = "audit.csv";
pub const MISTAKE_COLUMNS: [&str; 3] = ["mistake", "caught_by", "first_case"];
pub const COVERAGE: &str = "coverage.csv";

impl Stored for AuditReport<'_> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        vec![(MISTAKES, write_mistakes), (COVERAGE, write_coverage)]
    }

    fn suite(&self) -> Option<&Suite> {
        Some(self.cases)
    }
}

fn write_mistakes(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let [mistake, caught_by, first_case] = MISTAKE_COLUMNS;
    let mut sheet = CsvWriter::new(out, [mistake, caught_by, first_case, "variant"], report.bom)?;
    for (id, mistake, variant) in report.audit.least_caught_variants() {
        let (cases, first) = report.audit.of_goal(id);
        sheet.row([&mistake.name, &cases.to_string(), first, &variant.label])?;
    }
    sheet.finish()
}

fn write_coverage(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let columns = ["group", "goal", "met_by", "first_case", "remedy"];
    let mut sheet = CsvWriter::new(out, columns, report.bom)?;
    let commands = report.commands();
    for id in GoalId::all() {
        let (cases, first) = report.audit.of_goal(id);
        let supplier = commands
            .iter()
            .find(|(remedy, _)| remedy.supplies.contains(&id));
        let (goal, cases) = (id.goal(), cases.to_string());
        let name = goal.name(report.audit.limits);
        sheet.row([
            goal.group(),
            &name,
            &cases,
            first,
            supplier.map_or("", |(_, command)| command),
        ])?;
    }
    sheet.finish()
}
