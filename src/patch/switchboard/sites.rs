//! Finding the *site* of a change: the smallest piece of code around it that a running program can
//! exchange for another.
//!
//! A switchboard holds several *variants* of each site, and chooses among them at run time.

use crate::judge::Grammar;
use crate::patch::edit::{Gap, Splice};
use crate::patch::syntax::{Code, Syntax};

/// The size of the largest statement that can be a site. Each variant is a full copy of the
/// statement, so a longer one would make the program too large.
const MAX_STATEMENT_BYTES: usize = 1500;
/// The kinds of list that initialise a variable. Such a list is not an expression, so only its
/// elements can be sites.
const INITIALISER_LISTS: [&str; 3] = ["initializer_list", "array_initializer", "argument_list"];

/// A place at which a switchboard can choose among variants. Each number is a `Code::id`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Statement(usize),
    /// An expression that is in no simple statement, such as a condition or an initial value.
    Expression(usize),
    Gap(Gap),
}

impl Site {
    /// Returns the site of `splice`, or `None` if the change cannot be switched at run time, as
    /// with the size of a C array.
    pub fn of(splice: &Splice, syntax: &Syntax) -> Option<Self> {
        let place = splice.place(syntax);
        match splice {
            Splice::Insert { gap, .. } => place.is_statement().then_some(Self::Gap(*gap)),
            Splice::Delete { .. } => (!place.is_declaration()).then_some(Self::Statement(place.id)),
            Splice::Replace { .. } => Self::around(place),
        }
    }

    fn around(place: Code) -> Option<Self> {
        for code in place.self_and_ancestors() {
            if code.is_declaration() || code.is_block() || code.has_error() {
                return None;
            }
            if is_switchable_expression(code) {
                return Some(Self::Expression(code.id));
            }
            if code.is_statement() {
                // Variants are not instrumented to count loop iterations, so an endless loop in one
                // would not be stopped. A statement with a loop is therefore no site.
                let is_small = code.text().len() <= MAX_STATEMENT_BYTES
                    && !code.descendants().any(Code::is_loop);
                return is_small.then_some(Self::Statement(code.id));
            }
        }
        None
    }
}

/// Tells whether `code` is the whole condition of a branch or a loop.
pub fn is_condition(code: Code) -> bool {
    let holder = code
        .ancestors()
        .take(2)
        .find(|outer| outer.is_if() || outer.is_loop() || outer.kind() == "elif_clause");
    holder.and_then(Code::condition) == Some(code)
}

fn is_switchable_expression(code: Code) -> bool {
    let Some(parent) = code.parent() else {
        return false;
    };
    let is_iterated = code.is_field(&["right", "value"])
        && parent.is(&["for_statement", "for_in_statement", "enhanced_for_statement"]);
    let starts_or_steps_loop =
        code.is_field(&["right"]) && parent.is_assignment() && parent.parent_is(&["for_statement"]);
    (is_condition(code) || is_iterated || starts_or_steps_loop || is_switchable_initial_value(code))
        && !code.descendants().any(Code::is_block)
}

/// Tells whether `code` is the first value of a variable, or an element of that value, and may be
/// computed while the program runs.
fn is_switchable_initial_value(code: Code) -> bool {
    let syntax = code.syntax;
    let value = code.self_and_ancestors().find(|outer| !outer.parent_is(&INITIALISER_LISTS));
    let Some(declarator) = value.filter(|value| value.is_field(&["value"])).and_then(Code::parent)
    else {
        return false;
    };
    let is_element =
        code.parent().is_some_and(|parent| parent.children().any(|child| child == code));
    if !declarator.is(&["init_declarator", "variable_declarator"])
        || !is_element
        || code.is(&INITIALISER_LISTS)
        || code.kind() == "initializer_pair"
        || (syntax.is_c_family() && code.kind() == "string_literal")
    {
        return false;
    }

    let Some((declaration, name)) = declarator.parent().zip(declarator.first_child()) else {
        return false;
    };
    let has_keyword = |keyword: &str| {
        let before_name = &syntax.text[declaration.range().start..declarator.range().start];
        before_name.split_whitespace().any(|word| word == keyword)
    };
    let is_global = declaration.function().is_none();
    let is_needed_by_compiler = || {
        let users = ["array_declarator", "template_argument_list", "switch_label"];
        syntax.all().filter(|other| other.text() == name.text()).any(|other| {
            other.parent_is(&["case_statement"]) || other.ancestors().any(|outer| outer.is(&users))
        })
    };
    match syntax.grammar {
        Grammar::C => !is_global && !has_keyword("static"),
        Grammar::Cpp if has_keyword("constexpr") => false,
        Grammar::Cpp if has_keyword("const") && name.is_name() => {
            !is_global && !is_needed_by_compiler()
        }
        Grammar::Java if has_keyword("final") => !is_needed_by_compiler(),
        _ => true,
    }
}
