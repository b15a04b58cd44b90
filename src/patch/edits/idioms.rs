//! Edits that fix well-known pitfalls of each language, such as `==` on Java strings.

use super::clean_up::function_name;
use super::proposals::{Proposals, as_operand};
use crate::judge::Grammar;
use crate::patch::edit::EditKind::{Idiom, Insert, RaiseBound};
use crate::patch::edit::{Gap, Splice};
use crate::patch::syntax::{BinaryParts, CallParts, Code};
use crate::patch::variables::NUMBER;

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    for code in syntax.all() {
        fix_equals_sign(proposals, code);
        if let Some(binary) = code.binary() {
            fix_negative_remainder(proposals, code, binary);
        }
        remove_found_element(proposals, code);
        match syntax.grammar {
            Grammar::Python => {
                fix_python(proposals, code);
                convert_text(proposals, code, "int", "strip");
            }
            Grammar::JavaScript => {
                fix_javascript(proposals, code);
                convert_text(proposals, code, "Number", "trim");
            }
            Grammar::Java => fix_java(proposals, code),
            Grammar::C | Grammar::Cpp => fix_c(proposals, code),
        }
        if syntax.is_compiled() {
            widen_type(proposals, code);
        }
    }
}

/// Turns the statement `a == b` into an assignment, and the condition `a = b` into a comparison.
fn fix_equals_sign(proposals: &mut Proposals, code: Code) {
    if let Some(comparison) = code.expression().and_then(Code::binary)
        && comparison.is(&["==", "==="])
    {
        let splices = [Splice::replace(comparison.operator, "=")];
        // Assigning to a name may change its scope in Python.
        if proposals.syntax.is_python() && comparison.left.is_name() {
            proposals.add_with_own_build(Idiom, 8, splices);
        } else {
            proposals.add(Idiom, 8, splices);
        }
    }
    if let Some(condition) = code.condition().filter(|condition| condition.is_assignment())
        && let Some(equals) = condition.parts().find(|part| part.kind() == "=")
    {
        proposals.replace(Idiom, 10, equals, "==");
    }
}

/// Rewrites a remainder such as `(d - 1) % 4` so that it cannot be negative. Python needs no such
/// edit, since its remainders have the sign of the divisor.
fn fix_negative_remainder(proposals: &mut Proposals, code: Code, remainder: BinaryParts) {
    if !remainder.is(&["%"]) || proposals.syntax.is_python() {
        return;
    }
    let dividend = remainder.left.without_parentheses();
    if let Some(difference) = dividend.binary().filter(|binary| binary.is(&["-"]))
        && let Some((step, modulus)) = difference.right.integer().zip(remainder.right.integer())
        && (0..modulus).contains(&step)
    {
        let sum = proposals.joined(difference.left.text(), "+", &(modulus - step).to_string());
        return proposals.replace(Idiom, 12, dividend, sum);
    }
    let modulus = as_operand(remainder.right);
    let sum = proposals.joined(dividend.text(), "+", &modulus);
    proposals.replace(Idiom, 24, code, proposals.joined(&format!("({sum})"), "%", &modulus));
}

/// Where an `if` tests whether a collection has an element, proposes to remove the element once it
/// is found, as a solver must do with an eaten apple.
fn remove_found_element(proposals: &mut Proposals, code: Code) {
    let Some(mut test) = code.condition().filter(|_| code.is_if() || code.kind() == "elif_clause")
    else {
        return;
    };
    let mut is_negated = false;
    if let Some(operand) =
        test.first_child().filter(|_| test.is(&["not_operator", "unary_expression"]))
    {
        is_negated = true;
        test = operand.without_parentheses();
    }

    let removal = match (test.binary(), test.call()) {
        (Some(search), _) if search.operator.text().ends_with("in") => {
            is_negated ^= search.operator.text() != "in";
            format!("{}.remove({})", search.right.text(), search.left.text())
        }
        (_, Some(CallParts { object: Some(collection), name, arguments })) => {
            let method = match name.text() {
                "contains" if proposals.syntax.grammar == Grammar::Java => "remove",
                "count" | "contains" if proposals.syntax.grammar == Grammar::Cpp => "erase",
                "has" => "delete",
                _ => return,
            };
            format!("{}.{method}{}", collection.text(), arguments.text())
        }
        _ => return,
    };
    let holder =
        if is_negated { code.field(&["alternative"]) } else { code.field(&["consequence"]) };
    let text = proposals.terminated(&removal);
    match holder.and_then(|branch| branch.descendants().find(|inner| inner.is_statement())) {
        Some(first) if first.kind() == "pass_statement" => {
            proposals.replace(Insert, 30, first, text)
        }
        Some(first) => {
            proposals.add(Insert, 30, [Splice::Insert { gap: Gap::Before(first.id), text }])
        }
        None if is_negated && code.is_if() && code.is_alone_on_its_lines() => {
            let indent = code.indent();
            let step =
                code.descendants().skip(1).find(|inner| inner.is_statement()).map(Code::indent);
            let inner = step.filter(|inner| inner.len() > indent.len());
            let inner = inner.map_or_else(|| format!("{indent}    "), str::to_owned);
            let branch = if proposals.syntax.is_python() {
                format!("\n{indent}else:\n{inner}{text}")
            } else {
                format!(" else {{\n{inner}{text}\n{indent}}}")
            };
            proposals.replace(Insert, 30, code, format!("{}{branch}", code.text()));
        }
        None => {}
    }
}

/// Repairs a value that may still be the raw string from the input, by converting it to a number or
/// stripping its whitespace. `to_number` and `strip` name the language's functions for that.
fn convert_text(proposals: &mut Proposals, code: Code, to_number: &str, strip: &str) {
    let Some(parent) = code.parent() else {
        return;
    };
    let is_scalar = proposals.variables.used_by(code).is_some_and(|used| used.type_name == NUMBER);
    let is_element = code.is_subscript() && parent.base() != code.base();
    let comparison = parent.binary().filter(|outer| outer.is_equality() || outer.is_inequality());
    let is_stored = parent.index() == Some(code)
        || (parent.is_list() && parent.parent_is(&["argument_list", "arguments"]));
    let is_sort_key = parent.kind() == "lambda" && code.is_field(&["body"]);
    if !(is_scalar || is_element) || !(comparison.is_some() || is_stored || is_sort_key) {
        return;
    }
    if comparison.is_some_and(|outer| outer.right.is_text_literal()) {
        proposals.replace(Idiom, 40, code, format!("{}.{strip}()", code.text()));
    } else {
        let cost = if is_sort_key { 20 } else { 41 };
        proposals.replace(Idiom, cost, code, format!("{to_number}({})", code.text()));
    }
}

fn fix_python(proposals: &mut Proposals, code: Code) {
    let text = code.text();
    // A list never equals a tuple.
    let is_pair = code.is(&["list", "tuple"]) && code.children().count() == 2;
    if is_pair && !code.children().any(Code::is_list) {
        let inner = &text[1..text.len() - 1];
        let other = if code.kind() == "list" { format!("({inner})") } else { format!("[{inner}]") };
        proposals.replace(Idiom, 21, code, other);
    }
    if let Some(call) = code.call().filter(|call| call.is(&["list", "tuple"])) {
        let other = if call.is(&["list"]) { "tuple" } else { "list" };
        proposals.replace(Idiom, 32, call.name, other);
    }

    // `[row] * n` has the same row n times.
    if let Some(product) = code.binary().filter(|binary| binary.is(&["*"]))
        && let Some(row) = product.left.first_child().filter(|_| product.left.kind() == "list")
        && row.descendants().any(Code::is_list)
    {
        let count = product.right.without_parentheses().text();
        proposals.replace(Idiom, 8, code, format!("[{} for _ in range({count})]", row.text()));
    }

    // `is` compares objects, and equal numbers above 256 are different objects.
    if let Some(test) = code.binary().filter(|test| test.operator.text().starts_with("is"))
        && !test.right.is(&["none", "true", "false"])
    {
        let operator = if test.is(&["is"]) { "==" } else { "!=" };
        proposals.replace(Idiom, 12, test.operator, operator);
    }
    if let Some(name) =
        code.first_child().filter(|name| code.kind() == "not_operator" && name.is_name())
    {
        proposals.replace(Idiom, 36, code, format!("{} is None", name.text()));
    }
    if let Some(call) =
        code.call().filter(|call| call.is(&["sort"]) && call.arguments.text() == "()")
    {
        proposals.replace(Idiom, 34, call.arguments, "(key=lambda item: int(item[0]))");
    }
    raise_recursion_limit(proposals, code);
}

/// Lets a recursive function go deeper than Python's default of 1,000 calls.
fn raise_recursion_limit(proposals: &mut Proposals, function: Code) {
    let syntax = proposals.syntax;
    let Some(name) = function.field(&["name"]).filter(|_| function.is_function()) else {
        return;
    };
    let is_recursive =
        function.descendants().filter_map(Code::call).any(|call| call.is(&[name.text()]));
    if !is_recursive || syntax.text.contains("setrecursionlimit") {
        return;
    }
    let raise = "sys.setrecursionlimit(10**6)";
    let top_level = || syntax.root().children();
    let (anchor, text) = match top_level().find(|import| import.text() == "import sys") {
        Some(import) => (Some(Gap::After(import.id)), raise.to_owned()),
        None => {
            let first = top_level().find(|code| code.kind() != "future_import_statement");
            (first.map(|first| Gap::Before(first.id)), format!("import sys\n{raise}"))
        }
    };
    if let Some(gap) = anchor {
        proposals.add_with_own_build(RaiseBound, 16, [Splice::Insert { gap, text }]);
    }
}

fn fix_javascript(proposals: &mut Proposals, code: Code) {
    // 0 is false too, so `!count` cannot tell "not read yet" from "none".
    let is_negation = code.kind() == "unary_expression" && code.text().starts_with('!');
    if let Some(name) = code.first_child().filter(|name| is_negation && name.is_name()) {
        proposals.replace(Idiom, 28, code, format!("{} == null", name.text()));
    }
    let Some(call) = code.call() else {
        return;
    };
    let argument = call.arguments.first_child();

    // `includes` compares arrays by their identity.
    if call.is(&["includes"])
        && let Some(test) = argument.and_then(|array| equals_elementwise(array, "==="))
    {
        let splices = [
            Splice::replace(call.name, "some"),
            Splice::replace(call.arguments, format!("((item) => {test})")),
        ];
        proposals.add(Idiom, 10, splices);
    }
    // Without a comparator, `sort` compares numbers as strings.
    if call.is(&["sort"]) && argument.is_none() {
        proposals.replace(Idiom, 14, call.arguments, "((a, b) => a - b)");
        proposals.replace(Idiom, 14, call.arguments, "((a, b) => a[0] - b[0])");
    }
    // `fill` puts the same row into every place.
    if let Some(row) = argument.filter(|row| call.is(&["fill"]) && row.text().contains("Array")) {
        proposals.replace(Idiom, 8, call.arguments, format!("().map(() => {})", row.text()));
    }
    // The input ends with a line end, which would give an empty last line.
    if call.is(&["toString"])
        && code.text().contains("readFileSync")
        && !proposals.syntax.text[code.range().end..].trim_start().starts_with(".trim")
    {
        proposals.replace(Idiom, 24, code, format!("{}.trim()", code.text()));
    }
}

/// Returns a test of whether an array called `item` has the same elements as the literal `array`.
fn equals_elementwise(array: Code, equals: &str) -> Option<String> {
    let list = array.descendants().find(|code| code.is_list())?;
    let tests = list
        .children()
        .enumerate()
        .map(|(index, element)| format!("item[{index}] {equals} {}", element.text()));
    Some(tests.collect::<Vec<_>>().join(" && "))
}

fn fix_java(proposals: &mut Proposals, code: Code) {
    // `==` compares strings and boxed numbers by their identity.
    if let Some(test) = code.binary().filter(|test| test.is_equality()) {
        let is_object = |operand: Code| {
            let variable = proposals.variables.used_by(operand);
            let declaration = variable.and_then(|used| {
                used.declared_at.ancestors().find_map(|outer| outer.field(&["type"]))
            });
            operand.kind() == "string_literal"
                || operand.call().is_some_and(|call| {
                    call.object.is_some() && !call.is(&["size", "charAt", "length"])
                })
                || declaration.is_some_and(|written| written.kind() == "type_identifier")
        };
        let has_string = test.right.kind() == "string_literal";
        if has_string || (is_object(test.left) && is_object(test.right)) {
            let not = if test.is(&["!="]) { "!" } else { "" };
            let text = format!("{not}{}.equals({})", test.left.text(), test.right.text());
            proposals.replace(Idiom, 12, code, text);
        }
    }

    // `contains` compares arrays by their identity.
    if let Some(call) = code.call().filter(|call| call.is(&["contains"]))
        && let Some((collection, array)) = call.object.zip(call.arguments.first_child())
        && array.kind() == "array_creation_expression"
    {
        // The array is made outside the lambda, which may only use variables that never change.
        let text = format!(
            "java.util.stream.Stream.of({}).anyMatch(wanted -> {}.stream().anyMatch(item -> java.util.Arrays.equals(item, wanted)))",
            array.text(),
            collection.text(),
        );
        proposals.replace(Idiom, 14, code, text);
        if let Some(test) = equals_elementwise(array, "==") {
            let text = format!("{}.stream().anyMatch(item -> {test})", collection.text());
            proposals.replace(Idiom, 10, code, text);
        }
    }
}

fn fix_c(proposals: &mut Proposals, code: Code) {
    // In an optimised C++ build, a non-`void` function without a `return` may crash or never
    // return. Declare it `void`.
    let gives_result =
        |inner: Code| inner.kind() == "return_statement" && inner.first_child().is_some();
    if code.kind() == "function_definition"
        && let Some(result) = code.field(&["type"]).filter(|result| result.text() != "void")
        && function_name(code) != Some("main")
        && !code.descendants().any(gives_result)
    {
        proposals.replace(Idiom, 8, result, "void");
    }

    // A local variable without an initialiser has an arbitrary value. Set it to 0.
    let declarator = code.is_field(&["declarator"]) && code.parent_is(&["declaration"]);
    if declarator && code.function().is_some() {
        let name = code.descendants().find(|inner| inner.is_name());
        let is_number = name.is_some_and(|name| {
            let type_name = proposals.variables.type_of(name);
            type_name.starts_with(NUMBER) || type_name.starts_with("bool")
        });
        let source = proposals.syntax.root().compact_text();
        let follows_any = |starts: &[&str], text: &str| {
            starts.iter().any(|start| source.contains(&format!("{start}{text}")))
        };
        let is_read_from_input = follows_any(&[">>", "&"], code.text());
        if is_number && code.is_name() && !is_read_from_input {
            proposals.replace(Idiom, 22, code, format!("{} = 0", code.text()));
        } else if is_number && code.kind() == "array_declarator" {
            // If nothing fills the array, this must come before any edit that enlarges it, since
            // that may pass by moving the array to memory that happens to be zero.
            let is_filled =
                follows_any(&["memset(", "fill(", ">>", "&"], name.map_or("", Code::text));
            let cost = if is_filled { 22 } else { 8 };
            proposals.replace(Idiom, cost, code, format!("{} = {{0}}", code.text()));
        }
    }

    // Without a space, `%c` reads the blank before the letter.
    if code.kind() == "string_literal" && code.text().contains("%c") && !code.text().contains(" %c")
    {
        proposals.replace(Idiom, 14, code, code.text().replace("%c", " %c"));
    }
}

/// Gives a variable a type that holds larger numbers.
fn widen_type(proposals: &mut Proposals, code: Code) {
    if !code.is_field(&["type"]) || !code.parent().is_some_and(Code::is_declaration) {
        return;
    }
    let is_java = proposals.syntax.grammar == Grammar::Java;
    let (wider, limit) = match code.text() {
        "char" | "byte" => ("int", i64::from(i8::MAX)),
        "short" => ("int", i64::from(i16::MAX)),
        "int" if is_java => ("long", i64::from(i32::MAX)),
        "int" => ("long long", i64::from(i32::MAX)),
        _ => return,
    };
    let mut numbers =
        proposals.clues.case_text.split_whitespace().filter_map(|word| word.parse::<i64>().ok());
    if numbers.any(|number| number.saturating_abs() > limit) {
        proposals.add_with_own_build(RaiseBound, 14, [Splice::replace(code, wider)]);
    }
}
