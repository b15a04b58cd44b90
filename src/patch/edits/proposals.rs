//! The list to which each family of edits adds, and the helpers that the families share.

use std::collections::HashSet;

use crate::patch::edit::{Edit, EditKind, Splice};
use crate::patch::syntax::{Code, Syntax};
use crate::patch::variables::Variables;

/// What is known about a failure, for ordering the edits.
#[derive(Default)]
pub struct Clues {
    /// The kinds of edit that the diagnosis suggests.
    pub hints: Vec<EditKind>,
    /// The line at which the solver crashes or has undefined behaviour.
    pub line: Option<u32>,
    /// The input of the failing case, followed by its answer.
    pub case_text: String,
}

/// The source, and the edits that have been proposed for it so far.
pub struct Proposals<'a> {
    pub syntax: &'a Syntax,
    pub variables: &'a Variables<'a>,
    pub clues: &'a Clues,
    pub edits: Vec<Edit>,
}

impl Proposals<'_> {
    pub fn add(&mut self, kind: EditKind, cost: i32, splices: impl Into<Vec<Splice>>) {
        let edit = Edit::new(kind, cost, splices);
        if !edit.splices.is_empty() {
            self.edits.push(edit);
        }
    }

    pub fn add_with_own_build(
        &mut self,
        kind: EditKind,
        cost: i32,
        splices: impl Into<Vec<Splice>>,
    ) {
        self.edits.push(Edit { needs_own_build: true, ..Edit::new(kind, cost, splices) });
    }

    /// Proposes to put `text` in the place of `code`, unless that changes nothing.
    pub fn replace(&mut self, kind: EditKind, cost: i32, code: Code, text: impl Into<String>) {
        let text = text.into();
        if text != code.text() {
            self.add(kind, cost, [Splice::replace(code, text)]);
        }
    }

    /// Joins two operands with an operator. The operator gets spaces around it if that is the
    /// author's usual style.
    pub fn joined(&self, left: &str, operator: &str, right: &str) -> String {
        let count = |patterns: &[&str]| -> usize {
            patterns.iter().map(|pattern| self.syntax.text.matches(pattern).count()).sum()
        };
        let spaced = count(&[" + ", " - "]);
        let unspaced = count(&["+1", "-1]", "]+", "+d"]);
        let space = if spaced >= unspaced { " " } else { "" };
        format!("{left}{space}{operator}{space}{right}")
    }

    /// Returns the language's operator for "and".
    pub fn and(&self) -> &'static str {
        if self.syntax.is_python() { "and" } else { "&&" }
    }

    /// Ends a statement with a semicolon, unless the author writes none.
    pub fn terminated(&self, statement: &str) -> String {
        let has_semicolons = !self.syntax.is_python() && self.syntax.text.contains(";\n");
        let ending = if has_semicolons || self.syntax.is_compiled() { ";" } else { "" };
        format!("{statement}{ending}")
    }
}

/// Returns the text of an expression for use as an operand, in parentheses if precedence may
/// require them.
pub fn as_operand(code: Code) -> String {
    let splits = code.binary().is_some()
        || code.is(&["conditional_expression", "ternary_expression", "comparison_operator"]);
    if splits { format!("({})", code.text()) } else { code.text().to_owned() }
}

/// Tells whether evaluating `code` may read input or change a variable, so that a copy of it would
/// not give the same value.
pub fn has_side_effects(code: Code) -> bool {
    const WORDS: [&str; 9] =
        ["input", "read", "scanf", "next", "pop", "poll", "shift", "remove", "getchar"];
    code.descendants().any(|inner| {
        let calls_one = |name: Code| WORDS.iter().any(|word| name.text().contains(word));
        inner.kind() == "update_expression"
            || inner.text() == "cin"
            || inner.call().is_some_and(|call| calls_one(call.name))
    })
}

/// Returns the items without those whose key an earlier item has.
pub fn distinct_by<Item, Key: Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = Item>,
    key: impl Fn(&Item) -> Key,
) -> Vec<Item> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(key(item))).collect()
}
