//! Writes the CSV files of an audit, which checks how thoroughly a suite tests a solver.
//!
//! `audit.csv` has a row for each known mistake. `coverage.csv` has a row for each *goal*:
//! something that at least one case should do, such as catching a mistake or using the largest
//! board.

use std::io::{self, Write};
use std::path::Path;

use crate::files::encoding::path_text;
use crate::report::destination::{ReportFile, StorableReport};
use crate::report::names::{COVERAGE, COVERAGE_COLUMNS, MISTAKE_COLUMNS, MISTAKES};
use crate::report::{Bom, CsvWriter};
use crate::snake::audit::{Audit, LeastCaught};
use crate::snake::coverage::GoalId;
use crate::snake::game::Limits;
use crate::snake::generate::Remedy;
use crate::suite::Suite;
use crate::text::shell_word;

/// The results of `baem audit`, ready to be written or printed.
pub struct AuditReport<'a> {
    /// One audit for each subtask, or a single audit if the suite has no subtasks.
    pub audits: &'a [Audit],
    pub suite: &'a Suite,
    /// The folder to which the suggested commands add their cases.
    pub suite_folder: &'a Path,
    /// Whether the CSV files start with a byte order mark.
    pub bom: Bom,
}

/// A `baem gen` command that adds a case which the suite lacks.
pub(super) struct SuggestedCommand<'a> {
    pub text: String,
    /// The missing goals that the case meets.
    pub goals_met: &'a [GoalId],
}

impl AuditReport<'_> {
    /// Returns a `gen` command for each case that the audit suggests adding. Each command writes to
    /// a new folder within the suite.
    pub(super) fn suggested_commands<'a>(&self, audit: &'a Audit) -> Vec<SuggestedCommand<'a>> {
        let parent = self.suite_folder.join(audit.subtask.as_deref().unwrap_or_default());
        let unused_folders = (1..)
            .map(|number| parent.join(format!("extra-{number}")))
            .filter(|folder| !folder.exists());

        let mut commands = Vec::new();
        for (remedy, folder) in audit.gaps.remedies.iter().zip(unused_folders) {
            let text = gen_command(remedy, &folder);
            commands.push(SuggestedCommand { text, goals_met: &remedy.goals_met });
        }
        commands
    }
}

/// Returns the command that generates the suggested case `remedy` and writes it to `folder`.
fn gen_command(remedy: &Remedy, folder: &Path) -> String {
    let generator = remedy.generator;
    let mut command = format!("baem gen --family {} --seed {}", generator.name(), remedy.seed);
    // A range is displayed as `n=2..5`, and its flag is `--n 2..5`.
    for range in generator.ranges().to_string().split_whitespace() {
        command += &format!(" --{}", range.replace('=', " "));
    }
    // `Limits::BOJ` is the default, which needs no flag.
    if generator.limits() != Limits::BOJ {
        command += &format!(" --limits {}", shell_word(&generator.limits().to_string()));
    }
    format!("{command} --out {}", shell_word(&path_text(folder)))
}

impl StorableReport for AuditReport<'_> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        vec![(MISTAKES, write_mistakes), (COVERAGE, write_coverage)]
    }

    fn suite(&self) -> Option<&Suite> {
        Some(self.suite)
    }
}

/// Writes `audit.csv`. A mistake can have several variants, which are exact ways to make it. Its
/// row describes the variant that the fewest cases catch.
fn write_mistakes(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, MISTAKE_COLUMNS, report.bom)?;
    for audit in report.audits {
        for LeastCaught { goal_id, mistake, variant } in audit.least_caught_variants() {
            let status: &str = audit.status(goal_id).into();
            csv.row([
                &mistake.name,
                &audit.case_count(goal_id),
                &audit.first_case_name(goal_id),
                &variant.label,
                &status,
                &audit.subtask,
            ])?;
        }
    }
    csv.finish()
}

/// Writes `coverage.csv`. The row of a missing goal has the command that adds a case for it, if
/// such a case was found.
fn write_coverage(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = CsvWriter::new(out, COVERAGE_COLUMNS, report.bom)?;
    for audit in report.audits {
        let commands = report.suggested_commands(audit);
        for goal_id in GoalId::under(audit.limits) {
            let goal = goal_id.goal();
            let command = commands.iter().find(|command| command.goals_met.contains(&goal_id));
            let status: &str = audit.status(goal_id).into();
            csv.row([
                &goal.group(),
                &goal.name(audit.limits),
                &audit.case_count(goal_id),
                &audit.first_case_name(goal_id),
                &command.map(|command| &command.text),
                &status,
                &audit.subtask,
            ])?;
        }
    }
    csv.finish()
}
