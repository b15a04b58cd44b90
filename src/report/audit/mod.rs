//! The report of an audit, with the commands that would fill its gaps.

mod list;
mod tables;
mod terminal;

use std::path::Path;

pub use list::list_goals;
pub use tables::{COVERAGE, MISTAKE_COLUMNS, MISTAKES};

use super::Bom;
use super::wording::shell_word;
use crate::audit::Audit;
use crate::coverage::{Goal, GoalId};
use crate::files::text::path_text;
use crate::game::Limits;
use crate::generate::Remedy;
use crate::suite::Suite;

pub struct AuditReport<'a> {
    pub audit: &'a Audit,
    /// The folder that the remedies should add their cases to.
    pub suite: &'a Path,
    pub cases: &'a Suite,
    pub bom: Bom,
}

impl AuditReport<'_> {
    /// Each remedy with the command that writes its case to a new folder of its own.
    fn commands(&self) -> Vec<(&Remedy, String)> {
        let folders = (1..).map(|number| self.suite.join(format!("extra-{number}")));
        let vacant = folders.filter(|folder| !folder.exists());
        let remedies = self.audit.remedies.iter().zip(vacant);
        remedies
            .map(|(remedy, folder)| (remedy, command(remedy, &folder)))
            .collect()
    }
}

fn command(
    Remedy {
        generator, seed, ..
    }: &Remedy,
    folder: &Path,
) -> String {
    let mut words = vec![format!(
        "baem gen --family {} --seed {seed}",
        generator.name()
    )];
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
    words.push(format!("--out {}", shell_word(&path_text(folder))));
    words.join(" ")
}

fn situations_and_bounds() -> Vec<GoalId> {
    let others = GoalId::all().filter(|id| !matches!(id.goal(), Goal::Mistake(..)));
    others.collect()
}

fn by_group(ids: &[GoalId]) -> impl Iterator<Item = (&'static str, &[GoalId])> {
    let groups = ids.chunk_by(|a, b| a.goal().group() == b.goal().group());
    groups.map(|ids| (ids[0].goal().group(), ids))
}
