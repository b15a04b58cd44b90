//! The text that `baem audit` prints: coverage totals, what the suite lacks, and how to add it.

use std::path::{Path, PathBuf};

use console::Alignment::{Left, Right};

use super::AuditReport;
use super::commands::commands;
use crate::audit::{Audit, GoalStatus};
use crate::coverage::{DecidingCount, Goal, GoalId, by_group, situations_and_bounds};
use crate::files::encoding::path_text;
use crate::game::Limits;
use crate::report::columns::{Caption, align_table, plain};
use crate::report::names::COVERAGE;
use crate::text::{Message, Separator, ToMessage, messages, shell_word};

const SITUATIONS_NAMED: usize = 2;

messages! {
    enum AuditText {
        Missed { label: Message },
        Impossible,
        Undecided,
        Subtask(String),
        OfSubtask { name: String, summary: Message },
        Covered { met: String, total: usize, impossible: usize },
        Deciding { apples: DecidingCount, turns: DecidingCount },
        Supplied,
        Unsupplied(Limits),
        NotDecided(Limits),
        Fix(String),
        MoreGoals { count: usize, file: &'static str },
        Summary { cases: usize, limits: Limits, finding: Message },
        Complete,
        CompleteWithin { impossible: usize, undecided: usize },
        Missing { mistakes: usize, situations: usize, bounds: usize },
        Report(PathBuf),
    }
}

/// `folder` is where the report's files are.
pub fn render_audit(report: &AuditReport, folder: &Path) -> String {
    let (mut blocks, mut end) = (Vec::new(), String::new());
    for audit in report.audits {
        let (name, summary) = (audit.subtask.clone(), summary(audit).into());
        blocks
            .extend((name.clone()).map(|it| format!("{}\n", plain(AuditText::Subtask(it)).bold())));
        blocks.extend([mistakes(audit), groups(audit), missing(audit, report.suite_folder)]);
        end += &match name {
            Some(name) => format!("{}\n", AuditText::OfSubtask { name, summary }),
            None => format!("{summary}\n"),
        };
    }
    let is_fixable = report.suite.paths == [report.suite_folder] && !report.suite.is_package;
    if is_fixable && report.audits.iter().any(|it| !it.gaps.remedies.is_empty()) {
        end += &format!("{}\n", AuditText::Fix(shell_word(&path_text(report.suite_folder))));
    }
    blocks.push(format!("{end}{}\n", AuditText::Report(folder.into())));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn mistakes(audit: &Audit) -> String {
    let rows = audit.least_caught_variants().map(|(id, mistake, variant)| {
        let ((cases, first), label) = (audit.of_goal(id), variant.label.to_message());
        let first = match audit.status(id) {
            GoalStatus::Missed => plain(AuditText::Missed { label }).red(),
            GoalStatus::Undecided => plain(AuditText::Undecided).yellow(),
            GoalStatus::Impossible => plain(AuditText::Impossible).dim(),
            GoalStatus::Met => plain(first),
        };
        vec![plain(&mistake.name), plain(cases), first]
    });
    let columns =
        [(Caption::Mistake, Left), (Caption::CaughtBy, Right), (Caption::FirstCase, Left)];
    align_table(&columns.map(|(it, side)| (Some(it), side)), rows.collect())
}

fn groups(audit: &Audit) -> String {
    let others = situations_and_bounds();
    let rows = by_group(&others).map(|(group, ids)| {
        let count = |status| ids.iter().filter(|&&id| audit.status(id) == status).count();
        let (met, impossible) =
            (format!("{:2}", count(GoalStatus::Met)), count(GoalStatus::Impossible));
        let total = ids.len() - impossible;
        let covered = plain(AuditText::Covered { met, total, impossible });
        let covered = if count(GoalStatus::Missed) > 0 { covered.red() } else { covered };
        vec![plain(group), covered]
    });
    let columns = [Caption::Goals, Caption::Covered].map(|title| (Some(title), Left));
    let (apples, turns) = (audit.tally.apples, audit.tally.turns);
    let deciding = AuditText::Deciding { apples, turns };
    format!("{}\n{deciding}\n", align_table(&columns, rows.collect()))
}

fn missing(audit: &Audit, suite_folder: &Path) -> String {
    let mut text = String::new();
    if !audit.gaps.remedies.is_empty() {
        text += &format!("{}\n", plain(AuditText::Supplied).bold());
    }
    for (remedy, command) in commands(audit, suite_folder) {
        text += &format!("{}\n{}", plain(command), goal_lines(&remedy.supplies, audit.limits));
    }
    if let Some(&first) = audit.gaps.undecided.first() {
        let heading = plain(match audit.status(first) {
            GoalStatus::Missed => AuditText::Unsupplied(audit.limits),
            _ => AuditText::NotDecided(audit.limits),
        });
        text += &format!("{}\n{}", heading.bold(), goal_lines(&audit.gaps.undecided, audit.limits));
    }
    text
}

fn summary(audit: &Audit) -> AuditText {
    let findings: Vec<GoalId> = audit.goals_that_are(GoalStatus::Missed);
    let count = |is_kind: fn(Goal) -> bool| findings.iter().filter(|id| is_kind(id.goal())).count();
    let variants = audit.least_caught_variants();
    let mistakes = variants.filter(|(id, ..)| findings.contains(id)).count();
    let situations = count(|goal| matches!(goal, Goal::Situation(_)));
    let bounds = count(|goal| matches!(goal, Goal::Bound(_)));
    let (impossible, undecided) = (audit.gaps.impossible.len(), audit.gaps.undecided.len());
    let finding = match mistakes + situations + bounds {
        0 if impossible + undecided == 0 => AuditText::Complete,
        0 => AuditText::CompleteWithin { impossible, undecided },
        _ => AuditText::Missing { mistakes, situations, bounds },
    };
    AuditText::Summary { cases: audit.tally.cases, limits: audit.limits, finding: finding.into() }
}

/// A line for each group. All mistakes and bounds are named, but only the first few situations.
fn goal_lines(ids: &[GoalId], limits: Limits) -> String {
    let lines = by_group(ids).map(|(group, ids)| {
        let mut names: Vec<_> = ids.iter().map(|id| id.goal().name(limits)).collect();
        if matches!(ids[0].goal(), Goal::Situation(_)) && names.len() > SITUATIONS_NAMED + 1 {
            let (count, file) = (names.split_off(SITUATIONS_NAMED).len(), COVERAGE);
            names.push(AuditText::MoreGoals { count, file }.into());
        }
        format!("    {group}: {}\n", Message::join(Separator::Semicolon, names))
    });
    lines.collect()
}
