//! The text that `baem audit` prints: coverage totals, what the suite lacks, and how to add it.

use std::path::{Path, PathBuf};

use console::Alignment::{Left, Right};

use super::AuditReport;
use super::commands::commands;
use crate::audit::Audit;
use crate::coverage::{DecidingCount, Goal, GoalId, by_group, situations_and_bounds};
use crate::game::Limits;
use crate::report::columns::{Caption, align_table, plain};
use crate::report::names::COVERAGE;
use crate::text::{Message, Separator, ToMessage, messages};

const SITUATIONS_NAMED: usize = 2;

messages! {
    enum AuditText {
        Missed { label: Message },
        Covered { met: String, total: usize },
        Deciding { apples: DecidingCount, turns: DecidingCount },
        Supplied,
        Unsupplied(Limits),
        MoreGoals { count: usize, file: &'static str },
        Summary { cases: usize, limits: Limits, finding: Message },
        Complete,
        CompleteWithinReach,
        Missing { mistakes: usize, situations: usize, bounds: usize },
        Report(PathBuf),
    }
}

/// `folder` is where the report's files are.
pub fn render_audit(report: &AuditReport, folder: &Path) -> String {
    let audit = report.audit;
    let end = format!("{}\n{}\n", summary(audit), AuditText::Report(folder.into()));
    let mut blocks = vec![mistakes(audit), groups(audit), missing(report), end];
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn mistakes(audit: &Audit) -> String {
    let rows = audit.least_caught_variants().map(|(id, mistake, variant)| {
        let ((cases, first), label) = (audit.of_goal(id), variant.label.to_message());
        let first = match cases {
            0 => plain(AuditText::Missed { label }).red(),
            _ => plain(first),
        };
        vec![plain(&mistake.name), plain(cases), first]
    });
    let columns = [
        (Caption::Mistake, Left),
        (Caption::CaughtBy, Right),
        (Caption::FirstCase, Left),
    ];
    align_table(&columns.map(|(it, side)| (Some(it), side)), rows.collect())
}

fn groups(audit: &Audit) -> String {
    let others = situations_and_bounds();
    let rows = by_group(&others).map(|(group, ids)| {
        let count = ids.iter().filter(|&&id| audit.of_goal(id).0 > 0).count();
        let (met, total) = (format!("{count:2}"), ids.len());
        let covered = plain(AuditText::Covered { met, total });
        let covered = if count < total {
            covered.red()
        } else {
            covered
        };
        vec![plain(group), covered]
    });
    let columns = [Caption::Goals, Caption::Covered].map(|title| (Some(title), Left));
    let (apples, turns) = (audit.tally.apples, audit.tally.turns);
    let deciding = AuditText::Deciding { apples, turns };
    format!("{}\n{deciding}\n", align_table(&columns, rows.collect()))
}

fn missing(report: &AuditReport) -> String {
    let (audit, mut text) = (report.audit, String::new());
    if !audit.remedies.is_empty() {
        text += &format!("{}\n", plain(AuditText::Supplied).bold());
    }
    for (remedy, command) in commands(&audit.remedies, report.suite_folder) {
        text += &format!(
            "{}\n{}",
            plain(command),
            goal_lines(&remedy.supplies, audit.limits)
        );
    }
    let unsupplied = audit.unsupplied();
    if !unsupplied.is_empty() {
        let heading = plain(AuditText::Unsupplied(audit.limits)).bold();
        text += &format!("{heading}\n{}", goal_lines(&unsupplied, audit.limits));
    }
    text
}

fn summary(audit: &Audit) -> AuditText {
    let findings: Vec<GoalId> = audit.findings().collect();
    let count = |is_kind: fn(Goal) -> bool| findings.iter().filter(|id| is_kind(id.goal())).count();
    let variants = audit.least_caught_variants();
    let mistakes = variants.filter(|(id, ..)| findings.contains(id)).count();
    let situations = count(|goal| matches!(goal, Goal::Situation(_)));
    let bounds = count(|goal| matches!(goal, Goal::Bound(_)));
    let finding = match mistakes + situations + bounds {
        0 if audit.unsupplied().is_empty() => AuditText::Complete,
        0 => AuditText::CompleteWithinReach,
        _ => AuditText::Missing {
            mistakes,
            situations,
            bounds,
        },
    };
    AuditText::Summary {
        cases: audit.tally.cases,
        limits: audit.limits,
        finding: finding.into(),
    }
}

/// A line for each group. All mistakes and bounds are named, but only the first few situations.
fn goal_lines(ids: &[GoalId], limits: Limits) -> String {
    let lines = by_group(ids).map(|(group, ids)| {
        let mut names: Vec<_> = ids.iter().map(|id| id.goal().name(limits)).collect();
        if matches!(ids[0].goal(), Goal::Situation(_)) && names.len() > SITUATIONS_NAMED + 1 {
            let (count, file) = (names.split_off(SITUATIONS_NAMED).len(), COVERAGE);
            names.push(AuditText::MoreGoals { count, file }.into());
        }
        format!(
            "    {group}: {}\n",
            Message::join(Separator::Semicolon, names)
        )
    });
    lines.collect()
}
