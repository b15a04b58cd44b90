//! Tests of which files are chosen for each program.
//!
//! An *assembly* is one guess at the files that a program needs besides its main source, which are
//! called *helpers*. A program may have several assemblies, with the most likely first.

use super::{Assembler, Ownership, SourceText};
use crate::judge::Languages;

/// Returns a line for each program, with its main source and then its assemblies, separated by `|`.
///
/// A helper is shown as its file name. If its text has a comment such as `/*1*/`, that digit is
/// appended, to distinguish files of the same name. A `*` is appended if the helper is passed to
/// the compiler. For example, `main.c: table.c* |` has two assemblies: one that also compiles
/// `table.c`, and one without helpers.
fn programs(ownership: Ownership, files: &[(&str, &str)]) -> Vec<String> {
    let source = |&(path, text): &(&str, &str)| SourceText {
        path: path.into(),
        text: text.into(),
        saved: None,
    };
    let files: Vec<_> = files.iter().map(source).collect();
    let languages = Languages::load(None).unwrap();
    let assembler = Assembler::among(&files, &languages, ownership);
    let is_candidate = |index: &usize| match ownership {
        Ownership::One => assembler.may_run(*index),
        Ownership::Several => !Assembler::is_header(&files[*index].path),
    };
    let candidates: Vec<_> = (0..files.len()).filter(is_candidate).collect();

    let describe = |start: usize| {
        let assemblies = assembler.assemblies(&files[start]).into_iter().map(|project| {
            let helpers = project.helpers.into_iter().map(|helper| {
                let text = String::from_utf8(helper.text).unwrap();
                let version = text.split_once("/*").map_or("", |(_, rest)| &rest[..1]);
                format!(" {}{version}{}", helper.original, if helper.is_built { "*" } else { "" })
            });
            helpers.collect::<String>()
        });
        format!("{}:{}", files[start].path.display(), assemblies.collect::<Vec<_>>().join(" |"))
    };
    assembler.without_helpers(&candidates).into_iter().map(describe).collect()
}

/// Does the same as `programs`, with only the first assembly of each program.
fn first_assemblies(ownership: Ownership, files: &[(&str, &str)]) -> Vec<String> {
    let first = |program: String| program.split(" |").next().unwrap().to_owned();
    programs(ownership, files).into_iter().map(first).collect()
}

#[test]
fn c_program_gets_the_nearest_headers_and_the_sources_that_define_its_prototypes() {
    let main = "#include \"..\\inc\\Board.h\"\n#include <queue>\nint main() { q.push(step()); }";
    let files = [
        ("v1/src/main.cpp", main),
        ("v1/inc/board.h", "/*1*/ int step(); extern int n;"),
        ("v1/src/board.cpp", "/*1*/ namespace { int x; } int step() { return 1; }"),
        ("v1/src/board_old.cpp", "int step() { return 0; }"),
        ("v1/src/data.cpp", "#include \"board.h\"\nint n;"),
        ("v1/src/stack.cpp", "void push(int) {}"),
        ("v2/inc/board.h", "/*2*/ struct B { B(); };"),
        ("v2/board.cpp", "/*2*/ B::B() : a(1), b{2} {}"),
        ("v2/main.cpp", "#include <board.h>\nint main() { B b; }"),
    ];
    assert_eq!(
        first_assemblies(Ownership::One, &files),
        ["v1/src/main.cpp: board.h1 board.cpp1* data.cpp*", "v2/main.cpp: board.h2 board.cpp2*"]
    );
}

#[test]
fn c_program_gets_a_source_that_defines_only_an_array() {
    let files = [
        ("main.c", "extern int rows[4], columns[4];\nint main(void) { return rows[0]; }"),
        ("table.c", "int columns[4] = {1, 0, -1, 0}, rows[4] = {0, 1, 0, -1};"),
    ];
    assert_eq!(programs(Ownership::One, &files), ["main.c: table.c* |"]);
}

#[test]
fn files_from_another_exercise_are_never_in_the_first_assembly() {
    let files = [
        ("lab5/a.c", "int front; void enqueue(int x) {} int main(void) { enqueue(front); }"),
        ("lab2/queue.c", "void enqueue(int x) {} int front(void) { return 0; }"),
        ("lab5/Main.java", "class Main { LinkedList q; static void main(String[] a) {} }"),
        ("lab2/LinkedList.java", "public class LinkedList {}"),
        ("lab5/snake.py", "import queue\nprint(1)"),
        ("queue.py", "class Queue: pass"),
    ];
    assert_eq!(
        programs(Ownership::One, &files),
        ["lab5/a.c:", "lab5/Main.java: | LinkedList.java*", "lab5/snake.py: | queue.py"]
    );
}

#[test]
fn a_stale_rival_of_a_helper_is_not_in_the_first_assembly() {
    let files = [
        ("Main.java", "class Main { Game g; static void main(String[] a) {} }"),
        ("Game - Copy.java", "class Game {}"),
        ("Game.java", "class Game {}"),
        ("main.c", "#include \"game.h\"\nint main(void) { return play(); }"),
        ("game.h", "int play(void);"),
        ("old.c", "int play(void) { return 0; }"),
        ("game.c", "int play(void) { return 1; }"),
        ("main.js", "console.log(require('./src/game'), require('./io/index.js'))"),
        ("old/game.js", "/*1*/ exports.play = console.log"),
        ("src/game.js", "/*2*/ exports.play = require('../board')"),
        ("board/index.js", "/*3*/"),
        ("io/index.js", "/*4*/"),
    ];
    assert_eq!(
        first_assemblies(Ownership::One, &files)[..3],
        [
            "Main.java: Game.java*",
            "main.c: game.h game.c*",
            "main.js: game.js2 index.js4 index.js3"
        ]
    );
}

#[test]
fn a_helper_whose_own_main_is_switched_off_is_linked_in_another_assembly() {
    let files = [
        ("main.c", "int play(void);\nint main(void) { return play(); }"),
        ("game.c", "int play(void) { return 1; }\n#ifdef TEST\nint main(void) {}\n#endif"),
    ];
    assert_eq!(programs(Ownership::One, &files)[0], "main.c: | game.c*");
}

#[test]
fn a_script_stays_a_program_when_its_test_requires_it() {
    let files = [
        ("main.js", "if (require.main === module) require('./io').print(1)"),
        ("main.test.js", "require('./main')"),
    ];
    assert_eq!(first_assemblies(Ownership::One, &files), ["main.js:", "main.test.js: main.js"]);
}

#[test]
fn a_module_beside_a_script_is_in_every_assembly() {
    let files =
        [("a/main.py", "import queue, util\nprint(1)"), ("a/queue.py", ""), ("util.py", "")];
    assert_eq!(programs(Ownership::One, &files), ["a/main.py: queue.py | queue.py util.py"]);
}

#[test]
fn java_includes_only_visible_referenced_types() {
    let main = "package a; import b.*; import java.util.*;
        class Main { Queue<Cell> q; Board b; public static void main(String[] s) {} }";
    let files = [
        ("src/a/Main.java", main),
        ("src/a/Board.java", "package a; class Board { Turn t; }"),
        ("src/a/Turn-1.java", "package a; enum Turn {}"),
        ("src/a/Unused.java", "package a; class Unused { broken"),
        ("src/b/Cell.java", "package b; public record Cell(int r) {}"),
        ("src/c/Queue.java", "package c; public class Queue {}"),
    ];
    let expected = "src/a/Main.java: Board.java* Cell.java* Turn-1.java*";
    assert_eq!(first_assemblies(Ownership::One, &files), [expected]);
}

#[test]
fn python_follows_imports_and_keeps_imported_scripts_as_programs() {
    let files = [
        ("p/src/run.py", "import sys, game.rules as r\nfrom src import util\nr.go()"),
        ("p/src/game/__init__.py", ""),
        ("p/src/game/rules.py", "from . import (a,\n b)\ndef go(): pass"),
        ("p/src/game/b.py", "B = dict()"),
        ("p/src/util.py", "if __name__ == '__main__':\n  print(1)"),
        ("p/unused.py", "def f():\n  print(1)"),
        ("p/assigns.py", "def main():\n  print(1)\nanswer = main()"),
    ];
    let run = "p/src/run.py: __init__.py rules.py b.py | __init__.py rules.py util.py b.py";
    assert_eq!(programs(Ownership::One, &files), [run, "p/src/util.py:", "p/assigns.py:"]);
}

#[test]
fn a_python_import_may_span_lines_with_comments_or_backslashes() {
    let main = "from game import (\n  board,  # (n, n)\n  rules,\n)\nimport sys, \\\n  moves\n\
                from game \\\n  import turns\nprint(input())";
    let files = [
        ("main.py", main),
        ("game/board.py", ""),
        ("game/rules.py", ""),
        ("game/turns.py", ""),
        ("moves.py", ""),
    ];
    let expected = "main.py: board.py rules.py moves.py turns.py";
    assert_eq!(first_assemblies(Ownership::One, &files), [expected]);
}

#[test]
fn a_helper_renamed_on_submission_is_found() {
    let files = [
        ("20241234_main.py", "import board\nboard.play()"),
        ("20241234_board.py", "def play(): pass"),
        ("20241234_keyboard.py", ""),
        ("main.c", "#include \"board.h\"\nint main(void) {}"),
        ("board (1).h", ""),
    ];
    assert_eq!(
        programs(Ownership::One, &files),
        ["20241234_main.py: | 20241234_board.py", "main.c: | board (1).h"]
    );
}

#[test]
fn helpers_are_found_for_javascript_go_kotlin_and_rust() {
    let files = [
        ("a/main.js", "require('../lib/queue').run()"),
        ("lib/queue.js", "module.exports = require('./node')"),
        ("lib/node/index.js", "module.exports = 1"),
        ("main.go", "package main\nfunc main() { play() }"),
        ("game.go", "package main\nfunc play() {}"),
        ("Main.kt", "fun main() { Board() }"),
        ("Board.kt", "data class Board(val size: Int)"),
        ("src/main.rs", "mod game;\nfn main() {}"),
        ("src/game/mod.rs", "pub mod board;"),
        ("src/game/board.rs", ""),
    ];
    let expected = [
        "a/main.js: queue.js index.js",
        "main.go: game.go*",
        "Main.kt: Board.kt*",
        "src/main.rs: mod.rs board.rs",
    ];
    assert_eq!(first_assemblies(Ownership::One, &files), expected);
    assert_eq!(first_assemblies(Ownership::Several, &files), expected);
}

#[test]
fn a_helper_may_have_only_methods_extensions_or_grouped_constants() {
    let main_in_go = "package main\ntype Snake struct{}\nfunc (b Board) Move() {}\n\
                      func main() { var n int; Snake{}.Move(Down) }";
    let files = [
        ("main.go", main_in_go),
        ("move.go", "package main\nfunc (s *Snake) Move(way int) {}"),
        ("unused.go", "package main\nvar (\n  size int = n\n)"),
        ("ways.go", "package main\nconst (\n  Up = iota\n  Down\n)"),
        ("Main.kt", "class Snake\nfun main() { Snake().move() }"),
        ("Move.kt", "fun Snake.move() {}"),
    ];
    let expected = ["main.go: move.go* ways.go*", "Main.kt: Move.kt*"];
    assert_eq!(first_assemblies(Ownership::One, &files), expected);
}

#[test]
fn separate_solvers_stay_separate_however_broken_they_are() {
    let files = [
        ("kim.cpp", "struct S { void go() {} }; int turn; int main() { return abs(turn); }"),
        ("lee.cpp", "void S::go() {} int turn() {} int abs(int x) {} int mian() {}"),
        ("Kim.java", "import java.awt.*; class Kim { Point p; static void main(String[] a) {} }"),
        ("Lee.java", "class Point {} class Solution {}"),
        ("kim.py", "import queue\nprint(input())"),
        ("queue.py", "print(input())"),
        ("lee.py", "def solution(): pass"),
    ];
    let expected: Vec<_> = files.iter().map(|(path, _)| format!("{path}:")).collect();
    assert_eq!(first_assemblies(Ownership::Several, &files), expected);
}

#[test]
fn a_solver_does_not_use_the_helper_of_another_solver() {
    let main = "int play(void); int main(void) { play(); }";
    let files = [("kim/a.c", main), ("lee/a.c", main), ("lee/play.c", "int play(void) {}")];
    assert_eq!(programs(Ownership::Several, &files), ["kim/a.c:", "lee/a.c: play.c* |"]);
}
