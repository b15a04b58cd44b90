//! Tests that the proposed edits repair learners' typical slips, and give sources that parse.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::proposals::distinct_by;
use super::*;
use crate::judge::{Grammar, Languages};
use crate::patch::Switchboard;

/// An entry of `slips.toml`: a mistake that is made by replacing the text `right` with `wrong`.
#[derive(Deserialize)]
struct Slip {
    name: String,
    right: String,
    wrong: String,
    /// A part of the repaired source, if the repair does not restore the right solver exactly.
    fix: Option<String>,
}

/// A right solver, and the same solver with a slip.
struct Mutant {
    slip: Slip,
    right: String,
    wrong: Syntax,
}

fn mutants() -> Vec<Mutant> {
    let by_solver: BTreeMap<String, Vec<Slip>> =
        toml::from_str(include_str!("../../../tests/fixtures/slips.toml")).unwrap();
    let languages = Languages::load(None).unwrap();
    let mut mutants = Vec::new();
    for (path, slips) in by_solver {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let grammar = Grammar::of_language(languages.name_for(&path).unwrap()).unwrap();
        let right = std::fs::read_to_string(path).unwrap();
        for slip in slips {
            assert!(right.contains(&slip.right), "{}", slip.name);
            let wrong = Syntax::parse(grammar, &right.replacen(&slip.right, &slip.wrong, 1));
            mutants.push(Mutant { slip, right: right.clone(), wrong: wrong.unwrap() });
        }
    }
    mutants
}

fn clues(hints: &[EditKind]) -> Clues {
    Clues { hints: hints.into(), line: None, case_text: "100 0 1 3 D 4".into() }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn has_syntax_error(grammar: Grammar, text: &str) -> bool {
    grammar.parse(text).root_node().has_error()
}

/// Returns the source after each of its edits of this kind.
fn edited(grammar: Grammar, text: &str, kind: EditKind) -> Vec<String> {
    let syntax = Syntax::parse(grammar, text).unwrap();
    let edits = edits_for(&syntax, &clues(&[]));
    edits.iter().filter(|edit| edit.kind == kind).map(|edit| edit.apply(&syntax)).collect()
}

#[test]
fn some_edit_undoes_each_slip() {
    let mut missed = Vec::new();
    for Mutant { slip, right, wrong } in mutants() {
        let wanted = without_spaces(slip.fix.as_ref().unwrap_or(&right));
        let repairs = |edit: &Edit| {
            let text = without_spaces(&edit.apply(&wrong));
            if slip.fix.is_some() { text.contains(&wanted) } else { text == wanted }
        };
        if !edits_for(&wrong, &clues(&[])).iter().any(repairs) {
            missed.push((wrong.grammar, slip.name));
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn edited_sources_and_switchboards_parse() {
    for Mutant { wrong, .. } in distinct_by(mutants(), |mutant| mutant.right.clone()) {
        let edits = edits_for(&wrong, &clues(&[]));
        for edit in edits.iter().step_by(3) {
            let text = edit.apply(&wrong);
            assert!(!has_syntax_error(wrong.grammar, &text), "{edit:?}\n{text}");
        }
        let switchable: Vec<&Edit> = edits.iter().filter(|edit| !edit.needs_own_build).collect();
        assert!(switchable.len() * 10 > edits.len() * 8, "{:?}", wrong.grammar);
        let board = Switchboard::new(&wrong, &switchable);
        assert!(!has_syntax_error(wrong.grammar, &board.text), "{}", board.text);
    }
}

#[test]
fn a_hint_puts_its_kind_first() {
    let mutant = mutants().into_iter().find(|mutant| mutant.slip.name == "time-capped").unwrap();
    for kind in [EditKind::Initialise, EditKind::RaiseBound, EditKind::OffByOne] {
        let edits = edits_for(&mutant.wrong, &clues(&[kind]));
        assert_eq!(edits.iter().find(|edit| edit.kind != EditKind::Delete).unwrap().kind, kind);
    }
}

#[test]
fn doubling_a_bound_is_tried_before_raising_it_by_one() {
    let syntax = Syntax::parse(Grammar::C, "int seen[101];\n").unwrap();
    let texts: Vec<_> =
        edits_for(&syntax, &clues(&[])).iter().map(|edit| edit.apply(&syntax)).collect();
    assert_eq!(texts[..2], ["int seen[201];\n", "int seen[1001];\n"]);
    assert!(texts.contains(&"int seen[102];\n".to_owned()));
}

#[test]
fn an_edit_of_a_compile_time_constant_needs_its_own_build() {
    let text = "const int SIZE = 50;\nint a[SIZE], b[] = {60};\nint main() { int limit = 70; }\n";
    for (grammar, expected) in
        [(Grammar::C, [true, true, false]), (Grammar::Cpp, [true, false, false])]
    {
        let syntax = Syntax::parse(grammar, text).unwrap();
        let edits = edits_for(&syntax, &clues(&[]));
        let needs_own_build = ["100;", "120}", "140;"].map(|raised| {
            edits.iter().find(|edit| edit.apply(&syntax).contains(raised)).unwrap().needs_own_build
        });
        assert_eq!(needs_own_build, expected, "{grammar:?}");
    }
}

#[test]
fn deleting_keeps_a_python_block_and_an_unbraced_branch_valid() {
    let python =
        edited(Grammar::Python, "if a:\n\tf()  # why\nelse: g()\nh()  # last\n", EditKind::Delete);
    assert!(python.contains(&"if a:\n\tpass  # why\nelse: g()\nh()  # last\n".to_owned()));
    assert!(python.contains(&"if a:\n\tf()  # why\nelse: pass\nh()  # last\n".to_owned()));
    assert!(python.contains(&"if a:\n\tf()  # why\nelse: g()\n".to_owned()));
    let c = edited(Grammar::C, "void f() { if (a) g(); h(); }", EditKind::Delete);
    assert!(c.contains(&"void f() { if (a) {} h(); }".to_owned()));
}

#[test]
fn a_statement_added_to_an_unbraced_branch_gets_braces() {
    let c = edited(Grammar::C, "void f() { while (1) if (a) g(); }", EditKind::Insert);
    assert!(c.contains(&"void f() { while (1) if (a) { g(); break; } }".to_owned()), "{c:?}");
}

#[test]
fn debug_prints_are_removed_with_their_branches_and_calls() {
    let show = "def show():\n    for row in board:\n        print(row)\n";
    let text = format!(
        "{show}while go():\n    t += 1\n    show()\n    if t > 3:\n        print(t, x)\nprint('time:', t)\n"
    );
    let cleaned = edited(Grammar::Python, &text, EditKind::CleanUp);
    assert!(cleaned.contains(&format!("{show}while go():\n    t += 1\nprint(t)\n")), "{cleaned:?}");
}

#[test]
fn a_compile_error_blames_only_the_edit_on_its_line() {
    let syntax = Syntax::parse(Grammar::C, "int main() { int t = 0; t += 5; }").unwrap();
    let edits = edits_for(&syntax, &clues(&[]));
    let edits: Vec<&Edit> = edits.iter().filter(|edit| !edit.needs_own_build).collect();
    let board = Switchboard::new(&syntax, &edits);
    let line = board.text.lines().position(|line| line.contains("t -= 5")).unwrap() + 1;
    let blamed = (0..edits.len()).filter(|&edit| board.may_break_line(edit, line));
    let texts: Vec<_> = blamed.map(|edit| edits[edit].apply(&syntax)).collect();
    assert_eq!(texts, ["int main() { int t = 0; t -= 5; }"]);
}

#[test]
fn broken_and_huge_sources_cause_no_panic() {
    for Mutant { wrong, .. } in distinct_by(mutants(), |mutant| mutant.right.clone()) {
        for percent in [0, 35, 60, 85] {
            let text = format!(
                "{}뱀 -9223372036854775808",
                &wrong.text[..wrong.text.len() * percent / 100]
            );
            let syntax = Syntax::parse(wrong.grammar, &text).unwrap();
            let edits = edits_for(&syntax, &clues(&[]));
            let switchable: Vec<&Edit> =
                edits.iter().filter(|edit| !edit.needs_own_build).collect();
            Switchboard::new(&syntax, &switchable);
            assert!(
                edits.iter().all(|edit| !edit.splices.is_empty() && edit.apply(&syntax) != text)
            );
        }
    }
    assert!(Syntax::parse(Grammar::Python, &format!("x = {}1", "1 + ".repeat(500))).is_none());
    assert!(Syntax::parse(Grammar::Python, &"x = 1\n".repeat(10_000)).is_none());
}

#[test]
fn deleting_a_statement_comes_before_disabling_it() {
    let syntax = Syntax::parse(Grammar::Python, "f()\nif n == 3: t = 7\n").unwrap();
    let edits = edits_for(&syntax, &clues(&[EditKind::Constant]));
    let position_of =
        |text: &str| edits.iter().position(|edit| edit.apply(&syntax) == text).unwrap();
    assert!(position_of("f()\n") < position_of("f()\nif n == -3: t = 7\n"));
}

#[test]
fn an_array_that_is_never_filled_is_initialised_before_it_is_enlarged() {
    let source = "int main() { int board[110][110]; return board[100][100]; }";
    let syntax = Syntax::parse(Grammar::C, source).unwrap();
    let edits = edits_for(&syntax, &clues(&[]));
    let position_of = |text| edits.iter().position(|edit| edit.apply(&syntax).contains(text));
    let initialising = position_of("board[110][110] = {0}").unwrap();
    let enlarging = position_of("board[220][220]").unwrap();
    assert!(initialising < enlarging);
    assert!(edits[enlarging].only_enlarges_arrays(&syntax));
    assert!(!edits[position_of("board[200][200];").unwrap()].only_enlarges_arrays(&syntax));
}
