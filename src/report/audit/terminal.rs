//! The text that `baem audit` prints: what a suite covers, what it lacks, and how to add that. With
//! `--list`, it prints all goals instead.

use std::path::{Path, PathBuf};

use console::Alignment::{Left, Right};

use super::AuditReport;
use crate::files::encoding::path_text;
use crate::report::columns::{Caption, align_table, plain};
use crate::report::names::{COVERAGE, MISTAKES};
use crate::snake::audit::{Audit, GoalStatus, LeastCaught};
use crate::snake::coverage::{DecidingCount, Goal, GoalId, by_group, situations_and_bounds};
use crate::snake::game::{Case, Limits};
use crate::snake::mistakes::catalogue;
use crate::text::{Message, ToMessage, messages, shell_word};

/// How many missing situations are listed per event before the rest are summarized as a count.
const MAX_SITUATIONS_LISTED: usize = 2;
/// `--list` abbreviates cases with at least this many lines.
const LONG_CASE_LINES: usize = 40;
/// How many leading lines of an abbreviated case are kept.
const LONG_CASE_LINES_KEPT: usize = 6;

messages! {
    enum AuditText {
        /// No case catches the mistake. `label` names the uncaught variant, if any.
        Missed { label: Message },
        Impossible,
        Undecided,
        /// Says in which files the goals of each subtask are listed.
        DetailsIn { mistakes: &'static str, goals: &'static str },
        /// A summary line prefixed with the subtask's name.
        OfSubtask { name: String, summary: Message },
        Covered { met: String, total: usize, impossible: usize },
        /// How many apples and turns affect the answer.
        Deciding { apples: DecidingCount, turns: DecidingCount },
        /// Heading for missing goals, grouped under the commands that add them.
        Supplied,
        /// Heading for missing goals for which no case was found.
        Unsupplied(Limits),
        /// Heading for goals with no known case and no proof that they are impossible.
        NotDecided(Limits),
        /// Suggests running `audit --fix` on this folder.
        Fix(String),
        MoreGoals { count: usize, file: &'static str },
        Summary { cases: usize, limits: Limits, finding: Message },
        Complete,
        /// Nothing is missing, apart from impossible and undecided goals.
        CompleteWithin { impossible: usize, undecided: usize },
        Missing { mistakes: usize, situations: usize, bounds: usize },
        Report(PathBuf),
    }
}

/// Renders the result of an audit whose files are in `report_folder`. A suite with subtasks gets
/// only a summary of each, because the tables of all its subtasks would fill several screens.
pub fn render_audit(report: &AuditReport, report_folder: &Path) -> String {
    let mut blocks = Vec::new();
    for audit in report.audits.iter().filter(|audit| audit.subtask.is_none()) {
        blocks.push(mistakes_table(audit));
        blocks.push(groups_table(audit));
        blocks.push(missing_goals(report, audit));
    }
    blocks.push(closing_lines(report, report_folder));

    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// Renders a row for each mistake, with how many cases catch it.
fn mistakes_table(audit: &Audit) -> String {
    let mut rows = Vec::new();
    for LeastCaught { goal_id, mistake, variant } in audit.least_caught_variants() {
        let first_case = match audit.status(goal_id) {
            GoalStatus::Missed => {
                plain(AuditText::Missed { label: variant.label.to_message() }).red()
            }
            GoalStatus::Undecided => plain(AuditText::Undecided).yellow(),
            GoalStatus::Impossible => plain(AuditText::Impossible).dim(),
            GoalStatus::Met => plain(audit.first_case_name(goal_id)),
        };
        rows.push(vec![plain(&mistake.name), plain(audit.case_count(goal_id)), first_case]);
    }

    let columns = [
        (Some(Caption::Mistake), Left),
        (Some(Caption::CaughtBy), Right),
        (Some(Caption::FirstCase), Left),
    ];
    align_table(&columns, rows)
}

/// Renders a row for each event and one for the bounds, showing how many goals are met. A final
/// line gives the proportions of apples and turns that affect the answer.
fn groups_table(audit: &Audit) -> String {
    let mut rows = Vec::new();
    for (group, ids) in by_group(&situations_and_bounds(audit.limits)) {
        let count = |status| ids.iter().filter(|&&id| audit.status(id) == status).count();
        let impossible = count(GoalStatus::Impossible);
        let mut covered = plain(AuditText::Covered {
            met: format!("{:2}", count(GoalStatus::Met)),
            total: ids.len() - impossible,
            impossible,
        });
        if count(GoalStatus::Missed) > 0 {
            covered = covered.red();
        }
        rows.push(vec![plain(group), covered]);
    }

    let columns = [(Some(Caption::Goals), Left), (Some(Caption::Covered), Left)];
    let deciding = AuditText::Deciding { apples: audit.tally.apples, turns: audit.tally.turns };
    format!("{}\n{deciding}\n", align_table(&columns, rows))
}

/// Renders the missing goals under the commands that would add them, followed by the goals for
/// which no case was found.
fn missing_goals(report: &AuditReport, audit: &Audit) -> String {
    let mut text = String::new();
    if !audit.gaps.remedies.is_empty() {
        text += &format!("{}\n", plain(AuditText::Supplied).bold());
    }
    for command in report.suggested_commands(audit) {
        text += &format!("{}\n", plain(command.text));
        text += &goal_lines(command.supplies, audit.limits);
    }

    // These goals all have the same status, which depends only on the limits, so checking the first
    // is enough.
    if let Some(&first) = audit.gaps.undecided.first() {
        let heading = match audit.status(first) {
            GoalStatus::Missed => AuditText::Unsupplied(audit.limits),
            _ => AuditText::NotDecided(audit.limits),
        };
        text += &format!("{}\n", plain(heading).bold());
        text += &goal_lines(&audit.gaps.undecided, audit.limits);
    }
    text
}

/// Renders a line for each group in `ids`. It names all mistakes and bounds, but only the first few
/// situations.
fn goal_lines(ids: &[GoalId], limits: Limits) -> String {
    let mut text = String::new();
    for (group, members) in by_group(ids) {
        let mut names: Vec<_> = members.iter().map(|id| id.goal().name(limits)).collect();
        // A single further situation is named, since "and 1 more" would be no shorter.
        if matches!(members[0].goal(), Goal::Situation(_))
            && names.len() > MAX_SITUATIONS_LISTED + 1
        {
            let count = names.len() - MAX_SITUATIONS_LISTED;
            names.truncate(MAX_SITUATIONS_LISTED);
            names.push(AuditText::MoreGoals { count, file: COVERAGE }.into());
        }
        // The names have commas of their own.
        let names: Vec<_> = names.iter().map(Message::to_string).collect();
        text += &format!("    {group}: {}\n", names.join("; "));
    }
    text
}

/// Renders a summary of each audit, a hint at `--fix` where that would help, and the report's folder.
fn closing_lines(report: &AuditReport, report_folder: &Path) -> String {
    let mut text = String::new();
    for audit in report.audits {
        let line = match audit.subtask.clone() {
            Some(name) => AuditText::OfSubtask { name, summary: summary(audit).into() },
            None => summary(audit),
        };
        text += &format!("{line}\n");
    }
    if !report.suite.subtasks.is_empty() {
        text += &format!("{}\n", AuditText::DetailsIn { mistakes: MISTAKES, goals: COVERAGE });
    }

    let can_add_cases = report.suite.paths == [report.suite_folder] && !report.suite.is_package;
    let has_remedies = report.audits.iter().any(|audit| !audit.gaps.remedies.is_empty());
    if can_add_cases && has_remedies {
        text += &format!("{}\n", AuditText::Fix(shell_word(&path_text(report.suite_folder))));
    }
    text += &format!("{}\n", AuditText::Report(report_folder.into()));
    text
}

fn summary(audit: &Audit) -> AuditText {
    let missed = audit.goals_with_status(GoalStatus::Missed);
    let mistakes = audit
        .least_caught_variants()
        .iter()
        .filter(|least_caught| missed.contains(&least_caught.goal_id))
        .count();
    let situations = missed.iter().filter(|id| matches!(id.goal(), Goal::Situation(_))).count();
    let bounds =
        missed.iter().filter(|id| matches!(id.goal(), Goal::Bound(_) | Goal::Work(_))).count();
    let impossible = audit.gaps.impossible.len();
    let undecided = audit.gaps.undecided.len();

    let finding = if mistakes + situations + bounds > 0 {
        AuditText::Missing { mistakes, situations, bounds }
    } else if impossible + undecided > 0 {
        AuditText::CompleteWithin { impossible, undecided }
    } else {
        AuditText::Complete
    };
    AuditText::Summary { cases: audit.tally.cases, limits: audit.limits, finding: finding.into() }
}

/// Renders the text of `audit --list`: every mistake with its description and its smallest cases,
/// and then every situation and every bound.
pub fn list_goals(limits: Limits) -> String {
    let mut text = String::new();
    for mistake in catalogue() {
        text += &format!("{}  {}\n", mistake.name, mistake.sentence());
        for variant in &mistake.variants {
            let label = variant.label.as_ref().map(|label| format!("  ({label})"));
            text +=
                &format!("    {}{}\n", on_one_line(&variant.smallest), label.unwrap_or_default());
        }
    }
    for (group, ids) in by_group(&situations_and_bounds(limits)) {
        text += &format!("\n{group}\n");
        for id in ids {
            text += &format!("    {}\n", id.goal().name(limits));
        }
    }
    text
}

/// Writes a case with slashes in place of line breaks, and leaves out the middle of a long one.
fn on_one_line(case: &Case) -> String {
    let text = case.to_string();
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() >= LONG_CASE_LINES {
        lines.splice(LONG_CASE_LINES_KEPT..lines.len() - 1, ["..."]);
    }
    lines.join(" / ")
}
