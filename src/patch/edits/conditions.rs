//! Edits of conditions: dropping, negating or adding a part, and guarding an access that may be out
//! of range.

use super::operands::operand_lists;
use super::proposals::{Proposals, as_operand, distinct_by, has_side_effects};
use crate::judge::Grammar;
use crate::patch::edit::EditKind::{Delete, Guard, Insert, RaiseBound, Substitute};
use crate::patch::edit::with_replaced;
use crate::patch::syntax::Code;
use crate::patch::variables::NUMBER;

/// The methods that read or remove an element, and so fail on an empty container.
const ELEMENT_METHODS: [&str; 16] = [
    "front",
    "back",
    "top",
    "pop",
    "popleft",
    "pop_front",
    "shift",
    "peek",
    "peekFirst",
    "peekLast",
    "poll",
    "pollFirst",
    "getFirst",
    "element",
    "remove",
    "removeFirst",
];

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    for code in syntax.all() {
        if let Some(chain) = code.binary().filter(|binary| binary.is_logical()) {
            proposals.replace(Delete, 40, code, chain.left.text());
            proposals.replace(Delete, 40, code, chain.right.text());
            if !code.parent().and_then(Code::binary).is_some_and(|outer| outer.is_logical()) {
                extend_chain(proposals, code, chain.operator.text());
            }
        }
        let is_negation = code.kind() == "not_operator"
            || (code.kind() == "unary_expression" && code.text().starts_with('!'));
        if let Some(operand) = code.first_child().filter(|_| is_negation) {
            proposals.replace(Substitute, 38, code, operand.text());
        }
        if let Some(condition) = code.condition().filter(|code| code.kind() != "empty_statement") {
            change_condition(proposals, code, condition);
        }
        if code.is_statement() && code.kind() == "expression_statement" {
            guard_statement(proposals, code);
        }
    }
}

fn change_condition(proposals: &mut Proposals, holder: Code, condition: Code) {
    let syntax = proposals.syntax;
    let is_always_true = ["True", "true", "1"].contains(&condition.text());
    if holder.kind() == "while_statement" && !is_always_true {
        let always = match syntax.grammar {
            Grammar::Python => "True",
            Grammar::C => "1",
            _ => "true",
        };
        let kind = if condition.binary().is_some_and(|binary| binary.is_inequality()) {
            RaiseBound
        } else {
            Delete
        };
        proposals.replace(kind, 21, condition, always);
    }
    let is_comparison = condition.binary().is_some_and(|binary| binary.is_equality());
    if holder.is_if() && !is_comparison {
        let not = if syntax.is_python() { "not " } else { "!" };
        proposals.replace(Substitute, 46, condition, format!("{not}{}", as_operand(condition)));
    }

    let needs_parentheses = condition.binary().is_some_and(|binary| binary.is(&["||", "or"]));
    let guarded =
        if needs_parentheses { as_operand(condition) } else { condition.text().to_owned() };
    for (position, guard) in (0..).zip(guards_for(proposals, condition)) {
        let text = format!("{guard} {} {guarded}", proposals.and());
        proposals.replace(Guard, 30 + position.min(12), condition, text);
    }
}

/// Proposes to wrap a statement in an `if` that tests whether the element that it accesses exists.
fn guard_statement(proposals: &mut Proposals, statement: Code) {
    let is_python = proposals.syntax.is_python();
    if statement.loops().next().is_none() || (is_python && !statement.is_alone_on_its_lines()) {
        return;
    }
    for guard in guards_for(proposals, statement).into_iter().take(2) {
        let text = statement.text();
        let guarded =
            if is_python { format!("if {guard}: {text}") } else { format!("if ({guard}) {text}") };
        // Without braces, the new `if` would take over an `else` that follows.
        if statement.is_in_block() {
            proposals.replace(Guard, 42, statement, guarded);
        }
    }
}

/// Returns the tests that could make the accesses in `code` safe, with the likeliest first.
fn guards_for(proposals: &Proposals, code: Code) -> Vec<String> {
    let variables = proposals.variables;
    let mut guards = Vec::new();
    let mut by_count = Vec::new();
    for access in code.descendants() {
        let call = access.call();
        let container = call.and_then(|call| call.object).or(access.first_child());
        let Some(container) = container.filter(|&name| variables.used_by(name).is_some()) else {
            continue;
        };
        let index = match call {
            Some(call) if call.is(&["get", "at", "charAt"]) => call.arguments.first_child(),
            Some(call) if call.is(&ELEMENT_METHODS) => None,
            None if access.is_subscript() => access.index(),
            _ => continue,
        };
        match index.filter(|index| index.integer().is_none()) {
            None => guards.extend(is_not_empty(proposals, container)),
            Some(index) if !has_side_effects(index) => {
                let index = index.text();
                guards.extend(
                    length(proposals, container).map(|length| format!("{index} < {length}")),
                );
                if proposals.syntax.is_python() {
                    guards.push(format!("{index} in {}", container.text()));
                }
                let sizes = size_variables(proposals, container, code);
                by_count.extend(sizes.map(|size| format!("{index} < {size}")));
            }
            Some(_) => {}
        }
    }
    distinct_by(guards.into_iter().chain(by_count), String::clone)
}

/// Returns the variables that may hold the size of `container`: those in the condition or the range
/// of a loop that uses the container.
fn size_variables<'a>(
    proposals: &Proposals<'a>,
    container: Code,
    at: Code,
) -> impl Iterator<Item = &'a str> {
    let variables = proposals.variables;
    let uses = proposals.syntax.all().filter(|code| code.text() == container.text());
    let heads = uses.filter_map(|code| code.loops().next()?.field(&["condition", "right"]));
    let names = heads.flat_map(Code::descendants).filter(|&name| {
        variables.used_by(name).is_some_and(|used| used.type_name == NUMBER)
            && variables.can_copy_to(name, at.range().start)
    });
    distinct_by(names.map(Code::text), |&name| name).into_iter()
}

/// Returns the expression for the number of elements, if the container knows that number.
fn length(proposals: &Proposals, container: Code) -> Option<String> {
    let name = container.text();
    let is_array = proposals.variables.type_of(container).ends_with("[]");
    match proposals.syntax.grammar {
        Grammar::Python => Some(format!("len({name})")),
        Grammar::JavaScript => Some(format!("{name}.length")),
        Grammar::Java if is_array => Some(format!("{name}.length")),
        Grammar::Java | Grammar::Cpp if !is_array => Some(format!("{name}.size()")),
        _ => None,
    }
}

fn is_not_empty(proposals: &Proposals, container: Code) -> Option<String> {
    let name = container.text();
    match proposals.syntax.grammar {
        _ if proposals.variables.type_of(container).ends_with("[]") => None,
        Grammar::Python => Some(name.to_owned()),
        Grammar::JavaScript => Some(format!("{name}.length > 0")),
        Grammar::Java => Some(format!("!{name}.isEmpty()")),
        Grammar::Cpp => Some(format!("!{name}.empty()")),
        Grammar::C => None,
    }
}

/// Adds the test that a chain such as `x < 0 || x >= n || y >= n` lacks, by repeating one of its
/// tests for the other coordinate.
fn extend_chain(proposals: &mut Proposals, chain: Code, operator: &str) {
    let pairs =
        operand_lists(proposals.syntax).into_iter().filter_map(|list| match list.operands[..] {
            [one, other] if one.is_name() && other.is_name() => Some([one.text(), other.text()]),
            _ => None,
        });
    let pairs = distinct_by(pairs, |&pair| pair);
    let present = chain.compact_text();
    for test in
        chain.descendants().filter(|code| code.binary().is_some_and(|test| test.is_inequality()))
    {
        for name in test.children().filter(|operand| operand.is_name()) {
            let partners = pairs.iter().filter(|pair| pair.contains(&name.text())).flatten();
            for &partner in partners.filter(|&&partner| present.contains(partner)) {
                let added = with_replaced(test, [(name, partner)]);
                if !present.contains(&added.replace(' ', "")) {
                    proposals.replace(
                        Insert,
                        32,
                        test,
                        format!("{} {operator} {added}", test.text()),
                    );
                }
            }
        }
    }
}
