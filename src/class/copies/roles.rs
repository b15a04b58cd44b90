//! Classifying the nodes of a syntax tree, in each language: which nodes open a scope, and which
//! names declare or use a variable.
//!
//! Copy detection uses this to compare programs regardless of the names of their variables. The
//! kinds of nodes and the names of their fields are those of tree-sitter's grammars.

use tree_sitter::Node;

use crate::judge::Grammar;

/// The kinds of nodes that only group the names of a declaration, as in `a, (b, c)` or `*p[3]`.
const WRAPPERS: &str = "pattern_list|tuple_pattern|list_pattern|list_splat_pattern|\
    dictionary_splat_pattern|array_pattern|rest_pattern|structured_binding_declarator|\
    reference_declarator";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    File,
    Class,
    Function,
    /// A block, a loop or a comprehension.
    Block,
}

/// What one occurrence of a name does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameRole {
    /// The name is used. It refers to a variable if one with this name is in scope, and is
    /// otherwise compared as text.
    Use,
    /// The name declares a variable in the innermost scope.
    Variable,
    /// The name declares a variable in the innermost function, as JavaScript's `var` does.
    FunctionVariable,
    Parameter,
    /// The name declares a function, a class or an import. Such names must be the same in a copy.
    Definition,
    /// The name is that of a C or C++ function which the file defines.
    FunctionName,
    /// The name is that of a member, as in `point.x`.
    Member,
    /// The name is that of a keyword argument, as in `print(end="")`.
    Keyword,
    /// The name follows Python's `global` or `nonlocal`. In the whole function, it then refers to
    /// the variable of an outer scope.
    Outer,
    /// The name is unrelated to variables, and is compared as text.
    Fixed,
}

/// Returns the kind of scope that a node opens, if any.
pub fn scope_opened_by(node: Node, grammar: Grammar) -> Option<ScopeKind> {
    match (grammar, node.kind()) {
        (Grammar::Python, "class_definition") => Some(ScopeKind::Class),
        (Grammar::Python, "function_definition" | "lambda") => Some(ScopeKind::Function),
        (Grammar::Python, kind) => (kind.ends_with("_comprehension")
            || kind == "generator_expression")
            .then_some(ScopeKind::Block),
        (_, "field_declaration_list" | "class_body" | "enum_body" | "interface_body") => {
            Some(ScopeKind::Class)
        }
        (
            _,
            "function_definition"
            | "lambda_expression"
            | "method_declaration"
            | "constructor_declaration"
            | "function_declaration"
            | "function_expression"
            | "arrow_function"
            | "method_definition",
        ) => Some(ScopeKind::Function),
        (
            _,
            "compound_statement"
            | "block"
            | "statement_block"
            | "for_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
            | "for_in_statement"
            | "catch_clause"
            | "switch_block"
            | "try_with_resources_statement",
        ) => Some(ScopeKind::Block),
        // A prototype has a scope of its own, since its parameters are not visible after it.
        (_, "function_declarator") if !is_in_function_signature(node) => Some(ScopeKind::Block),
        _ => None,
    }
}

/// Whether the child in this `field` of a node is the name of a function or a class. Such a name
/// belongs to the scope around the node, and not to the one that the node opens.
pub fn is_defined_name(node: Node, field: &str) -> bool {
    match node.kind() {
        "function_declarator" => field == "declarator",
        kind => {
            field == "name" && (kind.ends_with("_definition") || kind.ends_with("_declaration"))
        }
    }
}

/// Whether a C or C++ declarator is the signature of a function definition, and not a prototype.
fn is_in_function_signature(declarator: Node) -> bool {
    let mut ancestors = std::iter::successors(declarator.parent(), Node::parent);
    let owner = ancestors.find(|ancestor| !ancestor.kind().ends_with("_declarator"));
    owner.is_some_and(|owner| owner.kind() == "function_definition")
}

/// One step from a node down to one of its children.
#[derive(Clone, Copy)]
pub struct TreeStep<'tree> {
    pub parent: Node<'tree>,
    /// The name of the parent's field that contains the child, or an empty string.
    pub field: &'static str,
}

/// Returns the role of a leaf, or None if it is not a name. `path` leads from the root to the leaf.
pub fn role_of(leaf: Node, path: &[TreeStep], grammar: Grammar) -> Option<NameRole> {
    let is_wrapper = |step: &&TreeStep| match step.parent.kind() {
        "pointer_declarator" | "array_declarator" | "init_declarator" => step.field == "declarator",
        "assignment_pattern" => step.field == "left",
        kind => WRAPPERS.split('|').any(|wrapper| wrapper == kind),
    };
    let mut steps = path.iter().rev().skip_while(is_wrapper);
    let step = steps.next()?;
    let grandparent = steps.next().map_or("", |step| step.parent.kind());

    match (leaf.kind(), grammar) {
        ("identifier", Grammar::Python) => Some(role_in_python(step, grandparent)),
        ("identifier", Grammar::Java) => Some(role_in_java(step)),
        ("identifier", Grammar::JavaScript) => Some(role_in_javascript(step, grandparent)),
        ("identifier" | "field_identifier", _) => Some(role_in_c(leaf, step, grammar)),
        // The parser mistakes the arguments of `Grid grid(rows, columns);` for types.
        ("type_identifier", Grammar::Cpp) if step.field != "name" => Some(NameRole::Use),
        // In JavaScript, `{x}` names both a property and a variable, so renaming the variable would
        // change the program. Return `Keyword`, since a variable that is named like a keyword
        // argument is compared by its name.
        ("shorthand_property_identifier" | "shorthand_property_identifier_pattern", _) => {
            Some(NameRole::Keyword)
        }
        _ => None,
    }
}

fn role_in_python(step: &TreeStep, grandparent: &str) -> NameRole {
    match (step.parent.kind(), step.field) {
        ("assignment" | "for_statement" | "for_in_clause", "left")
        | ("named_expression", "name")
        | ("as_pattern_target", _) => NameRole::Variable,
        ("parameters" | "lambda_parameters" | "typed_parameter", _)
        | ("default_parameter" | "typed_default_parameter", "name") => NameRole::Parameter,
        ("function_definition" | "class_definition", "name") | ("aliased_import", "alias") => {
            NameRole::Definition
        }
        ("dotted_name", _) if grandparent.starts_with("import") => NameRole::Definition,
        ("dotted_name", _) => NameRole::Fixed,
        ("attribute", "attribute") => NameRole::Member,
        ("keyword_argument", "name") => NameRole::Keyword,
        ("global_statement" | "nonlocal_statement", _) => NameRole::Outer,
        _ => NameRole::Use,
    }
}

fn role_in_c(leaf: Node, step: &TreeStep, grammar: Grammar) -> NameRole {
    match (step.parent.kind(), step.field) {
        ("declaration" | "field_declaration" | "for_range_loop", "declarator") => {
            NameRole::Variable
        }
        ("parameter_declaration", "declarator") if may_be_product(step.parent) => NameRole::Use,
        ("parameter_declaration" | "optional_parameter_declaration", "declarator") => {
            NameRole::Parameter
        }
        ("function_declarator", "declarator") => {
            // In C++, `Grid grid(rows, columns);` looks like a prototype. It counts as a variable
            // unless the file defines a function of that name.
            let is_declaration =
                step.parent.parent().is_some_and(|owner| owner.kind() == "declaration");
            if grammar == Grammar::Cpp && is_declaration {
                NameRole::Variable
            } else {
                NameRole::FunctionName
            }
        }
        ("qualified_identifier", _) => NameRole::Member,
        ("enumerator", "name") => NameRole::Definition,
        (kind, _) if kind.starts_with("preproc_") => NameRole::Fixed,
        _ if leaf.kind() == "field_identifier" => NameRole::Member,
        _ => NameRole::Use,
    }
}

/// Whether a parameter declaration may really be a multiplication. In `Row cells(rows * columns);`,
/// the parser reads `rows * columns` as a pointer parameter of the type `rows`.
fn may_be_product(parameter: Node) -> bool {
    let kind_of = |field| parameter.child_by_field_name(field).map(|child| child.kind());
    let declarator = parameter.parent().and_then(|list| list.parent());
    kind_of("type") == Some("type_identifier")
        && kind_of("declarator") != Some("identifier")
        && declarator.is_some_and(|declarator| {
            declarator.kind() == "function_declarator" && !is_in_function_signature(declarator)
        })
}

fn role_in_java(step: &TreeStep) -> NameRole {
    match (step.parent.kind(), step.field) {
        ("variable_declarator" | "enhanced_for_statement" | "resource", "name") => {
            NameRole::Variable
        }
        ("formal_parameter" | "catch_formal_parameter", "name")
        | ("lambda_expression", "parameters")
        | ("inferred_parameters", _) => NameRole::Parameter,
        ("field_access", "field") => NameRole::Member,
        // Methods, classes, packages and labels are in other namespaces than variables.
        (_, "name") | ("scoped_identifier" | "labeled_statement", _) => NameRole::Fixed,
        ("break_statement" | "continue_statement", _) => NameRole::Fixed,
        _ => NameRole::Use,
    }
}

fn role_in_javascript(step: &TreeStep, grandparent: &str) -> NameRole {
    match (step.parent.kind(), step.field) {
        ("variable_declarator", "name") if grandparent == "variable_declaration" => {
            NameRole::FunctionVariable
        }
        ("variable_declarator", "name") => NameRole::Variable,
        ("for_in_statement", "left") => match step.parent.child_by_field_name("kind") {
            Some(keyword) if keyword.kind() == "var" => NameRole::FunctionVariable,
            Some(_) => NameRole::Variable,
            None => NameRole::Use,
        },
        ("formal_parameters", _) | ("arrow_function" | "catch_clause", "parameter") => {
            NameRole::Parameter
        }
        ("function_declaration" | "class_declaration", "name") => NameRole::Definition,
        _ => NameRole::Use,
    }
}
