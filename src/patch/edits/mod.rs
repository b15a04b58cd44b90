//! Listing the edits that a source's syntax suggests, with the likeliest first.
//!
//! Each submodule proposes one family of edits, and gives each edit a *cost*. The costs are on one
//! scale: about 15 for a construct that is nearly always a bug, 30 for a common slip, and 60 for a
//! change that is merely possible. They decide the order of the search, and so which patch is shown
//! if several would do. They never decide whether a patch is right.

mod bounds;
mod clean_up;
mod conditions;
mod copies;
mod idioms;
mod operands;
mod proposals;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{HashMap, HashSet};

pub use proposals::Clues;
use proposals::Proposals;

use super::edit::{Edit, EditKind, Splice};
use super::switchboard::can_switch;
use super::syntax::Syntax;
use super::variables::Variables;

/// The discount for an edit of a kind that the diagnosis suggests.
const HINT_DISCOUNT: i32 = 20;
/// The discount for an edit of the line at which the solver crashes.
const LINE_DISCOUNT: i32 = 10;
/// The extra cost of an edit that needs its own build in a compiled language. Testing such an edit
/// takes as long as testing a thousand edits that share a build. Very likely edits are exempt.
const BUILD_SURCHARGE: i32 = 35;
const VERY_LIKELY_COST: i32 = 15;

/// Returns the distinct edits of the source, in the order in which to try them.
pub fn edits_for(syntax: &Syntax, clues: &Clues) -> Vec<Edit> {
    let variables = &Variables::of(syntax);
    let mut proposals = Proposals { syntax, variables, clues, edits: Vec::new() };
    clean_up::propose(&mut proposals);
    idioms::propose(&mut proposals);
    bounds::propose(&mut proposals);
    tokens::propose(&mut proposals);
    conditions::propose(&mut proposals);
    operands::propose(&mut proposals);
    copies::propose(&mut proposals);
    statements::propose(&mut proposals);

    let mut edits = proposals.edits;
    edits.extend(repeated_edits(syntax, &edits));
    for edit in &mut edits {
        edit.needs_own_build |= !can_switch(syntax, edit);
        edit.cost -= discount(syntax, edit, clues);
        let is_very_likely = edit.cost <= VERY_LIKELY_COST
            && matches!(edit.kind, EditKind::RaiseBound | EditKind::Idiom | EditKind::CleanUp);
        if edit.needs_own_build && syntax.is_compiled() && !is_very_likely {
            edit.cost += BUILD_SURCHARGE;
        }
    }
    put_deletions_first(syntax, &mut edits);
    edits.sort_by_key(|edit| edit.cost);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.splices.clone()));
    edits
}

/// Makes the deletion of a statement cheaper than any change of a token within it. Such a change
/// may pass only because it disables the statement, and then the deletion is the clearer patch.
fn put_deletions_first(syntax: &Syntax, edits: &mut [Edit]) {
    let mut cheapest_change: HashMap<usize, i32> = HashMap::new();
    for edit in edits.iter() {
        let changes_token =
            matches!(edit.kind, EditKind::Constant | EditKind::OffByOne | EditKind::Substitute);
        if let Some(statement) = edit.splices[0].place(syntax).statement().filter(|_| changes_token)
        {
            let cost = cheapest_change.entry(statement.id).or_insert(edit.cost);
            *cost = edit.cost.min(*cost);
        }
    }
    for edit in edits {
        if let [Splice::Delete { statement }] = edit.splices[..]
            && let Some(change_cost) = cheapest_change.get(&statement)
        {
            edit.cost = edit.cost.min(change_cost - 1);
        }
    }
}

fn discount(syntax: &Syntax, edit: &Edit, clues: &Clues) -> i32 {
    let is_at_line = |line: u32| {
        let mut places = edit.splices.iter().map(|splice| splice.place(syntax));
        places.any(|place| syntax.line_number(place.range().start) == line)
    };
    HINT_DISCOUNT * i32::from(clues.hints.contains(&edit.kind))
        + LINE_DISCOUNT * i32::from(clues.line.is_some_and(is_at_line))
}

/// The places in which an author is likely to have made the same mistake more than once.
#[derive(PartialEq, Eq, Hash)]
enum Repetition {
    /// In one statement or condition, as with the two sizes in `a[100][100]`.
    InStatement(usize),
    /// In each copy of an expression, as in a loop that was pasted twice.
    InCopiesOf(String),
    /// Everywhere, as with a size that several arrays and loops repeat.
    Everywhere,
}

/// Combines the edits that make the same replacement in several places into one edit each.
fn repeated_edits(syntax: &Syntax, edits: &[Edit]) -> Vec<Edit> {
    let mut group_indices = HashMap::new();
    let mut groups: Vec<Edit> = Vec::new();
    for edit in edits {
        let [splice @ Splice::Replace { node, text }] = &edit.splices[..] else {
            continue;
        };
        let code = syntax.node(*node);
        let Some(parent) = code.parent() else {
            continue;
        };
        let holder = code.ancestors().find(|outer| {
            outer.is_statement() || outer.is_declaration() || outer.kind() == "elif_clause"
        });
        let mut repetitions = vec![Repetition::InStatement(holder.unwrap_or(parent).id)];
        if !parent.text().contains('\n') {
            repetitions.push(Repetition::InCopiesOf(parent.compact_text()));
        }
        if edit.kind == EditKind::RaiseBound {
            repetitions.push(Repetition::Everywhere);
        }

        for repetition in repetitions {
            // If one size of an array is too small, the others mostly are as well.
            let is_all_sizes = edit.kind == EditKind::RaiseBound
                && matches!(repetition, Repetition::InStatement(_));
            let cost = if is_all_sizes { edit.cost - 1 } else { edit.cost + 2 };
            let key = (repetition, edit.kind, code.text(), text);
            let index = *group_indices.entry(key).or_insert_with(|| {
                groups.push(Edit { splices: Vec::new(), cost, ..edit.clone() });
                groups.len() - 1
            });
            if !groups[index].splices.contains(splice) {
                groups[index].splices.push(splice.clone());
            }
        }
    }
    groups.retain(|group| group.splices.len() > 1);
    groups
}
