//! The text that `baem audit` prints: which goals a suite meets, which it misses, and how to add
//! cases for the missing goals. With `--list`, it prints all goals instead.
//!
//! A *goal* is something that at least one case of a suite should do. There are three kinds:
//!
//! - Catch a known *mistake*. Each *variant*, or exact way to make the mistake, is a separate goal.
//! - Include a *situation*: an event, such as a turn, under given circumstances, such as while
//!   eating.
//! - Reach a *bound*, such as the largest board.
//!
//! Goals are listed in *groups*: the mistakes, the situations of each event, and the bounds.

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
/// How many lines are shown from the start of an abbreviated case.
const LONG_CASE_LINES_SHOWN: usize = 6;

messages! {
    enum AuditText {
        /// No case catches the mistake. `label` names the uncaught variant, if any.
        Missed { label: Message },
        /// No case within the limits can catch the mistake.
        Impossible,
        /// No case was found that catches the mistake, but one may exist.
        Undecided,
        /// Says in which files the goals of each subtask are listed.
        SeeReportFiles { mistakes: &'static str, goals: &'static str },
        /// A summary line prefixed with the subtask's name.
        SubtaskSummary { name: String, summary: Message },
        /// How many goals of a group are met. `total` leaves out the impossible goals.
        GoalsMet { met: String, total: usize, impossible: usize },
        /// How many apples and turns affect the answer.
        AffectingAnswer { apples: DecidingCount, turns: DecidingCount },
        /// Heading for missing goals, grouped under the commands that add them.
        MissingWithCommands,
        /// Heading for missing goals for which no case was found.
        MissingWithoutCase(Limits),
        /// Heading for goals with no known case and no proof that they are impossible.
        UndecidedGoals(Limits),
        /// Suggests running `audit --fix` on this folder.
        SuggestFix(String),
        /// Ends a shortened list of goals, and names the file that has the rest.
        MoreGoals { count: usize, file: &'static str },
        /// The closing line. `finding` is `Complete`, `CompleteExceptUnreachable` or
        /// `MissingCounts`.
        Summary { cases: usize, limits: Limits, finding: Message },
        /// The suite meets every goal.
        Complete,
        /// Nothing is missing, apart from impossible and undecided goals.
        CompleteExceptUnreachable { impossible: usize, undecided: usize },
        /// How many goals of each kind the suite misses.
        MissingCounts { mistakes: usize, situations: usize, bounds: usize },
        ReportFolder(PathBuf),
    }
}

/// Renders the result of an audit whose files are in `report_folder`. If the suite has subtasks,
/// only a summary of each subtask is shown, because all their tables would fill several screens.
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
        let mut covered = plain(AuditText::GoalsMet {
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
    let affecting_answer =
        AuditText::AffectingAnswer { apples: audit.tally.apples, turns: audit.tally.turns };
    format!("{}\n{affecting_answer}\n", align_table(&columns, rows))
}

/// Renders the missing goals under the commands that would add them, followed by the goals for
/// which no case was found.
fn missing_goals(report: &AuditReport, audit: &Audit) -> String {
    let mut text = String::new();
    if !audit.gaps.remedies.is_empty() {
        text += &format!("{}\n", plain(AuditText::MissingWithCommands).bold());
    }
    for command in report.suggested_commands(audit) {
        text += &format!("{}\n", plain(command.text));
        text += &goal_lines(command.goals_met, audit.limits);
    }

    // The goals for which no case was found are either all missed or all undecided, depending only
    // on the limits. So the status of the first goal selects the heading.
    if let Some(&first) = audit.gaps.undecided.first() {
        let heading = match audit.status(first) {
            GoalStatus::Missed => AuditText::MissingWithoutCase(audit.limits),
            _ => AuditText::UndecidedGoals(audit.limits),
        };
        text += &format!("{}\n", plain(heading).bold());
        text += &goal_lines(&audit.gaps.undecided, audit.limits);
    }
    text
}

/// Renders a line for each group of the goals `ids`. A line names all of its mistakes or bounds,
/// but only the first few situations.
fn goal_lines(ids: &[GoalId], limits: Limits) -> String {
    let mut text = String::new();
    for (group, members) in by_group(ids) {
        let mut names: Vec<_> = members.iter().map(|id| id.goal().name(limits)).collect();
        // Shorten the list only if that hides at least two situations, because "1 more" would be no
        // shorter than the name.
        if matches!(members[0].goal(), Goal::Situation(_))
            && names.len() > MAX_SITUATIONS_LISTED + 1
        {
            let count = names.len() - MAX_SITUATIONS_LISTED;
            names.truncate(MAX_SITUATIONS_LISTED);
            names.push(AuditText::MoreGoals { count, file: COVERAGE }.into());
        }
        // Separate the names with semicolons, because they can contain commas.
        let names: Vec<_> = names.iter().map(Message::to_string).collect();
        text += &format!("    {group}: {}\n", names.join("; "));
    }
    text
}

/// Renders a summary of each audit, a suggestion to run `--fix` if it could add cases, and the path
/// of the report's folder.
fn closing_lines(report: &AuditReport, report_folder: &Path) -> String {
    let mut text = String::new();
    for audit in report.audits {
        let line = match audit.subtask.clone() {
            Some(name) => AuditText::SubtaskSummary { name, summary: summary(audit).into() },
            None => summary(audit),
        };
        text += &format!("{line}\n");
    }
    if !report.suite.subtasks.is_empty() {
        text += &format!("{}\n", AuditText::SeeReportFiles { mistakes: MISTAKES, goals: COVERAGE });
    }

    // `--fix` can only add cases to a suite that is a single folder and not a judge's package.
    let can_add_cases = report.suite.paths == [report.suite_folder] && !report.suite.is_package;
    let has_cases_to_add = report.audits.iter().any(|audit| !audit.gaps.remedies.is_empty());
    if can_add_cases && has_cases_to_add {
        text +=
            &format!("{}\n", AuditText::SuggestFix(shell_word(&path_text(report.suite_folder))));
    }
    text += &format!("{}\n", AuditText::ReportFolder(report_folder.into()));
    text
}

/// Returns the line that says how many goals the audited cases miss.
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
        AuditText::MissingCounts { mistakes, situations, bounds }
    } else if impossible + undecided > 0 {
        AuditText::CompleteExceptUnreachable { impossible, undecided }
    } else {
        AuditText::Complete
    };
    AuditText::Summary { cases: audit.tally.cases, limits: audit.limits, finding: finding.into() }
}

/// Renders the text of `audit --list`: every mistake with its description and the smallest case
/// that catches each variant, and then every situation and every bound.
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

/// Formats a case with slashes in place of line breaks. The middle of a long case is left out.
fn on_one_line(case: &Case) -> String {
    let text = case.to_string();
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() >= LONG_CASE_LINES {
        lines.splice(LONG_CASE_LINES_SHOWN..lines.len() - 1, ["..."]);
    }
    lines.join(" / ")
}
