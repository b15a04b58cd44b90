//! An audit as CSV files and as text for a terminal.

use std::io::{self, Write};
use std::path::Path;

use console::style;

use super::destination::CsvFile;
use super::{Flavour, Sheet};
use crate::audit::Audit;
use crate::coverage::{Goal, GoalId};
use crate::files::printable::{counted, escape_controls};
use crate::files::text::path_text;
use crate::game::Limits;
use crate::generate::Remedy;
use crate::mistakes::catalogue;

pub(super) const MISTAKES: &str = "audit.csv";
pub(super) const MISTAKE_COLUMNS: [&str; 3] = ["mistake", "caught_by", "first_case"];
pub(super) const COVERAGE: &str = "coverage.csv";
/// The fewest lines that would still be too many to show of a smallest case.
const TOO_MANY_LINES: usize = 40;
const SITUATIONS_NAMED: usize = 2;

pub struct AuditReport<'a> {
    pub audit: &'a Audit,
    /// The folder that the remedies should add their cases to.
    pub suite: &'a Path,
    pub flavour: Flavour,
}

pub(super) fn tables<'a>() -> [CsvFile<AuditReport<'a>>; 2] {
    [(MISTAKES, write_mistakes), (COVERAGE, write_coverage)]
}

fn write_mistakes(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let [mistake, caught_by, first_case] = MISTAKE_COLUMNS;
    let mut sheet = Sheet::new(
        out,
        [mistake, caught_by, first_case, "variant"],
        report.flavour,
    )?;
    for (id, mistake, variant) in report.audit.least_caught_variants() {
        let (cases, first) = report.audit.standing(id);
        sheet.row([&mistake.name, &cases.to_string(), first, &variant.label])?;
    }
    sheet.finish()
}

fn write_coverage(report: &AuditReport, out: &mut dyn Write) -> io::Result<()> {
    let columns = ["group", "goal", "met_by", "first_case", "remedy"];
    let mut sheet = Sheet::new(out, columns, report.flavour)?;
    for id in GoalId::all() {
        let (cases, first) = report.audit.standing(id);
        let mut remedies = report.audit.remedies.iter().zip(1..);
        let remedy = remedies.find(|(remedy, _)| remedy.supplies.contains(&id));
        let command = remedy.map(|(remedy, number)| report.command(remedy, number));
        let (goal, cases) = (id.goal(), cases.to_string());
        let name = goal.name(report.audit.limits);
        sheet.row([
            goal.group(),
            &name,
            &cases,
            first,
            &command.unwrap_or_default(),
        ])?;
    }
    sheet.finish()
}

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
                let (cases, first) = self.audit.standing(id);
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
        let others = GoalId::all().filter(|id| !matches!(id.goal(), Goal::Mistake(..)));
        let others: Vec<GoalId> = others.collect();
        let rows = by_group(&others).map(|(group, ids)| {
            let met = ids
                .iter()
                .filter(|&&id| self.audit.standing(id).0 > 0)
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
        for (remedy, number) in self.audit.remedies.iter().zip(1..) {
            text += &format!("{}\n", escape_controls(&self.command(remedy, number)));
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
        let mut counts = [0; 3];
        for id in self.audit.findings() {
            counts[match id.goal() {
                Goal::Mistake(..) => continue,
                Goal::Situation(_) => 1,
                Goal::Bound(_) => 2,
            }] += 1;
        }
        let variants = self.audit.least_caught_variants();
        counts[0] = variants
            .filter(|(id, ..)| self.audit.findings().any(|it| it == *id))
            .count();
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

    fn command(
        &self,
        Remedy {
            generator, seed, ..
        }: &Remedy,
        number: usize,
    ) -> String {
        let mut words = vec!["baem gen --family".to_owned(), generator.name().to_owned()];
        words.push(format!("--seed {seed}"));
        let ranges = generator.ranges().to_string();
        words.extend(
            ranges
                .split_whitespace()
                .map(|range| format!("--{}", range.replace('=', " "))),
        );
        if generator.limits() != Limits::BOJ {
            words.push(format!(
                "--limits {}",
                shell_word(&generator.limits().to_string())
            ));
        }
        let mut folders = (1..).map(|number| self.suite.join(format!("extra-{number}")));
        let vacant = folders
            .by_ref()
            .filter(|folder| !folder.exists())
            .nth(number - 1);
        words.extend(vacant.map(|folder| format!("--out {}", shell_word(&path_text(&folder)))));
        words.join(" ")
    }
}

/// Every mistake with its sentence and smallest case, every situation and every bound.
pub fn list_goals(limits: Limits) -> String {
    let mistakes = catalogue().iter().map(|mistake| {
        let variants = mistake.variants.iter();
        let cases = variants.map(|variant| {
            let text = variant.smallest.to_string();
            let mut lines: Vec<_> = text.lines().collect();
            if lines.len() >= TOO_MANY_LINES {
                lines.splice(6..lines.len() - 1, ["..."]);
            }
            let label = match variant.label.as_str() {
                "" => String::new(),
                label => format!("  ({label})"),
            };
            format!("    {}{label}\n", lines.join(" / "))
        });
        format!(
            "{}  {}\n{}",
            mistake.name,
            mistake.sentence,
            cases.collect::<String>()
        )
    });
    let others = GoalId::all().filter(|id| !matches!(id.goal(), Goal::Mistake(..)));
    let others: Vec<GoalId> = others.collect();
    let others = by_group(&others).map(|(group, ids)| {
        let names = ids
            .iter()
            .map(|id| format!("    {}\n", id.goal().name(limits)));
        format!("\n{group}\n{}", names.collect::<String>())
    });
    mistakes.chain(others).collect()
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

fn by_group(ids: &[GoalId]) -> impl Iterator<Item = (&'static str, &[GoalId])> {
    let groups = ids.chunk_by(|a, b| a.goal().group() == b.goal().group());
    groups.map(|ids| (ids[0].goal().group(), ids))
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), Into::into)
}
