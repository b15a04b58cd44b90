//! The report of an audit, with the commands that would fill its gaps.

mod list;
mod tables;
mod terminal;

use std::path::Path;

pub use list::list_goals;
pub use tables::{COVERAGE, MISTAKE_COLUMNS, MISTAKES, tables};

use super::Flavour;
use crate::audit::Audit;
use crate::coverage::{Goal, GoalId};
use crate::files::text::path_text;
use crate::game::Limits;
use crate::generate::Remedy;

pub struct AuditReport<'a> {
    pub audit: &'a Audit,
    /// The folder that the remedies should add their cases to.
    pub suite: &'a Path,
    pub flavour: Flavour,
}

impl AuditReport<'_> {
    /// What makes the case of a remedy. `number` counts from 1, and gives each its own folder.
    fn command(&self, remedy: &Remedy, number: usize) -> String {
        let Remedy {
            generator, seed, ..
        } = remedy;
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

fn situations_and_bounds() -> Vec<GoalId> {
    let others = GoalId::all().filter(|id| !matches!(id.goal(), Goal::Mistake(..)));
    others.collect()
}

fn by_group(ids: &[GoalId]) -> impl Iterator<Item = (&'static str, &[GoalId])> {
    let groups = ids.chunk_by(|a, b| a.goal().group() == b.goal().group());
    groups.map(|ids| (ids[0].goal().group(), ids))
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), Into::into)
}
