//! The text of `audit --list`.

use crate::coverage::{by_group, situations_and_bounds};
use crate::game::Limits;
use crate::mistakes::catalogue;

/// A smallest case with this many lines is shortened.
const TOO_MANY_LINES: usize = 40;

/// Every mistake with its sentence and smallest case, every situation and every bound.
pub fn list_goals(limits: Limits) -> String {
    let mut text = String::new();
    for mistake in catalogue() {
        text += &format!("{}  {}\n", mistake.name, mistake.sentence());
        for variant in &mistake.variants {
            let case = variant.smallest.to_string();
            let mut lines: Vec<_> = case.lines().collect();
            if lines.len() >= TOO_MANY_LINES {
                lines.splice(6..lines.len() - 1, ["..."]);
            }
            let label = variant.label.as_ref().map(|label| format!("  ({label})"));
            text += &format!("    {}{}\n", lines.join(" / "), label.unwrap_or_default());
        }
    }
    for (group, ids) in by_group(&situations_and_bounds()) {
        text += &format!("\n{group}\n");
        text.extend((ids.iter()).map(|id| format!("    {}\n", id.goal().name(limits))));
    }
    text
}
