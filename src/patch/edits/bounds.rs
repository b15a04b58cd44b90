//! Edits that raise a bound: a loop's, an array's size, or a value that stands for "never".
//!
//! A bound is at least doubled. One that is raised just enough for the cases tried could still be
//! too low for a case that was not.

use super::proposals::Proposals;
use crate::patch::edit::EditKind::RaiseBound;
use crate::patch::syntax::Code;

/// The smallest number that is treated as a bound. Smaller ones are mostly directions, cell values
/// and offsets.
const MIN_BOUND: i64 = 10;
const MAX_BOUND: i64 = 2_000_000_000;
/// Replaces a bound that is computed, such as `n * n`. An array of this size still fits in memory.
const LARGE: &str = "1000000";
/// Replaces the computed bound of a loop, which needs no memory.
const ENDLESS: &str = "1000000000";

pub fn propose(proposals: &mut Proposals) {
    let scale = scale_of(&proposals.clues.case_text);
    for code in proposals.syntax.all() {
        match code.integer().or_else(|| number_in_text(code)) {
            Some(value) if value >= MIN_BOUND => raise_number(proposals, code, value, scale),
            Some(_) => {}
            None => lift_computed_bound(proposals, code),
        }
    }
}

/// Returns the largest number in the failing case, or its number of words if that is larger.
fn scale_of(case_text: &str) -> i64 {
    let words = || case_text.split_whitespace();
    let largest = words().filter_map(|word| word.parse().ok()).max().unwrap_or(0);
    (words().count() as i64).max(largest)
}

/// Returns the value of a number that is not parsed as an integer literal: the body of a `#define`,
/// or a string such as `'100'` that the solver converts later.
fn number_in_text(code: Code) -> Option<i64> {
    let digits = if code.kind() == "preproc_arg" {
        code.text().split_whitespace().next()?
    } else if code.is_text_literal() {
        code.text().trim_matches(['"', '\''])
    } else {
        return None;
    };
    digits.parse().ok()
}

fn raise_number(proposals: &mut Proposals, code: Code, value: i64, scale: i64) {
    // A bound can only matter if the failing case comes near it.
    let cost = if value <= scale.saturating_mul(2) {
        10
    } else if value <= scale.saturating_mul(scale) {
        30
    } else {
        60
    };

    // The last digit of a size such as 101 is a safety margin. Do not multiply it, so that 101
    // becomes 201 and then 1001.
    let spare = value % 10;
    for (step, factor) in (0..).zip([2, 10, 100, 1000, 10_000]) {
        let raised = (value - spare).saturating_mul(factor).saturating_add(spare);
        if raised <= MAX_BOUND {
            let text = code.text().replacen(&value.to_string(), &raised.to_string(), 1);
            proposals.replace(RaiseBound, cost + 3 * step, code, text);
        }
    }
}

fn lift_computed_bound(proposals: &mut Proposals, code: Code) {
    let is_arithmetic =
        |code: Code| code.binary().is_some_and(|binary| binary.is(&["+", "-", "*", "**"]));
    let is_formula = (is_arithmetic(code) || proposals.variables.used_by(code).is_some())
        && !code.parent().is_some_and(|outer| is_arithmetic(outer) && is_plain_formula(outer))
        && is_plain_formula(code);
    if !is_formula {
        return;
    }

    let is_product = code.text().contains('*');
    let is_stored = code.is_field(&["right", "value"])
        && code.parent().and_then(Code::binary).is_none()
        || code.parent().is_some_and(Code::is_list);
    if is_loop_bound(code) {
        proposals.replace(RaiseBound, if is_product { 22 } else { 36 }, code, ENDLESS);
    } else if is_product {
        proposals.replace(RaiseBound, 24, code, LARGE);
    } else if is_arithmetic(code) && is_stored {
        proposals.replace(RaiseBound, 40, code, LARGE);
    }
}

/// Tells whether the expression has only names, numbers and arithmetic.
fn is_plain_formula(code: Code) -> bool {
    code.descendants().all(|inner| {
        inner.is_name()
            || inner.integer().is_some()
            || inner.binary().is_some()
            || inner.kind() == "parenthesized_expression"
    })
}

/// Tells whether the expression is a loop's upper bound: `n` in `range(1, n)` or in
/// `while (t < n)`.
fn is_loop_bound(code: Code) -> bool {
    let Some(parent) = code.parent() else {
        return false;
    };
    if let Some(comparison) = parent.binary() {
        let condition = code.statement().filter(|outer| outer.is_loop()).and_then(Code::condition);
        return comparison.is(&["<", "<="])
            && comparison.right == code
            && condition.is_some_and(|condition| condition.contains(code));
    }
    let range = parent.parent().filter(|call| call.parent_is(&["for_statement"]));
    range.and_then(Code::call).is_some_and(|call| {
        call.is(&["range"]) && call.arguments.children().take(2).last() == Some(code)
    })
}
