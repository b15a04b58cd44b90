//! The variables of a source: where each can be used, and roughly what it holds.
//!
//! The analysis is approximate. Its only purpose is to avoid trying most of the edits that could
//! not compile or run.
//!
//! A *script* is a source in Python or JavaScript, which declare no types.

use std::collections::HashSet;

use super::syntax::{Code, Syntax};

/// The type of every integer, and of every variable of a script that is not used as a container.
pub const NUMBER: &str = "int";
/// The type of every variable of a script that is subscripted, searched or has members.
const CONTAINER: &str = "container";
const INTEGER_WORDS: [&str; 10] =
    ["int", "long", "short", "unsigned", "signed", "ll", "size_t", "Integer", "Long", "int64_t"];

const NUMBER_FUNCTIONS: [&str; 7] = ["parseInt", "nextInt", "size", "length", "abs", "min", "max"];

pub struct Variable<'a> {
    pub name: &'a str,
    /// The declared type with `[]` for each dimension, or else `NUMBER` or `CONTAINER`.
    pub type_name: String,
    /// The variable's name where it is first declared or assigned.
    pub declared_at: Code<'a>,
    /// The function, block or class in which the variable is visible.
    scope: Code<'a>,
}

pub struct Variables<'a>(Vec<Variable<'a>>);

impl<'a> Variables<'a> {
    pub fn of(syntax: &'a Syntax) -> Self {
        let containers: HashSet<&str> =
            syntax.all().filter(|code| is_used_as_container(*code)).map(Code::text).collect();
        let mut seen = HashSet::new();
        let mut variables = Vec::new();
        for name in syntax.all().filter(|code| code.is_name()) {
            let scope = if syntax.is_python() { python_scope(name) } else { declared_scope(name) };
            let Some(scope) = scope.filter(|scope| seen.insert((scope.id, name.text()))) else {
                continue;
            };
            let by_use = if containers.contains(name.text()) { CONTAINER } else { NUMBER };
            let type_name = declared_type(name).unwrap_or_else(|| by_use.to_owned());
            variables.push(Variable { name: name.text(), type_name, declared_at: name, scope });
        }
        Self(variables)
    }

    /// Returns the variables that have been declared, and are in scope, at this byte offset.
    pub fn visible_at(&self, offset: usize) -> impl Iterator<Item = &Variable<'a>> {
        self.0.iter().filter(move |variable| variable.is_visible_at(offset))
    }

    /// Returns the variable that the identifier `name` uses. Returns `None` for a function, a
    /// member or a name from a library.
    pub fn used_by(&self, name: Code) -> Option<&Variable<'a>> {
        if !name.is_name() || name.is_field(&["attribute", "field", "name", "function"]) {
            return None;
        }
        let offset = name.range().start;
        self.0
            .iter()
            .filter(|variable| variable.name == name.text())
            .filter(|variable| variable.scope.range().contains(&offset))
            .max_by_key(|variable| variable.scope.id)
    }

    /// Tells whether every variable that `code` uses could also be used at `offset`.
    pub fn can_copy_to(&self, code: Code, offset: usize) -> bool {
        code.descendants().filter_map(|name| self.used_by(name)).all(|used| {
            let is_own = !code.syntax.is_python() && code.contains(used.declared_at);
            is_own
                || self
                    .visible_at(offset)
                    .any(|visible| visible.name == used.name && visible.type_name == used.type_name)
        })
    }

    /// Returns the type of an expression, as far as its form shows it.
    pub fn type_of(&self, code: Code) -> &str {
        if let Some(variable) = self.used_by(code) {
            &variable.type_name
        } else if code.is_text_literal() {
            "text"
        } else if code.is_list() || code.kind().ends_with("creation_expression") {
            CONTAINER
        } else if !code.syntax.is_compiled() {
            NUMBER
        } else if let Some(call) = code.call() {
            if call.is(&NUMBER_FUNCTIONS) { NUMBER } else { "result" }
        } else if let Some(array) =
            self.used_by(code.base()).filter(|array| array.type_name.ends_with("[]"))
        {
            array.type_name.trim_end_matches("[]")
        } else if code.is(&["true", "false", "null_literal"]) {
            "keyword"
        } else {
            NUMBER
        }
    }
}

impl Variable<'_> {
    fn is_visible_at(&self, offset: usize) -> bool {
        let scope = self.scope.range();
        // In a language with braces, the end of a scope is just past its closing brace, and so
        // outside it. In Python, a statement that is added at the end is still within the scope.
        let is_past_scope =
            if self.scope.syntax.is_python() { offset > scope.end } else { offset >= scope.end };
        if offset < scope.start || is_past_scope {
            return false;
        }
        let declaration = self.declared_at.ancestors().find(|code| {
            code.is_assignment() || code.is(&["init_declarator", "variable_declarator"])
        });
        if declaration.unwrap_or(self.declared_at).range().end <= offset {
            return true;
        }
        // Outside C, a function may use a variable that is declared further down.
        let is_in_inner_function = || {
            let mut functions = self.scope.descendants().skip(1).filter(|code| code.is_function());
            functions.any(|function| function.range().contains(&offset))
        };
        !self.scope.syntax.is_c_family() && is_in_inner_function()
    }

    /// Tells whether a statement at `place` could assign to the variable.
    pub fn is_assignable_at(&self, place: Code) -> bool {
        let declared_at = self.declared_at;
        if place.syntax.is_python() {
            // Assigning to an outer variable would make it local in the whole function.
            return declared_at.function() == place.function();
        }
        let declaration = declared_at.ancestors().find(|code| code.is_declaration());
        let mut keywords = declaration.into_iter().flat_map(|code| code.text().split_whitespace());
        !declared_at.parent_is(&["enumerator", "preproc_def"])
            && !keywords.any(|word| ["const", "constexpr", "final"].contains(&word))
    }

    /// Tells whether the name is written like a constant, as `APPLE` is. Names of one or two
    /// capitals do not count, since they mostly hold numbers from the input.
    pub fn is_named_constant(&self) -> bool {
        self.name.len() > 2 && !self.name.contains(char::is_lowercase)
    }
}

/// Tells whether `name` is assigned, rather than read, where it stands in a Python source.
pub fn is_assigned_in_python(name: Code) -> bool {
    let patterns = ["pattern_list", "tuple_pattern", "list_pattern"];
    let target = name.self_and_ancestors().find(|code| !code.parent_is(&patterns)).unwrap_or(name);
    let binders = ["assignment", "augmented_assignment", "for_statement", "for_in_clause"];
    target.is_field(&["left"]) && target.parent_is(&binders)
}

/// Returns the scope of the variable that `name` assigns or declares as a parameter.
fn python_scope(name: Code<'_>) -> Option<Code<'_>> {
    let is_parameter = name.parent_is(&["parameters", "lambda_parameters", "typed_parameter"])
        || (name.parent_is(&["default_parameter"]) && name.is_field(&["name"]));
    if !is_parameter && !is_assigned_in_python(name) {
        return None;
    }
    let scope = name.ancestors().find(|code| {
        code.is_function()
            || code.kind().ends_with("_comprehension")
            || code.is(&["generator_expression", "module"])
    })?;
    let is_global = scope.descendants().any(|code| {
        code.parent_is(&["global_statement", "nonlocal_statement"]) && code.text() == name.text()
    });
    Some(if is_global { name.syntax.root() } else { scope })
}

/// Returns the scope of the variable that `name` declares, in a language with braces.
fn declared_scope(name: Code<'_>) -> Option<Code<'_>> {
    let parent = name.parent()?;
    let declares = match parent.kind() {
        // Within a function, `vector<int> row(n)` is parsed as if it declared a function.
        "function_declarator" => {
            parent.parent_is(&["declaration"]) && name.ancestors().any(Code::is_block)
        }
        "variable_declarator"
        | "formal_parameter"
        | "enhanced_for_statement"
        | "enumerator"
        | "preproc_def" => name.is_field(&["name"]),
        "for_in_statement" => name.is_field(&["left"]),
        "formal_parameters"
        | "array_pattern"
        | "structured_binding_declarator"
        | "reference_declarator" => true,
        _ => name.is_field(&["declarator", "parameter"]),
    };
    let scope = name.ancestors().find(|code| {
        code.is_function()
            || code.is_loop()
            || code.is_block()
            || code.is(&["class_body", "translation_unit"])
    })?;
    // The parameters of a C prototype or a Java record do not count as variables.
    let is_parameter =
        name.ancestors().take(4).any(|code| code.is(&["parameter_list", "formal_parameters"]));
    (declares && (scope.is_function() || !is_parameter)).then_some(scope)
}

/// Returns the declared type of the variable that `name` declares, unless it is inferred.
fn declared_type(name: Code) -> Option<String> {
    if !name.syntax.is_compiled() {
        return None;
    }
    let mut dimensions = 0;
    for code in name.ancestors() {
        dimensions += usize::from(code.is(&["array_declarator", "pointer_declarator"]));
        dimensions += code.field(&["dimensions"]).map_or(0, |all| all.text().matches('[').count());
        let Some(written) = code.field(&["type"]) else {
            continue;
        };
        if ["auto", "var"].contains(&written.text()) {
            return None;
        }
        let is_integer = written.text().split(' ').all(|word| INTEGER_WORDS.contains(&word));
        let element = if is_integer { NUMBER.to_owned() } else { written.compact_text() };
        return Some(element + &"[]".repeat(dimensions));
    }
    None
}

fn is_used_as_container(name: Code) -> bool {
    let Some(parent) = name.parent().filter(|_| name.is_name()) else {
        return false;
    };
    let is_first = parent.first_child() == Some(name);
    let is_searched = parent
        .binary()
        .is_some_and(|binary| binary.right == name && binary.operator.text().ends_with("in"));
    let gets_list = is_first
        && (parent.is_assignment() || parent.kind() == "variable_declarator")
        && parent.field(&["right", "value"]).is_some_and(|value| {
            value.is_list() || value.is(&["list_comprehension", "dictionary", "new_expression"])
        });
    let has_members = parent.member().is_some() || parent.kind() == "method_invocation";
    is_searched || gets_list || (is_first && (parent.is_subscript() || has_members))
}
