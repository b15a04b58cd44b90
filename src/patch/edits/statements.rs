//! Edits of whole statements: deleting one, moving one, and changing how control leaves a loop or a
//! branch.

use super::clean_up::is_library_print;
use super::proposals::Proposals;
use crate::judge::Grammar;
use crate::patch::edit::EditKind::{Delete, Insert, Move, Substitute};
use crate::patch::edit::{Gap, Splice, dedented};
use crate::patch::syntax::{Code, Syntax};

/// A statement is moved past at most this many others.
const MAX_DISTANCE: usize = 6;

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    let gaps = gaps(syntax);
    for statement in syntax.all().filter(|code| code.is_statement() && !code.is_declaration()) {
        if can_remove(proposals, statement) {
            let line_count = statement.text().lines().count().min(6) as i32;
            proposals.add(Delete, 34 + 2 * line_count, [Splice::delete(statement)]);
            move_statement(proposals, statement, &gaps);
        }
        change_jump(proposals, statement);
        chain_branches(proposals, statement);
    }
    for &gap in &gaps {
        add_break(proposals, gap);
    }
}

/// Returns every place where a statement could be inserted and be reached.
pub fn gaps(syntax: &Syntax) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for statement in syntax.all().filter(|code| code.is_statement()) {
        let is_else_if = statement.is_if() && !statement.is_in_block();
        if is_else_if {
            continue;
        }
        if !statement.is_in_block() || !statement.previous_sibling().is_some_and(Code::is_statement)
        {
            gaps.push(Gap::Before(statement.id));
        }
        if !statement.is_jump() {
            gaps.push(Gap::After(statement.id));
        }
    }
    gaps
}

/// Returns the text with which `statement` can be inserted at `gap`. Returns `None` if a jump in it
/// would have nowhere to go, or if it is a compound statement of Python that would share a line.
pub fn movable_text(statement: Code, gap: Gap) -> Option<String> {
    let syntax = statement.syntax;
    let anchor = gap.anchor(syntax);
    let can_jump = statement.descendants().all(|code| match code.kind() {
        "return_statement" => anchor.function() == statement.function(),
        "break_statement" | "continue_statement" => {
            anchor.loops().next().is_some() && code.first_child().is_none()
        }
        _ => true,
    });
    let fits =
        !syntax.is_python() || statement.is_simple_statement() || anchor.is_alone_on_its_lines();
    (can_jump && fits).then(|| dedented(statement.text(), statement.indent()))
}

/// Tells whether deleting `statement` is worth trying: the source is likely to compile without it,
/// and it is not a no-op such as `pass`.
fn can_remove(proposals: &Proposals, statement: Code) -> bool {
    let is_docstring = statement.expression().is_some_and(Code::is_text_literal);
    let is_candidate = statement.is_simple_statement() || statement.is_if();
    if is_docstring || !is_candidate || statement.kind() == "pass_statement" {
        return false;
    }
    if !proposals.syntax.is_compiled() {
        return true;
    }

    // javac refuses a function that may end without returning its result, and the use of a variable
    // that was never assigned.
    let gives_result = statement.kind() == "return_statement" && statement.first_child().is_some();
    let gives_first_value = |assignment: Code| {
        let target = assignment.first_child().and_then(|name| proposals.variables.used_by(name));
        let declarator = target.and_then(|variable| variable.declared_at.parent());
        declarator.is_some_and(|declarator| {
            declarator.parent_is(&["local_variable_declaration"])
                && declarator.field(&["value"]).is_none()
        })
    };
    let is_last_of_function = statement.next_sibling().is_none()
        && statement.parent().and_then(Code::parent).is_some_and(Code::is_function);
    let mut assignments = statement.descendants().filter(|code| code.is_assignment());
    let initialises = assignments
        .any(|code| code.parts().any(|part| part.kind() == "=") && gives_first_value(code));
    let is_needed = initialises || (gives_result && is_last_of_function);
    !is_needed
}

/// Moves a statement within its block, out of its branch or loop, or into a neighbouring one.
fn move_statement(proposals: &mut Proposals, statement: Code, gaps: &[Gap]) {
    let syntax = proposals.syntax;
    let Some(block) = statement.parent().filter(|parent| parent.is_block()) else {
        return;
    };
    let is_nested = statement.loops().next().is_some() || statement.function().is_some();
    if statement.is_jump() || !is_nested {
        return;
    }

    let holder = block.statement();
    for &gap in gaps {
        let anchor = gap.anchor(syntax);
        // The neighbour is the statement of the same block that is, or holds, the anchor.
        let neighbour = anchor.self_and_ancestors().find(|outer| outer.parent() == Some(block));
        let base_cost = match neighbour {
            _ if statement.contains(anchor) || anchor.function() != statement.function() => {
                continue;
            }
            Some(neighbour) if neighbour == anchor => 36,
            Some(neighbour) if anchor.parent().and_then(Code::statement) == Some(neighbour) => {
                let is_at_edge = gap == Gap::Before(anchor.id) || anchor.next_sibling().is_none();
                if is_at_edge { 48 } else { continue }
            }
            None if Some(anchor) == holder => 40,
            None if holder.and_then(Code::previous_sibling) == Some(anchor) => 40,
            _ => continue,
        };

        let offset = gap.offset(syntax);
        let own = statement.range();
        let passed = block.children().filter(|other| {
            let range = other.range();
            (offset <= range.start && range.end <= own.start)
                || (own.end <= range.start && range.end <= offset)
        });
        let distance = passed.count();
        let stays_in_place = distance == 0 && neighbour == Some(anchor);
        if stays_in_place
            || distance > MAX_DISTANCE
            || !proposals.variables.can_copy_to(statement, offset)
        {
            continue;
        }
        if let Some(text) = movable_text(statement, gap) {
            let cost = base_cost + (distance + text.lines().count().min(8)) as i32;
            proposals.add(Move, cost, [Splice::delete(statement), Splice::Insert { gap, text }]);
        }
    }
}

fn change_jump(proposals: &mut Proposals, statement: Code) {
    if statement.loops().next().is_none() {
        return;
    }
    if statement.kind() == "continue_statement" {
        proposals.replace(Substitute, 40, statement, proposals.terminated("break"));
    } else if statement.kind() == "break_statement" {
        proposals.replace(Substitute, 48, statement, proposals.terminated("continue"));
        // A `break` after the answer leaves only the innermost loop.
        if statement.previous_sibling().is_some_and(is_library_print) {
            let exit = match proposals.syntax.grammar {
                Grammar::Python => "exit()",
                Grammar::C | Grammar::Cpp => "exit(0)",
                Grammar::Java => "System.exit(0)",
                Grammar::JavaScript => "process.exit()",
            };
            proposals.replace(Substitute, 26, statement, proposals.terminated(exit));
        }
    }
}

/// Adds a `break` at the end of a branch in a loop, or at the end of a `case`.
fn add_break(proposals: &mut Proposals, gap: Gap) {
    let anchor = gap.anchor(proposals.syntax);
    if gap != Gap::After(anchor.id) || anchor.next_sibling().is_some() {
        return;
    }
    let ends_case =
        anchor.parent_is(&["case_statement", "switch_block_statement_group", "switch_case"]);
    let holder = anchor.parent().and_then(Code::statement);
    let ends_branch = holder.is_some_and(Code::is_if) && anchor.loops().next().is_some();
    if ends_case || ends_branch {
        let cost = if ends_case || is_library_print(anchor) { 24 } else { 46 };
        let text = proposals.terminated("break");
        proposals.add(Insert, cost, [Splice::Insert { gap, text }]);
    }
}

/// Turns consecutive `if` statements into one chain of `else if`, so that at most one branch runs.
/// Also does the reverse, and splits such a chain into separate `if` statements.
fn chain_branches(proposals: &mut Proposals, statement: Code) {
    if !statement.is_if() {
        return;
    }
    let is_python = proposals.syntax.is_python();
    for clause in statement.children().filter(|part| part.kind() == "elif_clause") {
        proposals.add(
            Substitute,
            42,
            Vec::from_iter(clause.parts().take(1).map(|word| Splice::replace(word, "if"))),
        );
    }
    if let Some(alternative) = statement.field(&["alternative"]).filter(|_| !is_python)
        && alternative.text().trim_start_matches("else").trim_start().starts_with("if")
    {
        let keywords = statement.parts().chain(alternative.parts());
        let keyword = keywords.filter(|part| part.kind() == "else").take(1);
        proposals.add(
            Substitute,
            42,
            Vec::from_iter(keyword.map(|word| Splice::replace(word, ""))),
        );
    }

    let is_open_if = |code: Code| {
        code.is_if()
            && code.field(&["alternative"]).is_none_or(|other| other.kind() == "elif_clause")
    };
    let starts_run = is_open_if(statement) && !statement.previous_sibling().is_some_and(is_open_if);
    if !starts_run || !statement.is_in_block() {
        return;
    }
    let chained = if is_python { "elif" } else { "else if" };
    let mut splices = Vec::new();
    let mut current = statement;
    while is_open_if(current)
        && let Some(next) = current.next_sibling().filter(|next| next.is_if())
    {
        splices.extend(next.parts().take(1).map(|keyword| Splice::replace(keyword, chained)));
        current = next;
    }
    for splice in &splices {
        proposals.add_with_own_build(Substitute, 44, [splice.clone()]);
    }
    if !splices.is_empty() {
        proposals.add_with_own_build(Substitute, 40, splices);
    }
}
