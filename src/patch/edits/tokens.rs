//! Edits of one token: a number, a string, an operator, a variable, a member or a method.

use std::collections::HashSet;

use super::clean_up::is_library_print;
use super::operands::operand_lists;
use super::proposals::{Proposals, distinct_by};
use crate::patch::edit::EditKind::{Constant, OffByOne, Substitute};
use crate::patch::syntax::Code;
use crate::patch::variables::{NUMBER, Variable, is_assigned_in_python};

/// Each operator, with the operators that the author may have meant instead.
const OPERATORS: [(&str, &[&str]); 23] = [
    ("<", &[">", "!=", "=="]),
    ("<=", &[">=", "=="]),
    (">", &["<", "!=", "=="]),
    (">=", &["<=", "=="]),
    ("==", &["!=", ">=", "<=", ">"]),
    ("!=", &["==", "<", ">"]),
    ("===", &["!==", ">=", "<=", "=="]),
    ("!==", &["===", "<", ">"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["%", "*"]),
    ("//", &["%", "/"]),
    ("%", &["/"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("+=", &["-=", "="]),
    ("-=", &["+=", "="]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("&", &["&&"]),
];

/// Comparisons that differ only at their boundary.
const BOUNDARY_PAIRS: [[&str; 2]; 2] = [["<", "<="], [">", ">="]];

/// Functions and methods that are easily taken for each other.
const METHOD_PAIRS: [[&str; 2]; 5] =
    [["min", "max"], ["front", "back"], ["peek", "poll"], ["floor", "ceil"], ["any", "all"]];

/// Methods that work on opposite ends of a double-ended queue.
const DEQUE_PAIRS: [[&str; 2]; 15] = [
    ["pop", "popleft"],
    ["append", "appendleft"],
    ["push_back", "push_front"],
    ["pop_back", "pop_front"],
    ["addFirst", "addLast"],
    ["addFirst", "add"],
    ["offerFirst", "offerLast"],
    ["offerFirst", "offer"],
    ["pollFirst", "pollLast"],
    ["poll", "pollLast"],
    ["peekFirst", "peekLast"],
    ["peek", "peekLast"],
    ["getFirst", "getLast"],
    ["removeFirst", "removeLast"],
    ["remove", "removeLast"],
];
const JAVASCRIPT_PAIRS: [[&str; 2]; 2] = [["pop", "shift"], ["push", "unshift"]];

/// The most strings, variables or members that are tried in the place of one.
const MAX_ALTERNATIVES: usize = 24;

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    let words = short_words(proposals);
    let partners = partner_names(proposals);
    for code in syntax.all() {
        if let Some(value) = code.integer() {
            change_number(proposals, code, value);
        } else if code.is_text_literal() {
            change_word(proposals, code, &words);
        } else if code.is(&["true", "false"])
            && code.statement().and_then(Code::condition) != Some(code)
        {
            let pair = if syntax.is_python() { ["True", "False"] } else { ["true", "false"] };
            for other in counterparts(&[pair], code.text()) {
                proposals.replace(Constant, 32, code, other);
            }
        }
        change_operators(proposals, code);
        change_variable(proposals, code, &partners);
        change_method(proposals, code);
        change_member(proposals, code);
        shift_by_one(proposals, code);
    }
}

/// Returns the other half of each pair that has `word`.
fn counterparts<'p>(pairs: &'p [[&'p str; 2]], word: &'p str) -> impl Iterator<Item = &'p str> {
    let pairs = pairs.iter().filter(move |pair| pair.contains(&word));
    pairs.flatten().copied().filter(move |&other| other != word)
}

fn change_number(proposals: &mut Proposals, code: Code, value: i64) {
    let follows_sign = proposals.syntax.text[..code.range().start].ends_with(['-', '+']);
    let mut change_to = |kind, cost, other: i64| {
        if other >= 0 || !follows_sign {
            proposals.replace(kind, cost, code, other.to_string());
        }
    };
    // A large number is mostly a bound. Changing it by one is tried late, because `bounds.rs`
    // raises it by a safer margin.
    let cost = if value.unsigned_abs() < 10 { 30 } else { 64 };
    change_to(OffByOne, cost, value.saturating_add(1));
    change_to(OffByOne, cost + i32::from(value == 0) * 6, value.saturating_sub(1));
    if value.unsigned_abs() < 10 {
        change_to(Constant, 34, -value);
        for other in [0_i64, 1, 2, 3, -1] {
            change_to(Constant, if other.abs_diff(value) == 1 { 34 } else { 44 }, other);
        }
    }

    let variables = proposals.variables;
    let numbers =
        variables.visible_at(code.range().start).filter(|other| other.type_name == NUMBER);
    let is_compared =
        code.parent().and_then(Code::binary).is_some_and(|outer| outer.is_inequality());
    for variable in numbers.take(MAX_ALTERNATIVES) {
        if value == 1 && ["l", "I", "L", "i"].contains(&variable.name) {
            proposals.replace(Substitute, 28, code, variable.name);
        } else if is_compared || value.unsigned_abs() > 3 {
            proposals.replace(Substitute, 58, code, variable.name);
        }
    }
}

/// Returns the short words that the failing case or the source's strings have, such as `D` or
/// `YES`.
fn short_words<'a>(proposals: &Proposals<'a>) -> Vec<&'a str> {
    let literals = proposals.syntax.all().filter(|code| code.is_text_literal());
    let from_source = literals.map(|literal| literal.text().trim_matches(['"', '\'']));
    let words = proposals.clues.case_text.split_whitespace().chain(from_source);
    let mut words = distinct_by(words.filter(|word| is_short_word(word)), |&word| word);
    words.truncate(MAX_ALTERNATIVES);
    words
}

fn is_short_word(word: &str) -> bool {
    (1..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn change_word(proposals: &mut Proposals, literal: Code, words: &[&str]) {
    let old = literal.text().trim_matches(['"', '\'']);
    if is_short_word(old) {
        let fits = |word: &&&str| word.len() == 1 || !literal.kind().starts_with("char");
        for (position, word) in (0..).zip(words.iter().filter(fits)) {
            let text = literal.text().replacen(old, word, 1);
            proposals.replace(Constant, 28 + 2 * position, literal, text);
        }
    }
}

fn change_operators(proposals: &mut Proposals, code: Code) {
    let has_operators = code.binary().is_some()
        || code.is_assignment()
        || code.is(&["comparison_operator", "update_expression"]);
    if !has_operators {
        return;
    }
    // In a compiled language, most operators apply only to numbers.
    let is_logical = code.binary().is_some_and(|binary| binary.is_logical());
    let variables = proposals.variables;
    let has_only_numbers = is_logical
        || !proposals.syntax.is_compiled()
        || code.children().all(|operand| variables.type_of(operand) == NUMBER);
    for operator in code.parts() {
        for other in counterparts(&BOUNDARY_PAIRS, operator.kind()) {
            proposals.replace(OffByOne, 24, operator, other);
        }
        // Leave an operator alone if a sign follows it directly, since `a+-1` would become `a--1`.
        let touches_sign = proposals.syntax.text[operator.range().end..].starts_with(['+', '-']);
        let listed = OPERATORS.iter().find(|(known, _)| *known == operator.kind() && !touches_sign);
        for (position, other) in (0..).zip(listed.into_iter().flat_map(|(_, others)| *others)) {
            if has_only_numbers || ["==", "!="].contains(other) {
                proposals.replace(Substitute, 34 + 8 * position.min(2), operator, *other);
            }
        }
        if proposals.syntax.is_python() && operator.kind() == "/" {
            proposals.replace(Substitute, 22, operator, "//");
        }
    }

    let is_plain_assignment = code.is_assignment() && code.parent_is(&["expression_statement"]);
    if let Some(equals) = code.parts().find(|part| is_plain_assignment && part.kind() == "=")
        && code.first_child().is_some_and(|target| target.is_name() || target.is_subscript())
        && has_only_numbers
        && code.field(&["right"]).is_some_and(|value| !value.is_assignment())
    {
        proposals.replace(Substitute, 52, equals, "+=");
    }
}

/// Returns the pairs of names that are used side by side, as `x` and `y` are in `board[x][y]`.
fn partner_names<'a>(proposals: &Proposals<'a>) -> HashSet<(&'a str, &'a str)> {
    let mut partners = HashSet::new();
    for list in operand_lists(proposals.syntax) {
        let names = || list.operands.iter().filter(|code| code.is_name()).map(|name| name.text());
        partners.extend(names().flat_map(|one| names().map(move |other| (one, other))));
    }
    partners
}

fn change_variable(proposals: &mut Proposals, name: Code, partners: &HashSet<(&str, &str)>) {
    let variables = proposals.variables;
    let Some(used) = variables.used_by(name) else {
        return;
    };
    let is_assigned = is_assigned_in_python(name)
        || name.parent_is(&["update_expression", "pointer_expression"])
        || name.parent().is_some_and(|outer| outer.is_assignment() && name.is_field(&["left"]))
        || name.parent().and_then(Code::binary).is_some_and(|outer| outer.is(&[">>"]));
    let is_declared = name == used.declared_at && !proposals.syntax.is_python();
    if is_declared
        || name.parent_is(&[
            "global_statement",
            "nonlocal_statement",
            "parameters",
            "lambda_parameters",
        ])
    {
        return;
    }

    let others = variables.visible_at(name.range().start).filter(|other| {
        other.type_name == used.type_name && (!is_assigned || other.is_assignable_at(name))
    });
    let kind = if used.is_named_constant() { Constant } else { Substitute };
    let mut costs: Vec<(i32, &str)> = Vec::new();
    for other in others {
        let is_alike = used.name.len() + other.name.len() > 2
            && strsim::levenshtein(used.name, other.name) == 1;
        let is_close = is_alike || partners.contains(&(used.name, other.name));
        let are_constants = used.is_named_constant() && other.is_named_constant();
        costs.push((
            if are_constants {
                27
            } else if is_close {
                38
            } else {
                56
            },
            other.name,
        ));
    }
    costs.sort_unstable();
    for (cost, other) in costs.into_iter().take(MAX_ALTERNATIVES) {
        proposals.replace(kind, cost, name, other);
    }
}

fn change_method(proposals: &mut Proposals, code: Code) {
    let Some(call) = code.call() else {
        return;
    };
    let syntax = proposals.syntax;
    let has_deque = match call.object.map(|object| proposals.variables.type_of(object)) {
        Some(type_name) if syntax.is_compiled() => {
            ["eque", "LinkedList", "list<"].iter().any(|word| type_name.contains(word))
        }
        Some(_) => syntax.is_python(),
        None => false,
    };
    let mut pairs = METHOD_PAIRS.to_vec();
    if has_deque {
        pairs.extend(DEQUE_PAIRS);
    } else if !syntax.is_compiled() {
        pairs.extend(JAVASCRIPT_PAIRS);
    }
    // Java's deques have a `pop` too, but no `popleft`.
    for other in counterparts(&pairs, call.name.text()) {
        if syntax.is_python() || !other.ends_with("left") {
            proposals.replace(Substitute, 30, call.name, other);
        }
    }

    if syntax.is_python() && call.is(&["pop"]) {
        let other_end = if call.arguments.first_child().is_some() { "()" } else { "(0)" };
        proposals.replace(Substitute, 30, call.arguments, other_end);
    }
}

/// Replaces a member such as `head.x` with another that the source uses on the same object.
fn change_member(proposals: &mut Proposals, code: Code) {
    let is_data = |access: &Code| access.member().is_some() && !access.is_field(&["function"]);
    let Some((member, object)) = code.member().zip(code.first_child()).filter(|_| is_data(&code))
    else {
        return;
    };
    if object.text() == "System" {
        return;
    }
    for other in counterparts(&[["first", "second"]], member.text()) {
        proposals.replace(Substitute, 38, member, other);
    }
    let accesses = proposals.syntax.all().filter(is_data);
    let on_same_object =
        accesses.filter(|other| other.first_child().map(Code::text) == Some(object.text()));
    let others = distinct_by(on_same_object.filter_map(Code::member), |other| other.text());
    for other in others.into_iter().take(MAX_ALTERNATIVES) {
        proposals.replace(Substitute, 38, member, other.text());
    }
}

/// Adds or subtracts 1 where a count is compared, used as an index, passed on or printed. Removes a
/// `+ 1` or `- 1` anywhere.
fn shift_by_one(proposals: &mut Proposals, code: Code) {
    if let Some(sum) = code.binary().filter(|sum| sum.is(&["+", "-"]))
        && sum.right.integer().is_some_and(|value| value <= 2)
    {
        return proposals.replace(OffByOne, 26, code, sum.left.text());
    }

    let Some(parent) = code.parent() else {
        return;
    };
    let is_count = match code.call() {
        Some(call) => {
            call.is(&["len", "size", "int", "parseInt", "nextInt", "Number"])
                || call.object.is_none() && code.statement().is_some_and(is_library_print)
        }
        None if code.is_name() => {
            proposals.variables.used_by(code).is_some_and(|used| used.type_name == NUMBER)
        }
        None => {
            let is_value = code.is_subscript() || code.member().is_some();
            is_value
                && proposals.variables.type_of(code) == NUMBER
                && parent.binary().is_some_and(|outer| outer.is_inequality() || outer.is_equality())
        }
    };
    let is_result = code
        .statement()
        .is_some_and(|statement| statement.is_jump() || is_library_print(statement));
    let is_whole_value = match parent.binary() {
        Some(outer) => outer.is_inequality() || outer.is_equality() || outer.is(&["in", "<<"]),
        None if parent.is_subscript() => parent.index() == Some(code),
        None => {
            parent.is_list()
                || parent.is_field(&["arguments"])
                || code.is_field(&["right", "value", "size"]) && parent.member().is_none()
                || parent.is(&[
                    "comparison_operator",
                    "subscript_argument_list",
                    "dimensions_expr",
                    "return_statement",
                ])
        }
    };
    // The size of a Python list is a factor, as in `[0] * n`.
    let is_list_size =
        parent.binary().is_some_and(|outer| outer.right == code && outer.left.is_list());
    if !is_count || !(is_whole_value || is_list_size) {
        return;
    }

    // Shifting a named constant is tried late. If `APPLE - 1` equals another constant, using that
    // constant's name is the better edit.
    let is_constant = proposals.variables.used_by(code).is_some_and(Variable::is_named_constant);
    let cost = if is_constant {
        55
    } else if is_result {
        28
    } else {
        33
    };
    for operator in ["+", "-"] {
        let shifted = proposals.joined(code.text(), operator, "1");
        let text = if is_list_size { format!("({shifted})") } else { shifted };
        proposals.replace(OffByOne, cost, code, text);
    }
}
