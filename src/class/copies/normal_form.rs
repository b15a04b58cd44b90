//! Reducing a program to a normal form that ignores its comments, its whitespace and the names of
//! its variables. Programs with the same normal form are reported as copies.
//!
//! The normal form is a hash of the syntax tree, in which each variable is replaced by a number. A
//! name counts as a variable only where a declaration of it is in scope. Every other name, such as
//! that of a function, a member or something from a library, stays as it is.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::roles::{NameRole, ScopeKind, TreeStep, is_defined_name, role_of, scope_opened_by};
use crate::judge::{Fingerprint, Grammar, Project};

/// The minimum number of names, keywords and numbers in a program. Shorter programs are not
/// compared, since two students may write the same short program independently.
const MIN_WORDS: usize = 50;
/// The maximum depth of a syntax tree. A file with a deeper tree is compared as text, so that the
/// recursion cannot overflow the stack.
const MAX_DEPTH: usize = 200;

pub struct NormalForm {
    /// A hash that is equal for programs that differ only in comments and whitespace.
    pub with_names: Fingerprint,
    /// Like `with_names`, but also equal for programs that differ in the names of variables.
    pub without_names: Fingerprint,
    /// The number of names, keywords and numbers in the program.
    words: usize,
}

impl NormalForm {
    /// Returns None if the program is too short to be compared.
    pub fn of(project: &Project) -> Option<Self> {
        let helpers = project.helpers.iter().map(|helper| &helper.text);
        let texts: Vec<_> = [&project.text]
            .into_iter()
            .chain(helpers)
            .map(|text| String::from_utf8_lossy(text))
            .collect();

        // Collect the words that occur in more than one file. Such a word may be a variable that
        // one file declares and another uses, so it cannot be replaced by a number in each file
        // separately.
        let mut seen_words = HashSet::new();
        let mut shared_words = HashSet::new();
        for text in &texts {
            let words: HashSet<&str> = words_of(text).collect();
            shared_words.extend(words.into_iter().filter(|word| !seen_words.insert(*word)));
        }

        let grammar = Grammar::of_language(&project.language);
        let files: Vec<Self> = texts
            .iter()
            .map(|text| {
                let parsed =
                    grammar.and_then(|grammar| Self::of_syntax(text, grammar, &shared_words));
                parsed.unwrap_or_else(|| Self::of_lines(text))
            })
            .collect();
        let form = Self {
            with_names: Fingerprint::default().and_all(files.iter().map(|file| file.with_names)),
            without_names: Fingerprint::default()
                .and_all(files.iter().map(|file| file.without_names)),
            words: files.iter().map(|file| file.words).sum(),
        };
        (form.words >= MIN_WORDS).then_some(form)
    }

    /// Makes the form of a file that cannot be parsed. It ignores only empty lines and the spaces
    /// at the ends of lines.
    fn of_lines(text: &str) -> Self {
        let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
        let fingerprint = Fingerprint::default().and_all(lines);
        Self { with_names: fingerprint, without_names: fingerprint, words: words_of(text).count() }
    }

    /// Makes the form of a file from its syntax tree. Returns None if the tree is too deep, or if
    /// the file is Python with a syntax error.
    fn of_syntax(text: &str, grammar: Grammar, shared_words: &HashSet<&str>) -> Option<Self> {
        // The grammars of C and C++ report an error for a space at the end of an `#include` line.
        let trim_directive =
            |line| if str::trim_start(line).starts_with('#') { str::trim_end(line) } else { line };
        let text =
            &text.lines().map(trim_directive).flat_map(|line| [line, "\n"]).collect::<String>();
        let tree = grammar.parse(text);
        let has_error = tree.root_node().has_error();
        if has_error && grammar == Grammar::Python {
            return None;
        }
        let mut outline = Outline::new(text, grammar, has_error);
        outline.add_node(tree.root_node(), &mut Vec::new(), 0)?;
        outline.mark_unrenamable_variables(shared_words);

        // Serialise the tokens, each followed by a zero byte. Variables are numbered in order of
        // first appearance. The byte 1 before a variable's number distinguishes it from a number
        // literal.
        let mut with_names = Vec::new();
        let mut without_names = Vec::new();
        let mut numbers = HashMap::new();
        for (position, token) in outline.tokens.iter().enumerate() {
            with_names.extend([token.text.as_bytes(), b"\0"].concat());
            match outline.renamable_variable_at(position) {
                Some(variable) => {
                    let next_number = numbers.len();
                    let number = numbers.entry(variable).or_insert(next_number);
                    without_names.extend(format!("\x01{number}\0").bytes());
                }
                None => without_names.extend([token.text.as_bytes(), b"\0"].concat()),
            }
        }
        Some(Self {
            with_names: Fingerprint::default().and(with_names),
            without_names: Fingerprint::default().and(without_names),
            words: outline.tokens.iter().filter(|token| token.text.starts_with(is_in_word)).count(),
        })
    }
}

/// The tokens and the scopes of one file.
struct Outline<'text> {
    text: &'text str,
    grammar: Grammar,
    /// Whether the parser found a syntax error, which macros in C++ can cause even in a program
    /// that compiles. The tree is then unreliable. So only the tokens are compared and not the
    /// tree's shape, and a name that is called is not replaced by a number.
    has_error: bool,
    tokens: Vec<OutlineToken<'text>>,
    /// The first scope is the file's.
    scopes: Vec<NameScope<'text>>,
    variables: Vec<DeclaredName<'text>>,
    /// The words in the bodies of macros. Each may refer to a variable wherever the macro is
    /// expanded.
    macro_words: HashSet<&'text str>,
}

struct OutlineToken<'text> {
    text: &'text str,
    /// This is `NameRole::Fixed` for anything but a name.
    role: NameRole,
    scope: usize,
}

struct NameScope<'text> {
    kind: ScopeKind,
    parent: Option<usize>,
    /// The index in `Outline::variables` of each name that is declared here.
    declared: HashMap<&'text str, usize>,
    /// The names that this scope declares `global` or `nonlocal`, in Python.
    outer_names: HashSet<&'text str>,
}

struct DeclaredName<'text> {
    name: &'text str,
    scope: usize,
    role: NameRole,
    /// The position of the token that first declares it.
    position: usize,
    /// Whether the name stays in the normal form, instead of being replaced by a number.
    keeps_name: bool,
}

impl<'text> Outline<'text> {
    /// Tokens that mark the start and the end of a node. They are control characters, so they
    /// cannot be confused with a token of the program.
    const NODE_START: &'static str = "\x02";
    const NODE_END: &'static str = "\x03";

    fn new(text: &'text str, grammar: Grammar, has_error: bool) -> Self {
        let mut outline = Self {
            text,
            grammar,
            has_error,
            tokens: Vec::new(),
            scopes: Vec::new(),
            variables: Vec::new(),
            macro_words: HashSet::new(),
        };
        outline.open_scope(ScopeKind::File, None);
        outline
    }

    /// Adds the tokens of a node that is in `scope`. `path` leads from the root to the node.
    /// Returns None if the tree is too deep.
    fn add_node<'tree>(
        &mut self,
        node: Node<'tree>,
        path: &mut Vec<TreeStep<'tree>>,
        scope: usize,
    ) -> Option<()> {
        if self.is_comment_or_formatting(node) {
            return Some(());
        }
        // Treat string contents and format specifiers as single tokens. Their children do not cover
        // their whole text, and spaces matter in them.
        if node.child_count() == 0 || ["string_content", "format_specifier"].contains(&node.kind())
        {
            self.add_leaf(node, path, scope);
            return Some(());
        }
        if path.len() == MAX_DEPTH {
            return None;
        }

        let inner_scope = match scope_opened_by(node, self.grammar) {
            Some(kind) => self.open_scope(kind, Some(scope)),
            None => scope,
        };
        let mut cursor = node.walk();
        let mut children = Vec::new();
        let mut has_child = cursor.goto_first_child();
        while has_child {
            children.push((cursor.node(), cursor.field_name().unwrap_or_default()));
            has_child = cursor.goto_next_sibling();
        }
        // Python evaluates the right side of an assignment before it creates the variable on the
        // left. So visit the right side first.
        if self.grammar == Grammar::Python && node.kind() == "assignment" {
            children.reverse();
        }

        self.add_node_boundary(Self::NODE_START);
        for (child, field) in children {
            let child_scope = if is_defined_name(node, field) { scope } else { inner_scope };
            path.push(TreeStep { parent: node, field });
            self.add_node(child, path, child_scope)?;
            path.pop();
        }
        self.add_node_boundary(Self::NODE_END);
        Some(())
    }

    fn is_comment_or_formatting(&self, node: Node) -> bool {
        let is_docstring = || {
            node.named_child(0)
                .is_some_and(|first| is_plain_string(first) && node.named_child_count() == 1)
        };
        match (node.kind(), self.grammar) {
            ("comment" | "line_comment" | "block_comment" | "line_continuation", _) => true,
            (";", Grammar::Python | Grammar::JavaScript) => true,
            ("expression_statement", Grammar::Python) => is_docstring(),
            _ => node.is_missing(),
        }
    }

    fn add_leaf(&mut self, leaf: Node, path: &[TreeStep], scope: usize) {
        let text = self.text.get(leaf.byte_range()).unwrap_or_default();
        if leaf.kind() == "preproc_arg" {
            let parameters =
                leaf.parent().and_then(|parent| parent.child_by_field_name("parameters"));
            let parameters = parameters.and_then(|list| self.text.get(list.byte_range()));
            return self.add_macro_body(text, parameters.unwrap_or_default());
        }
        // Skip whitespace. The parser makes a token of the line break that ends a preprocessor
        // directive, together with any empty lines after it.
        if leaf.kind().trim().is_empty() {
            return;
        }

        let role = role_of(leaf, path, self.grammar).unwrap_or(NameRole::Fixed);
        match role {
            NameRole::Variable | NameRole::Parameter | NameRole::Definition => {
                self.declare(text, role, scope)
            }
            NameRole::FunctionVariable => {
                let is_not_block = |&outer: &usize| self.scopes[outer].kind != ScopeKind::Block;
                let function = self.scopes_around(scope).find(is_not_block).unwrap_or_default();
                self.declare(text, role, function);
            }
            NameRole::Outer => _ = self.scopes[scope].outer_names.insert(text),
            NameRole::Use
            | NameRole::FunctionName
            | NameRole::Member
            | NameRole::Keyword
            | NameRole::Fixed => {}
        }
        self.tokens.push(OutlineToken { text, role, scope });
    }

    /// Adds the body of a macro, which the parser leaves as one piece of text.
    fn add_macro_body(&mut self, body: &'text str, parameters: &str) {
        let code = body.split("//").next().unwrap_or_default();
        let is_parameter = |word: &str| words_of(parameters).any(|parameter| parameter == word);
        self.macro_words.extend(words_of(code).filter(|word| !is_parameter(word)));
        // A body with a string or character literal is added as one token, since spaces matter in a
        // literal and `//` does not start a comment there.
        if code.contains(['"', '\'']) {
            return self.add_fixed(body.trim());
        }
        for piece in code.split_whitespace() {
            // Split at the ends of words, so that the spaces around an operator do not matter.
            let mut rest = piece;
            while let Some(first) = rest.chars().next() {
                let word_end = rest.find(|character| !is_in_word(character)).unwrap_or(rest.len());
                let (token, after) = rest.split_at(word_end.max(first.len_utf8()));
                self.add_fixed(token);
                rest = after;
            }
        }
    }

    /// Adds `NODE_START` or `NODE_END`, unless a syntax error has made the tree's shape unreliable.
    fn add_node_boundary(&mut self, mark: &'static str) {
        if !self.has_error {
            self.add_fixed(mark);
        }
    }

    /// Adds a token that is always compared as text.
    fn add_fixed(&mut self, text: &'text str) {
        self.tokens.push(OutlineToken { text, role: NameRole::Fixed, scope: 0 });
    }

    fn open_scope(&mut self, kind: ScopeKind, parent: Option<usize>) -> usize {
        self.scopes.push(NameScope {
            kind,
            parent,
            declared: HashMap::new(),
            outer_names: HashSet::new(),
        });
        self.scopes.len() - 1
    }

    /// Declares the name of the next token in `scope`.
    fn declare(&mut self, name: &'text str, role: NameRole, mut scope: usize) {
        // After `global` or `nonlocal`, the name belongs to the nearest outer scope that declares
        // it, or else to the file's scope.
        if self.scopes[scope].outer_names.contains(name) {
            let mut outer_scopes = self.scopes_around(scope).skip(1);
            let owner = outer_scopes.find(|&outer| self.scopes[outer].declared.contains_key(name));
            drop(outer_scopes);
            scope = owner.unwrap_or_default();
        }
        let next_index = self.variables.len();
        let index = *self.scopes[scope].declared.entry(name).or_insert(next_index);
        if index == next_index {
            let position = self.tokens.len();
            self.variables.push(DeclaredName { name, scope, role, position, keeps_name: false });
        }
        self.variables[index].keeps_name |= role == NameRole::Definition;
    }

    /// Returns `scope` and the scopes around it, from the inside out.
    fn scopes_around(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&inner| self.scopes[inner].parent)
    }

    /// Returns the index in `variables` of the declaration that the token at `position` refers to,
    /// if there is one.
    fn variable_at(&self, position: usize) -> Option<usize> {
        let token = &self.tokens[position];
        if matches!(
            token.role,
            NameRole::FunctionName | NameRole::Member | NameRole::Keyword | NameRole::Fixed
        ) {
            return None;
        }
        let sees_later_declarations = matches!(self.grammar, Grammar::Python | Grammar::JavaScript);
        self.scopes_around(token.scope).find_map(|index| {
            let scope = &self.scopes[index];
            let variable = *scope.declared.get(token.text)?;
            let is_visible = match (scope.kind, self.grammar) {
                // A Python method does not see the variables of its class.
                (ScopeKind::Class, Grammar::Python) => index == token.scope,
                (ScopeKind::Class, _) => true,
                _ => sees_later_declarations || self.variables[variable].position <= position,
            };
            is_visible.then_some(variable)
        })
    }

    fn renamable_variable_at(&self, position: usize) -> Option<usize> {
        self.variable_at(position).filter(|&variable| !self.variables[variable].keeps_name)
    }

    fn is_called_at(&self, position: usize) -> bool {
        let mut following = self.tokens[position + 1..].iter().map(|token| token.text);
        following.find(|text| ![Self::NODE_START, Self::NODE_END].contains(text)) == Some("(")
    }

    /// Sets `keeps_name` for each variable that may be referred to in a way that `variable_at`
    /// cannot resolve: from a macro, as a member, as a keyword argument or from another file.
    /// Renaming such a variable could change what the program does, so its name must be compared.
    fn mark_unrenamable_variables(&mut self, shared_words: &HashSet<&str>) {
        let mut member_names = HashSet::new();
        let mut keyword_names = HashSet::new();
        let mut function_names = HashSet::new();
        for position in 0..self.tokens.len() {
            let OutlineToken { text, role, scope } = self.tokens[position];
            match (role, self.variable_at(position)) {
                // A name without a declaration in scope may be an inherited field.
                (NameRole::Member | NameRole::Use, None) => _ = member_names.insert(text),
                (NameRole::Keyword, _) => _ = keyword_names.insert(text),
                (NameRole::FunctionName, _) => _ = function_names.insert(text),
                (NameRole::Use, Some(variable)) if self.is_called_at(position) => {
                    let variable = &mut self.variables[variable];
                    // In Python's `max = max(row)`, the call comes before the assignment, and so
                    // still refers to the built-in function. Scope 0 is the file's scope.
                    let is_not_yet_assigned = scope == 0 && position < variable.position;
                    variable.keeps_name |= is_not_yet_assigned || self.has_error;
                }
                _ => {}
            }
        }

        for variable in &mut self.variables {
            let name = variable.name;
            let scope_kind = self.scopes[variable.scope].kind;
            let may_be_keyword =
                variable.role == NameRole::Parameter || self.grammar == Grammar::JavaScript;
            let is_seen_by_other_files = matches!(scope_kind, ScopeKind::File | ScopeKind::Class);
            variable.keeps_name |= self.macro_words.contains(name)
                || (scope_kind == ScopeKind::Class && member_names.contains(name))
                || (scope_kind == ScopeKind::File && function_names.contains(name))
                || (may_be_keyword && keyword_names.contains(name))
                || (is_seen_by_other_files && shared_words.contains(name));
        }
    }
}

/// Whether a node is a Python string without interpolated expressions.
fn is_plain_string(node: Node) -> bool {
    let mut cursor = node.walk();
    node.kind() == "string" && node.children(&mut cursor).all(|part| part.kind() != "interpolation")
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty())
}
