//! An audit as text for a terminal.

use std::path::Path;

use console::style;

use super::{AuditReport, COVERAGE, by_group, situations_and_bounds};
use crate::coverage::{Goal, GoalId};
use crate::files::printable::{counted, escape_controls};
use crate::files::text::path_text;
use crate::game::Limits;

const SITUATIONS_NAMED: usize = 2;

impl AuditReport<'_> {
    /// `folder` is where the report's files are.
    pub fn render(&self, folder: &Path) -> String {
        let blocks = [
            self.mistakes(),
            self.groups(),
            self.missing(),
            self.verdict(folder),
        ];
        let blocks: Vec<_> = blocks
            .into_iter()
            .filter(|block| !block.is_empty())
            .collect();
        blocks.join("\n")
    }

    fn mistakes(&self) -> String {
        let header = format!("{:23}  caught by  first case", "mistake");
        let rows = self
            .audit
            .least_caught_variants()
            .map(|(id, mistake, variant)| {
                let (cases, first) = self.audit.of_goal(id);
                let first = match (cases, variant.label.as_str()) {
                    (0, "") => style("missed").red().to_string(),
                    (0, label) => style(format!("missed: {label}")).red().to_string(),
                    _ => escape_controls(first),
                };
                format!("{:23}  {cases:9}  {first}\n", mistake.name)
            });
        format!("{}\n{}", style(header).bold(), rows.collect::<String>())
    }

    fn groups(&self) -> String {
        let header = format!("{:36}  covered", "situations and bounds");
        let others = situations_and_bounds();
        let rows = by_group(&others).map(|(group, ids)| {
            let met = ids
                .iter()
                .filter(|&&id| self.audit.of_goal(id).0 > 0)
                .count();
            let share = style(format!("{met:2} of {}", ids.len()));
            format!(
                "{group:36}  {}\n",
                if met < ids.len() { share.red() } else { share }
            )
        });
        format!(
            "{}\n{}\nApples that decide the answer: {}. Turns that do: {}.\n",
            style(header).bold(),
            rows.collect::<String>(),
            self.audit.tally.apples,
            self.audit.tally.turns,
        )
    }

    fn missing(&self) -> String {
        let limits = self.audit.limits;
        let mut text = String::new();
        if !self.audit.remedies.is_empty() {
            text += &format!(
                "{}\n",
                style("Missing, under the command that supplies it:").bold()
            );
        }
        for (remedy, command) in self.commands() {
            text += &format!("{}\n", escape_controls(&command));
            text += &goal_lines(&remedy.supplies, limits);
        }
        let unsupplied = self.audit.unsupplied();
        if !unsupplied.is_empty() {
            let heading = format!("Missing, and no case was found for it under `{limits}`:");
            text += &format!(
                "{}\n{}",
                style(heading).bold(),
                goal_lines(&unsupplied, limits)
            );
        }
        text
    }

    fn verdict(&self, folder: &Path) -> String {
        let findings: Vec<GoalId> = self.audit.findings().collect();
        let count =
            |is_kind: fn(Goal) -> bool| findings.iter().filter(|id| is_kind(id.goal())).count();
        let variants = self.audit.least_caught_variants();
        let counts = [
            variants.filter(|(id, ..)| findings.contains(id)).count(),
            count(|goal| matches!(goal, Goal::Situation(_))),
            count(|goal| matches!(goal, Goal::Bound(_))),
        ];
        let finding = match counts {
            [0, 0, 0] if self.audit.unsupplied().is_empty() => "nothing is missing".to_owned(),
            [0, 0, 0] => "nothing within reach is missing".to_owned(),
            [mistakes, situations, bounds] => format!(
                "{}, {} and {} are missing",
                counted(mistakes, "mistake"),
                counted(situations, "situation"),
                counted(bounds, "bound")
            ),
        };
        format!(
            "{} under `{}`: {finding}.\nReport: {}\n",
            counted(self.audit.tally.cases, "case"),
            self.audit.limits,
            escape_controls(&path_text(folder))
        )
    }
}

/// A line for each group. Mistakes and bounds are all named, and situations only the first few.
fn goal_lines(ids: &[GoalId], limits: Limits) -> String {
    let lines = by_group(ids).map(|(group, ids)| {
        let mut names: Vec<_> = ids.iter().map(|id| id.goal().name(limits)).collect();
        if matches!(ids[0].goal(), Goal::Situation(_)) && names.len() > SITUATIONS_NAMED + 1 {
            let rest = names.split_off(SITUATIONS_NAMED);
            names.push(format!("{} more in {COVERAGE}", rest.len()));
        }
        format!("    {group}: {}\n", names.join("; "))
    });
    lines.collect()
}
