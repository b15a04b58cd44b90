//! A source's syntax tree, with one vocabulary for the five grammars.
//!
//! tree-sitter names the same construct differently in each language. `Code` hides those names
//! behind questions such as `is_loop`, so that an edit is written once for all languages.

use std::iter::successors;
use std::ops::Range;

use crate::judge::Grammar;

/// Larger sources are not patched, since the number of edits grows with the square of the size.
const MAX_NODES: usize = 20_000;
/// Deeper trees are not patched, since they are walked recursively.
const MAX_DEPTH: usize = 150;

/// A parsed source file with LF line ends.
pub struct Syntax {
    pub grammar: Grammar,
    pub text: String,
    /// The nodes in the order in which they start, without comments. The root is first.
    nodes: Vec<StoredNode>,
}

struct StoredNode {
    kind: &'static str,
    /// The name under which the parent holds this node, such as `condition`.
    field: Option<&'static str>,
    range: Range<usize>,
    /// False for punctuation, operators and keywords.
    is_named: bool,
    has_error: bool,
    parent: Option<usize>,
    /// The index after the node's last descendant.
    end: usize,
}

/// One node of a syntax tree: a statement, an expression or a token.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub syntax: &'a Syntax,
    /// The node's position in the tree, which identifies it.
    pub id: usize,
}

impl Syntax {
    /// Parses `text`. Returns `None` if it is too large or too deeply nested to search.
    pub fn parse(grammar: Grammar, text: &str) -> Option<Self> {
        let tree = grammar.parse(text);
        if tree.root_node().descendant_count() > MAX_NODES {
            return None;
        }
        let mut syntax = Self { grammar, text: text.to_owned(), nodes: Vec::new() };
        syntax.store(&mut tree.walk(), None, 0)?;
        syntax.nodes[0].range = 0..text.len();
        Some(syntax)
    }

    /// Stores the node under `cursor` and its descendants.
    fn store(
        &mut self,
        cursor: &mut tree_sitter::TreeCursor,
        parent: Option<usize>,
        depth: usize,
    ) -> Option<()> {
        if depth > MAX_DEPTH {
            return None;
        }
        let node = cursor.node();
        let id = self.nodes.len();
        self.nodes.push(StoredNode {
            kind: node.kind(),
            field: cursor.field_name(),
            range: node.byte_range(),
            is_named: node.is_named(),
            has_error: node.has_error(),
            parent,
            end: id,
        });

        let mut last_child = None;
        if cursor.goto_first_child() {
            loop {
                let kind = cursor.node().kind();
                if !kind.ends_with("comment") && kind != "line_continuation" {
                    last_child = Some(self.nodes.len());
                    self.store(cursor, Some(id), depth + 1)?;
                }
                if !cursor.goto_next_sibling() {
                    break;
                }
            }
            cursor.goto_parent();
        }
        self.nodes[id].end = self.nodes.len();

        // The parser counts a comment after a statement as part of that statement. Leave it out, so
        // that the comment stays where it is when the statement is moved.
        let endings = ["block", "_statement", "_clause", "_definition", "_declaration"];
        if let Some(child) = last_child
            && endings.iter().any(|ending| node.kind().ends_with(ending))
        {
            self.nodes[id].range.end = self.nodes[child].range.end;
        }
        Some(())
    }

    pub fn root(&self) -> Code<'_> {
        self.node(0)
    }

    pub fn node(&self, id: usize) -> Code<'_> {
        Code { syntax: self, id }
    }

    /// Returns all named nodes that were parsed without an error.
    pub fn all(&self) -> impl Iterator<Item = Code<'_>> {
        self.root().descendants().filter(|code| !code.has_error())
    }

    pub fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.grammar, Grammar::C | Grammar::Cpp)
    }

    /// Tells whether the language is compiled, and so has declared types and slow builds.
    pub fn is_compiled(&self) -> bool {
        self.is_c_family() || self.grammar == Grammar::Java
    }

    /// Returns the start of the line that holds the byte at `offset`.
    pub fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// Returns the position of the line end at or after `offset`, or the end of the text.
    pub fn line_end(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |length| offset + length)
    }

    /// Returns the number, from 1, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: usize) -> u32 {
        self.text[..offset].matches('\n').count() as u32 + 1
    }
}

impl PartialEq for Code<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Moving through the tree.
impl<'a> Code<'a> {
    fn stored(self) -> &'a StoredNode {
        &self.syntax.nodes[self.id]
    }

    pub fn kind(self) -> &'static str {
        self.stored().kind
    }

    /// Tells whether the node's kind is one of `kinds`.
    pub fn is(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    /// Tells whether the parent holds this node under one of the names in `fields`.
    pub fn is_field(self, fields: &[&str]) -> bool {
        self.stored().field.is_some_and(|field| fields.contains(&field))
    }

    pub fn has_error(self) -> bool {
        self.stored().has_error
    }

    pub fn range(self) -> Range<usize> {
        self.stored().range.clone()
    }

    pub fn text(self) -> &'a str {
        &self.syntax.text[self.range()]
    }

    /// Returns the text without any whitespace, for comparing code regardless of its layout.
    pub fn compact_text(self) -> String {
        self.text().split_whitespace().collect()
    }

    pub fn parent(self) -> Option<Self> {
        self.stored().parent.map(|id| self.syntax.node(id))
    }

    pub fn parent_is(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// Returns the parent, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |code| code.parent())
    }

    pub fn self_and_ancestors(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |code| code.parent())
    }

    /// Returns the children, including punctuation, operators and keywords.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let nodes = &self.syntax.nodes;
        let end = self.stored().end;
        successors(Some(self.id + 1), |&id| Some(nodes.get(id)?.end))
            .take_while(move |&id| id < end)
            .map(move |id| self.syntax.node(id))
    }

    /// Returns the children, without punctuation, operators and keywords.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|part| part.stored().is_named)
    }

    pub fn first_child(self) -> Option<Self> {
        self.children().next()
    }

    /// Returns the first child that is held under one of the names in `fields`.
    pub fn field(self, fields: &[&str]) -> Option<Self> {
        self.parts().find(|part| part.is_field(fields))
    }

    /// Returns this node and all named nodes within it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let nodes = (self.id..self.stored().end).map(move |id| self.syntax.node(id));
        nodes.filter(|code| code.stored().is_named)
    }

    /// Tells whether `other` is this node or lies within it.
    pub fn contains(self, other: Self) -> bool {
        (self.id..self.stored().end).contains(&other.id)
    }

    pub fn next_sibling(self) -> Option<Self> {
        self.parent()?.children().find(|sibling| sibling.id > self.id)
    }

    pub fn previous_sibling(self) -> Option<Self> {
        self.parent()?.children().take_while(|sibling| sibling.id < self.id).last()
    }

    /// Returns the whitespace at the start of the node's first line.
    pub fn indent(self) -> &'a str {
        let line = &self.syntax.text[self.syntax.line_start(self.range().start)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Tells whether nothing but whitespace and a final comment shares the node's lines.
    pub fn is_alone_on_its_lines(self) -> bool {
        let Range { start, end } = self.range();
        let syntax = self.syntax;
        let before = &syntax.text[syntax.line_start(start)..start];
        let after = syntax.text[end..syntax.line_end(end)].trim_start_matches([' ', '\t', ';']);
        let comment_start = if syntax.is_python() { "#" } else { "//" };
        before.trim().is_empty() && (after.is_empty() || after.starts_with(comment_start))
    }
}

/// Statements.
impl Code<'_> {
    /// Tells whether the node holds a sequence of statements.
    pub fn is_block(self) -> bool {
        match self.kind() {
            "module"
            | "block"
            | "compound_statement"
            | "statement_block"
            | "constructor_body"
            | "case_statement"
            | "switch_block_statement_group"
            | "switch_case"
            | "switch_default" => true,
            "program" => self.syntax.grammar == Grammar::JavaScript,
            "preproc_if" | "preproc_ifdef" | "preproc_else" => self.function().is_some(),
            _ => false,
        }
    }

    /// Tells whether the node is a statement that holds no other and declares no variable.
    pub fn is_simple_statement(self) -> bool {
        self.is(&["expression_statement", "pass_statement", "delete_statement"]) || self.is_jump()
    }

    pub fn is_jump(self) -> bool {
        self.is(&["return_statement", "break_statement", "continue_statement"])
    }

    pub fn is_declaration(self) -> bool {
        self.is(&[
            "declaration",
            "local_variable_declaration",
            "field_declaration",
            "lexical_declaration",
            "variable_declaration",
        ])
    }

    pub fn is_if(self) -> bool {
        self.kind() == "if_statement"
    }

    pub fn is_loop(self) -> bool {
        self.is(&[
            "while_statement",
            "do_statement",
            "for_statement",
            "for_in_statement",
            "for_range_loop",
            "enhanced_for_statement",
        ])
    }

    pub fn is_function(self) -> bool {
        self.is(&[
            "function_definition",
            "function_declaration",
            "function_expression",
            "method_declaration",
            "method_definition",
            "constructor_declaration",
            "arrow_function",
            "lambda_expression",
            "lambda",
        ])
    }

    /// Tells whether the node is a statement that an edit may replace, or insert a statement
    /// beside. That excludes a declaration in the head of a `for`, and a loop that has a label.
    pub fn is_statement(self) -> bool {
        let is_known_kind = self.is_simple_statement()
            || self.is_declaration()
            || self.is_if()
            || self.is_loop()
            || self.is(&["switch_statement", "switch_expression", "try_statement"]);
        let Some(parent) = self.parent() else {
            return false;
        };
        let is_only_body = parent.kind() == "else_clause"
            || (self.is_field(&["consequence", "alternative", "body"])
                && (parent.is_if() || parent.is_loop()));
        is_known_kind && !self.has_error() && (parent.is_block() || is_only_body)
    }

    pub fn is_in_block(self) -> bool {
        self.parent().is_some_and(Self::is_block)
    }

    /// Returns the innermost statement that is or contains this node.
    pub fn statement(self) -> Option<Self> {
        self.self_and_ancestors().find(|code| code.is_statement())
    }

    /// Returns the innermost function around the node.
    pub fn function(self) -> Option<Self> {
        self.ancestors().find(|code| code.is_function())
    }

    /// Returns the loops around the node within its function, starting with the innermost.
    pub fn loops(self) -> impl Iterator<Item = Self> {
        self.ancestors().take_while(|code| !code.is_function()).filter(|code| code.is_loop())
    }

    /// Returns the expression of an expression statement.
    pub fn expression(self) -> Option<Self> {
        self.first_child().filter(|_| self.kind() == "expression_statement")
    }

    /// Returns the condition of an `if` or a loop, without the parentheses that the syntax
    /// requires.
    pub fn condition(self) -> Option<Self> {
        let condition = self.field(&["condition"])?;
        let is_wrapped = condition.is(&["parenthesized_expression", "condition_clause"]);
        if is_wrapped { condition.children().last() } else { Some(condition) }
    }
}

/// Expressions.
impl<'a> Code<'a> {
    pub fn is_name(self) -> bool {
        self.kind() == "identifier"
    }

    pub fn is_text_literal(self) -> bool {
        self.is(&["string", "string_literal", "char_literal", "character_literal"])
    }

    /// Returns the value of a decimal integer literal, which may have a minus sign.
    pub fn integer(self) -> Option<i64> {
        let is_number = |code: Self| {
            code.is(&["integer", "number", "number_literal", "decimal_integer_literal"])
        };
        let is_negation = |code: Self| {
            code.is(&["unary_operator", "unary_expression"]) && code.text().starts_with('-')
        };
        let is_whole_literal = if is_negation(self) {
            self.first_child().is_some_and(is_number)
        } else {
            is_number(self) && !self.parent().is_some_and(is_negation)
        };
        if is_whole_literal { self.compact_text().parse().ok() } else { None }
    }

    pub fn is_assignment(self) -> bool {
        self.is(&[
            "assignment",
            "augmented_assignment",
            "assignment_expression",
            "augmented_assignment_expression",
        ])
    }

    pub fn is_subscript(self) -> bool {
        self.is(&["subscript", "subscript_expression", "array_access"])
    }

    /// Returns the index of a subscript: `j` in `a[i][j]`.
    pub fn index(self) -> Option<Self> {
        let index = self.children().nth(1).filter(|_| self.is_subscript())?;
        if index.kind() == "subscript_argument_list" { index.first_child() } else { Some(index) }
    }

    /// Returns the array of a chain of subscripts: `a` in `a[i][j]`. Any other node is its own
    /// base.
    pub fn base(self) -> Self {
        match self.first_child() {
            Some(array) if self.is_subscript() => array.base(),
            _ => self,
        }
    }

    /// Tells whether the node lists values, as `[1, 2]`, `(x, y)` and `{x, y}` do.
    pub fn is_list(self) -> bool {
        self.is(&[
            "list",
            "tuple",
            "expression_list",
            "array",
            "initializer_list",
            "array_initializer",
        ])
    }

    /// Returns the parts of `a + b`, `a < b` or `a and b`.
    pub fn binary(self) -> Option<BinaryParts<'a>> {
        let kinds =
            ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
        if !self.is(&kinds) {
            return None;
        }
        match self.parts().collect::<Vec<_>>()[..] {
            [left, operator, right] => Some(BinaryParts { left, operator, right }),
            _ => None,
        }
    }

    /// Returns the parts of a call of a function or a method.
    pub fn call(self) -> Option<CallParts<'a>> {
        if !self.is(&["call", "call_expression", "method_invocation"]) {
            return None;
        }
        let arguments = self.field(&["arguments"])?;
        let callee = self.field(&["function", "name"])?;
        Some(match callee.member() {
            Some(name) => CallParts { object: callee.first_child(), name, arguments },
            None => CallParts { object: self.field(&["object"]), name: callee, arguments },
        })
    }

    /// Returns the member of `object.member`.
    pub fn member(self) -> Option<Self> {
        let kinds = ["attribute", "field_expression", "field_access", "member_expression"];
        self.field(&["attribute", "field", "property"]).filter(|_| self.is(&kinds))
    }

    /// Returns the expression inside any number of parentheses.
    pub fn without_parentheses(self) -> Self {
        match self.first_child() {
            Some(inner) if self.kind() == "parenthesized_expression" => inner.without_parentheses(),
            _ => self,
        }
    }
}

#[derive(Clone, Copy)]
pub struct BinaryParts<'a> {
    pub left: Code<'a>,
    pub operator: Code<'a>,
    pub right: Code<'a>,
}

#[derive(Clone, Copy)]
pub struct CallParts<'a> {
    /// The object of a method call.
    pub object: Option<Code<'a>>,
    pub name: Code<'a>,
    /// The list of arguments, with its parentheses.
    pub arguments: Code<'a>,
}

impl BinaryParts<'_> {
    pub fn is(self, operators: &[&str]) -> bool {
        operators.contains(&self.operator.text())
    }

    pub fn is_logical(self) -> bool {
        self.is(&["&&", "||", "and", "or"])
    }

    pub fn is_equality(self) -> bool {
        self.is(&["==", "!=", "===", "!=="])
    }

    pub fn is_inequality(self) -> bool {
        self.is(&["<", "<=", ">", ">="])
    }
}

impl CallParts<'_> {
    /// Tells whether the function or the method has one of these names.
    pub fn is(self, names: &[&str]) -> bool {
        names.contains(&self.name.text())
    }
}
