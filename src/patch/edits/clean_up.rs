//! Edits that remove what was only meant for the author's own machine: debug prints, prompts, and
//! the redirection of stdin or stdout to a file.

use std::collections::HashSet;

use super::proposals::{Proposals, distinct_by};
use crate::judge::Grammar;
use crate::patch::edit::EditKind::CleanUp;
use crate::patch::edit::Splice;
use crate::patch::syntax::Code;

const COST: i32 = 18;

pub fn propose(proposals: &mut Proposals) {
    let syntax = proposals.syntax;
    let redirections: Vec<Splice> = syntax.all().filter_map(without_redirection).collect();
    let prompts: Vec<Splice> = syntax.all().filter_map(without_prompt).collect();

    let mut removals = vec![prompts.clone()];
    let prints = Prints::of(proposals);
    for kept in prints.choices_to_keep() {
        let deleted = prints.statements.iter().filter(|print| !kept.contains(print));
        let deletions: Vec<Splice> = deleted.map(|&print| Splice::delete(print)).collect();
        let labels: Vec<Splice> = kept.iter().flat_map(|&print| without_labels(print)).collect();
        removals.push([&deletions[..], &prompts].concat());
        removals.push([deletions, labels, prompts.clone()].concat());
    }

    for splices in removals {
        // The edit that changes least is tried first.
        let cost = COST + splices.len().min(8) as i32;
        if !redirections.is_empty() {
            proposals.add(CleanUp, cost + 1, [&redirections[..], &splices].concat());
        }
        if !splices.is_empty() {
            proposals.add(CleanUp, cost, splices);
        }
    }
}

/// Returns the change that makes `code` use stdin or stdout, if it now uses a file.
fn without_redirection(code: Code) -> Option<Splice> {
    if code.is_block() || code.is_function() || code.parent().is_none() {
        return None;
    }
    let text = code.compact_text();
    let redirects =
        ["sys.stdin=open", "sys.stdout=open", "stdin=open", "freopen(", "System.setIn("];
    if code.is_statement() && redirects.iter().any(|start| text.starts_with(start)) {
        return Some(Splice::delete(code));
    }

    let opened_file = code.field(&["arguments"]).and_then(Code::first_child);
    let replacement = match (code.syntax.grammar, code.kind()) {
        (Grammar::Python, "call") if text.starts_with("open(") => "open(0)",
        (Grammar::C | Grammar::Cpp, "call_expression") if text.starts_with("fopen(") => {
            if text.contains("\"w") { "stdout" } else { "stdin" }
        }
        (Grammar::Cpp, "declaration") if text.contains("fstreamcin(") => {
            return Some(Splice::delete(code));
        }
        (Grammar::Java, "object_creation_expression") if text.starts_with("newFileReader(") => {
            "new java.io.InputStreamReader(System.in)"
        }
        (Grammar::Java, "object_creation_expression") if text.starts_with("newFile") => "System.in",
        (Grammar::JavaScript, "call_expression") => {
            let reads_file = code.call()?.is(&["readFileSync", "createReadStream"]);
            let path = opened_file.filter(|path| reads_file && !path.text().contains("/stdin"))?;
            let quote = if code.syntax.text.contains("(\"") { '"' } else { '\'' };
            return Some(Splice::replace(path, format!("{quote}/dev/stdin{quote}")));
        }
        _ => return None,
    };

    // Propose nothing if an enclosing statement or reader is already deleted or replaced, since
    // that removes this use of the file too.
    let is_in_other_change = code.ancestors().any(|outer| without_redirection(outer).is_some());
    let names_file = opened_file.is_some_and(|file| file.text() != "0");
    (names_file && !is_in_other_change).then(|| Splice::replace(code, replacement))
}

/// Removes the prompt of Python's `input("N: ")`, which goes to stdout.
fn without_prompt(code: Code) -> Option<Splice> {
    let call = code.call().filter(|call| code.syntax.is_python() && call.is(&["input"]))?;
    call.arguments.first_child().map(|_| Splice::replace(call.arguments, "()"))
}

/// Removes the words around the value that a statement prints, as in `print("time:", t)`.
fn without_labels(print: Code) -> Option<Splice> {
    let has_letters = |code: Code| {
        let text = code.text().replace("\\n", "").replace("%d", "").replace("%lld", "");
        code.is_text_literal() && text.contains(char::is_alphabetic)
    };
    let label = print.descendants().find(|&code| has_letters(code))?;
    let parent = label.parent()?;

    if let Some(binary) = parent.binary() {
        let other = if binary.left == label { binary.right } else { binary.left };
        return Some(Splice::replace(parent, other.text()));
    }
    if let Some(format) = ["%d", "%lld"].into_iter().find(|format| label.text().contains(format)) {
        return Some(Splice::replace(label, format!("\"{format}\\n\"")));
    }
    if let Some(value) = label.descendants().find(|inner| inner.parent_is(&["interpolation"])) {
        return Some(Splice::replace(label, value.text()));
    }
    let values: Vec<&str> =
        parent.children().filter(|&code| !has_letters(code)).map(Code::text).collect();
    let is_argument = parent.is_field(&["arguments"]) && !values.is_empty();
    is_argument.then(|| Splice::replace(parent, format!("({})", values.join(", "))))
}

/// The statements that do nothing but print. Besides a plain print, that may be a loop that prints
/// a board, or a call of a function that only prints.
struct Prints<'a> {
    statements: Vec<Code<'a>>,
}

impl<'a> Prints<'a> {
    fn of(proposals: &Proposals<'a>) -> Self {
        let syntax = proposals.syntax;
        let no_functions = HashSet::new();
        let printers: Vec<Code> = syntax
            .all()
            .filter(|code| code.is_function() && function_name(*code) != Some("main"))
            .filter(|code| {
                code.field(&["body"]).is_some_and(|body| only_prints(body, &no_functions))
            })
            .collect();
        let names = printers.iter().filter_map(|&function| function_name(function)).collect();

        let mut statements: Vec<Code> = Vec::new();
        for code in syntax.all().filter(|code| code.is_statement() && only_prints(*code, &names)) {
            let is_within_other = statements.last().is_some_and(|outer| outer.contains(code));
            let function = code.function();
            let is_within_named_printer = function.is_some_and(|function| {
                printers.contains(&function) && function_name(function).is_some()
            });
            if !is_within_other && !is_within_named_printer {
                statements.push(code);
            }
        }
        Self { statements }
    }

    /// Returns guesses at which statements print the answer. Each guess is a set of statements to
    /// keep, while the other prints are deleted.
    fn choices_to_keep(&self) -> Vec<Vec<Code<'a>>> {
        let all = || self.statements.iter().copied();
        let may_be_final = |print: &Code| match print.next_sibling() {
            Some(next) => next.is_jump() || next.text().contains("exit"),
            None => print.loops().next().is_none(),
        };

        let mut choices = vec![all().filter(may_be_final).collect::<Vec<_>>()];
        for print in all().rev() {
            let alike = || all().filter(|other| other.compact_text() == print.compact_text());
            choices.push(alike().filter(may_be_final).collect());
            choices.push(alike().collect());
            choices.push(vec![print]);
            choices.push(all().filter(|&other| other != print).collect());
        }
        choices.push(all().collect());
        choices.retain(|kept| !kept.is_empty());
        distinct_by(choices, |kept| kept.iter().map(|print| print.id).collect::<Vec<_>>())
    }
}

pub fn function_name(function: Code<'_>) -> Option<&str> {
    let declarator = function.field(&["declarator"]).and_then(Code::first_child);
    let variable = || function.parent()?.field(&["name"]).filter(|_| function.is_field(&["value"]));
    function.field(&["name"]).or(declarator).or_else(variable).map(Code::text)
}

/// Tells whether `code` prints to stdout, and does nothing else. `printers` are the names of the
/// source's own functions that only print.
fn only_prints(code: Code, printers: &HashSet<&str>) -> bool {
    let is_print = |statement: Code| {
        let own_call = statement.expression().and_then(Code::call);
        is_library_print(statement)
            || own_call.is_some_and(|call| printers.contains(call.name.text()))
    };
    let mut actions = code
        .descendants()
        .filter(|inner| {
            inner.is_statement() && (inner.is_simple_statement() || inner.is_declaration())
        })
        .peekable();
    actions.peek().is_some() && actions.all(is_print)
}

pub fn is_library_print(statement: Code) -> bool {
    const STARTS: [&str; 13] = [
        "print(",
        "pprint",
        "sys.stdout.write(",
        "printf(",
        "puts(",
        "putchar(",
        "cout<<",
        "std::cout<<",
        "System.out.print",
        "bw.write(",
        "console.log(",
        "console.table(",
        "process.stdout.write(",
    ];
    if statement.kind() != "expression_statement" {
        return false;
    }
    let text = statement.compact_text();
    STARTS.iter().any(|start| text.starts_with(start)) && !text.contains("stderr")
}
