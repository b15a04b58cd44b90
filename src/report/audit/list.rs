//! The text of `audit --list`.

use super::{by_group, situations_and_bounds};
use crate::game::Limits;
use crate::mistakes::catalogue;

/// The fewest lines that would still be too many to show of a smallest case.
const TOO_MANY_LINES: usize = 40;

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
    let others = situations_and_bounds();
    let others = by_group(&others).map(|(group, ids)| {
        let names = ids
            .iter()
            .map(|id| format!("    {}\n", id.goal().name(limits)));
        format!("\n{group}\n{}", names.collect::<String>())
    });
    mistakes.chain(others).collect()
}
