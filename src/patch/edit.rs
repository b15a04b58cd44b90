//! `Edit`: one candidate change to a source, and how it is laid out in the author's style.

use std::ops::Range;

use super::syntax::{Code, Syntax};

/// A family of edits. A diagnosis names the families that are likely to repair its mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum EditKind {
    /// Removes debug prints or a redirection of stdin.
    CleanUp,
    /// Raises the bound of a loop or the size of an array.
    RaiseBound,
    /// Sets up an initial state that was forgotten or is wrong, such as marking the first cell.
    Initialise,
    /// Shifts a comparison, an index or a value by one.
    OffByOne,
    /// Changes a constant, or swaps the entries of a table.
    Constant,
    /// Uses another operator, variable or method, or swaps two operands.
    Substitute,
    /// Adds a copy of a statement or of a condition.
    Insert,
    /// Deletes a statement or a part of a condition.
    Delete,
    Move,
    /// Tests an index or a container before it is used.
    Guard,
    /// Fixes a well-known pitfall of the language, such as `==` on Java strings.
    Idiom,
}

/// A candidate repair. It counts as one edit even if it changes several places in the same way.
#[derive(Debug, Clone)]
pub struct Edit {
    pub kind: EditKind,
    /// How unlikely the edit is to be the fix that the author would make. Edits with a lower cost
    /// are tried first.
    pub cost: i32,
    pub splices: Vec<Splice>,
    /// Whether the edit must be built by itself, because it cannot be part of a *switchboard*: one
    /// program that holds many edits, and switches them on at run time.
    pub needs_own_build: bool,
}

/// A change at one place. Nodes are given by their `Code::id`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Splice {
    /// Puts `text` in the place of a node.
    Replace {
        node: usize,
        text: String,
    },
    Delete {
        statement: usize,
    },
    /// Adds statements. The lines of `text` after the first are indented relative to the first.
    Insert {
        gap: Gap,
        text: String,
    },
}

/// A place for a new statement, directly before or after an existing one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gap {
    Before(usize),
    After(usize),
}

/// A change to a range of the source's text.
struct TextChange {
    range: Range<usize>,
    text: String,
}

impl Gap {
    /// Returns the existing statement beside the gap.
    pub fn anchor(self, syntax: &Syntax) -> Code<'_> {
        let (Self::Before(id) | Self::After(id)) = self;
        syntax.node(id)
    }

    pub fn offset(self, syntax: &Syntax) -> usize {
        let range = self.anchor(syntax).range();
        match self {
            Self::Before(_) => range.start,
            Self::After(_) => range.end,
        }
    }
}

impl Splice {
    pub fn replace(code: Code, text: impl Into<String>) -> Self {
        Self::Replace { node: code.id, text: text.into() }
    }

    pub fn delete(statement: Code) -> Self {
        Self::Delete { statement: statement.id }
    }

    /// Returns the node that is changed, or beside which a statement is inserted.
    pub fn place<'a>(&self, syntax: &'a Syntax) -> Code<'a> {
        match self {
            Self::Replace { node: id, .. } | Self::Delete { statement: id } => syntax.node(*id),
            Self::Insert { gap, .. } => gap.anchor(syntax),
        }
    }
}

impl Edit {
    pub fn new(kind: EditKind, cost: i32, splices: impl Into<Vec<Splice>>) -> Self {
        Self { kind, cost, splices: splices.into(), needs_own_build: false }
    }

    /// Returns the whole source with this edit made.
    pub fn apply(&self, syntax: &Syntax) -> String {
        let changes = self.splices.iter().map(|splice| match splice {
            Splice::Replace { node, text } => {
                TextChange { range: syntax.node(*node).range(), text: text.clone() }
            }
            Splice::Delete { statement } => self.deletion(syntax.node(*statement)),
            Splice::Insert { gap, text } => insertion(syntax, *gap, text),
        });
        with_changes(syntax.root(), changes.collect())
    }

    /// Whether the edit changes nothing but the declared sizes of arrays in C or C++.
    pub fn only_enlarges_arrays(&self, syntax: &Syntax) -> bool {
        let is_in_size = |splice: &Splice| {
            splice.place(syntax).ancestors().any(|outer| outer.kind() == "array_declarator")
        };
        self.kind == EditKind::RaiseBound && self.splices.iter().all(is_in_size)
    }

    /// Removes a statement with its lines, or leaves an empty statement where one is required.
    fn deletion(&self, statement: Code) -> TextChange {
        let syntax = statement.syntax;
        let range = statement.range();
        let is_deleted = |other: Code| self.splices.contains(&Splice::delete(other));
        let empties_block = statement.next_sibling().is_none()
            && statement.parent().is_some_and(|block| block.children().all(is_deleted));

        if syntax.is_python() && (empties_block || !statement.is_alone_on_its_lines()) {
            TextChange { range, text: "pass".into() }
        } else if !statement.is_in_block() {
            TextChange { range, text: "{}".into() }
        } else if statement.is_alone_on_its_lines() {
            let end = (syntax.line_end(range.end) + 1).min(syntax.text.len());
            TextChange { range: syntax.line_start(range.start)..end, text: String::new() }
        } else {
            let rest = &syntax.text[range.end..];
            let spaces = rest.len() - rest.trim_start_matches(' ').len();
            TextChange { range: range.start..range.end + spaces, text: String::new() }
        }
    }
}

/// Returns the change that inserts `text` at `gap`. The new statements get their own lines, unless
/// the statement beside the gap shares its line or is a body without braces.
fn insertion(syntax: &Syntax, gap: Gap, text: &str) -> TextChange {
    let anchor = gap.anchor(syntax);
    let indent = anchor.indent();
    let text = indented(text, indent);
    let offset = gap.offset(syntax);
    let at = |offset: usize, text: String| TextChange { range: offset..offset, text };

    if anchor.is_in_block() && anchor.is_alone_on_its_lines() {
        let line_end = syntax.line_end(offset);
        return match gap {
            Gap::Before(_) => at(syntax.line_start(offset), format!("{indent}{text}\n")),
            Gap::After(_) if line_end == syntax.text.len() => {
                at(line_end, format!("\n{indent}{text}"))
            }
            Gap::After(_) => at(line_end + 1, format!("{indent}{text}\n")),
        };
    }

    let (first, second) = match gap {
        Gap::Before(_) => (text.as_str(), anchor.text()),
        Gap::After(_) => (anchor.text(), text.as_str()),
    };
    let separator = if first.ends_with([';', '}']) && !syntax.is_python() { " " } else { "; " };
    let both = format!("{first}{separator}{second}");
    let text = if anchor.is_in_block() { both } else { format!("{{ {both} }}") };
    TextChange { range: anchor.range(), text }
}

/// Returns the text of `code` after the changes, which must lie within it. A change that overlaps
/// an earlier one is left out.
fn with_changes(code: Code, mut changes: Vec<TextChange>) -> String {
    changes.sort_by_key(|change| (change.range.start, change.range.end));
    let source = &code.syntax.text;
    let mut text = String::new();
    let mut position = code.range().start;
    for change in changes {
        if change.range.start >= position {
            text += &source[position..change.range.start];
            text += &change.text;
            position = change.range.end;
        }
    }
    text + &source[position..code.range().end]
}

/// Returns the text of `code` with some nodes within it replaced.
pub fn with_replaced<'a>(
    code: Code,
    replacements: impl IntoIterator<Item = (Code<'a>, &'a str)>,
) -> String {
    let changes = replacements
        .into_iter()
        .map(|(node, text)| TextChange { range: node.range(), text: text.to_owned() });
    with_changes(code, changes.collect())
}

/// Adds `indent` to each line but the first and the empty ones.
pub fn indented(text: &str, indent: &str) -> String {
    let mut lines = text.split('\n');
    let mut result = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        result.push('\n');
        if !line.is_empty() {
            result += indent;
        }
        result += line;
    }
    result
}

/// Removes `indent` from each line but the first.
pub fn dedented(text: &str, indent: &str) -> String {
    text.replace(&format!("\n{indent}"), "\n")
}
