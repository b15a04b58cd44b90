//! Tests programs of several files, notebooks, and code typed into a learning platform's text box,
//! under each command that runs solvers. An *assembly* is a set of files that a program may consist
//! of.

use serde_json::json;

use crate::support::{TestEnv, repository_path, zip_of};
use crate::toolchains::have;

const PROJECT: &str = "examples/class/download/Student C_103_assignsubmission_file/Snake";
/// The constants below are parts of solvers that tell the three samples apart by K, the number of
/// apples.
const PYTHON_READ: &str = "input()\nk = int(input())\n";
const PYTHON_ANSWER: &str = "print({3: 9, 4: 21, 5: 13}[k])\n";
const C_TABLE: &str = "int answers[] = {0, 0, 0, 9, 21, 13};\n";
const C_MAIN: &str = "#include <stdio.h>\n\
    int main(void) { int k; scanf(\"%*d %d\", &k); printf(\"%d\", answers[k]); return 0; }\n";
const JAVA_READ: &str = "Scanner in = new Scanner(System.in); in.next(); int k = in.nextInt();";

fn correct_source() -> String {
    format!("{PYTHON_READ}{PYTHON_ANSWER}")
}

fn java_main(imports: &str, body: &str) -> String {
    format!(
        "import java.util.*; {imports}
        public class Main {{ public static void main(String[] a) {{ {JAVA_READ} {body} }} }}"
    )
}

fn notebook(cells: &[&str]) -> String {
    let cells = cells.iter().map(|code| json!({ "cell_type": "code", "source": code }));
    json!({ "cells": Vec::from_iter(cells) }).to_string()
}

/// Grades the class `c` on the samples, and returns each student with the score.
fn scores(env: &TestEnv, exit_code: i32) -> Vec<String> {
    env.baem("grade c --students --cases s --report r", exit_code);
    env.rows("r/grades.csv", "student score")
}

#[test]
fn a_project_is_one_solver_under_grade_stress_and_shrink() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    env.copy(PROJECT, "p");
    env.baem("grade p --cases s --report r", 0).stderr_has("parts of other programs: p/Game.cpp");
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["p/Snake.cpp AC"]);

    // This case exposes the bug where an eaten apple stays on the board.
    let case = repository_path("cases/contest/061-revisit.in");
    env.write("case.in", std::fs::read(case).unwrap());
    env.baem("stress p/Snake.cpp --seed 1 --runs 200 --shrink-time 100ms --no-patch --report t", 1);
    assert_eq!(env.rows("t/stress.csv", "solver verdict"), ["p/Snake.cpp WA"]);
    let shrunk = env.baem("shrink p case.in --shrink-time 100ms", 1).stdout;
    assert!(shrunk.lines().count() >= 4 && shrunk.len() <= env.read("case.in").len(), "{shrunk}");
}

#[test]
fn a_javascript_helper_may_require_the_main_file() {
    if !have("javascript") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("p/app.js", "exports.answer = 9;\nconsole.log(require('./game').play());");
    env.write("p/game.js", "const app = require('./app');\nexports.play = () => app.answer;");
    env.baem("grade p --cases s/1.in --report r", 0);
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["p/app.js AC"]);
}

#[test]
fn unrelated_exercises_do_not_lower_the_score_and_projects_get_all_their_files() {
    if !["c", "java", "python"].into_iter().all(have) {
        return;
    }
    let env = TestEnv::with_samples();
    let print = "System.out.println(new int[] {9, 21, 13}[k - 3]);";
    let game =
        "public class Game { public static int play(int k) { return k == 3 ? 9 : 53 - 8 * k; } }";
    let play = "System.out.println(Game.play(k));";
    for (path, text) in [
        // `Main.java` builds only without its sibling file.
        ("a/Main.java", java_main("", &format!("Queue<Integer> q = new LinkedList<>(); {print}"))),
        ("a/LinkedList.java", "public class LinkedList { LinkedList next; }".into()),
        ("b/lab5/snake.c", format!("int front; void enqueue(int x) {{}}\n{C_TABLE}{C_MAIN}")),
        ("b/lab2/queue.c", "void enqueue(int x) {}\nint front(void) { return 0; }".into()),
        ("c/lab5/snake.py", format!("from queue import SimpleQueue\n{}", correct_source())),
        ("c/queue.py", "class Queue:\n    pass\n".into()),
        ("d/src/Main.java", java_main("import sim.core.*;", play)),
        ("d/src/sim/core/Game.java", format!("package sim.core; {game}")),
        ("e/main.c", format!("extern int answers[];\n{C_MAIN}")),
        ("e/table.c", C_TABLE.into()),
        ("f/20241234_Main.java", java_main("", play)),
        ("f/20241234_Game.java", game.into()),
        ("g/snake/main.py", format!("from .reading import k\n{PYTHON_ANSWER}")),
        ("g/snake/reading.py", PYTHON_READ.into()),
        // Python itself would import this `queue.py`, so the failure is the student's.
        ("h/snake.py", format!("from queue import SimpleQueue\n{}", correct_source())),
        ("h/queue.py", "class Queue:\n    pass\n".into()),
    ] {
        env.write(&format!("c/{path}"), text);
    }
    let expected = ["a 100", "b 100", "c 100", "d 100", "e 100", "f 100", "g 100", "h 0"];
    assert_eq!(scores(&env, 1), expected);
}

#[test]
fn notebooks_and_scripts_beside_a_starter_file_are_graded() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    let in_main = format!("def main():\n{}", textwrap::indent(&correct_source(), "    "));
    let mut attempts = vec!["import sys"];
    attempts.extend(["print(input())"; 9]);
    let correct_attempt = correct_source();
    attempts.insert(5, &correct_attempt);
    let large_cell_output = format!(r#""outputs":["{}"],"source""#, "A".repeat(33 << 20));
    for (path, text) in [
        ("a/a.py", format!("{in_main}answer = main()\n")),
        ("b/a.ipynb", notebook(&[&correct_source()]).replace("\"source\"", &large_cell_output)),
        ("c/a.ipynb", notebook(&attempts)),
        ("d/a.ipynb", notebook(&["pip install numpy", "files = !ls", &in_main, "%time main()"])),
        (
            "e/a.ipynb",
            notebook(&["import google.colab", PYTHON_READ, "print(x)", PYTHON_ANSWER, "my answer"]),
        ),
        ("f/a.ipynb", notebook(&[PYTHON_READ, "{3: 9, 4: 21, 5: 13}[k]  # the answer"])),
    ] {
        env.write(&format!("c/{path}"), text);
        env.write(&format!("c/{}/starter.py", &path[..1]), "print(0)");
    }
    assert_eq!(scores(&env, 0), ["a 100", "b 100", "c 100", "d 100", "e 100", "f 100"]);
}

#[test]
fn each_attempt_in_a_notebook_has_its_own_verdict() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("a.ipynb", notebook(&[&correct_source(), &format!("{PYTHON_READ}print(k)")]));
    env.baem("grade a.ipynb --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["a.ipynb#1 AC", "a.ipynb#2 WA"]);
}

#[test]
fn a_text_box_and_a_solver_named_like_an_input_are_graded() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("c/input_lee_20241234.py", correct_source());
    env.baem("grade c --students --cases s --report r", 0);
    assert_eq!(env.rows("r/grades.csv", "id score"), ["20241234 100"]);

    let code = "input()\nk = int(input())\nif k &gt; 0:\n    print({3: 9, 4: 21, 5: 13}[k])";
    let paragraph = code.replace('\n', "<br>").replace("    ", "&nbsp; &nbsp; ");
    for (student, body) in [
        ("Ann_1", format!("<pre class=\"language-python\"><code>{code}</code></pre>")),
        ("Bob_2", format!("<p>Here is my solver.</p><p>{paragraph}</p>")),
    ] {
        let page = format!("<!DOCTYPE html><html><head></head><body>{body}</body></html>");
        env.write(&format!("m/{student}_assignsubmission_onlinetext/onlinetext.html"), page);
    }
    env.baem("grade m --students --cases s --report t", 0);
    assert_eq!(env.rows("t/grades.csv", "student score"), ["Ann 100", "Bob 100"]);
}

#[test]
fn chosen_assembly_is_the_same_after_resume_and_in_all_shards() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("p/src/main.py", format!("from reading import k\n{PYTHON_ANSWER}"));
    env.write("p/reading.py", "k = int(open(0).read().split()[1])");
    env.baem("grade p --cases s --report r", 0);
    env.baem("grade p --cases s --report r --resume", 0).stderr_has("3 earlier results kept");
    env.baem("grade p --cases s --report one --shard 1/2", 0);
    env.baem("grade p --cases s --report two --shard 2/2", 0);
    env.baem("merge one two --report all", 0);
    assert_eq!(env.rows("all/summary.csv", "solver passed"), ["p/src/main.py 3"]);

    // `shrink` and `stress` choose the same assembly, so they find the program's real bug.
    env.write("case.in", "4\n0\n1\n9 D\n");
    env.baem("shrink p case.in --shrink-time 100ms", 1).stderr_has("KeyError");
    env.baem("stress p --seed 1 --runs 50 --shrink-time 100ms --no-patch --report t", 1);
    let summary = env.read("t/stress.csv");
    assert!(!summary.contains("ModuleNotFoundError") && summary.contains("KeyError"), "{summary}");

    // Changing a helper file changes the solver, so these shards cannot be merged.
    env.write("p/reading.py", "k = int(open(0).read().split()[1])  # K");
    env.baem("grade p --cases s --report two --shard 2/2", 0);
    env.baem("merge one two --report mixed", 2).stderr_has("solvers");
}

#[test]
fn a_python_package_may_have_a_module_of_its_own_name() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("c/kim/snake/__main__.py", format!("from snake.snake import k\n{PYTHON_ANSWER}"));
    env.write("c/kim/snake/snake.py", "k = int(open(0).read().split()[1])");
    env.write("c/lee.py", correct_source());
    env.baem("grade c --students --cases s --report r", 0);
    assert_eq!(env.rows("r/grades.csv", "student score"), ["kim 100", "lee 100"]);
}

#[test]
fn a_broken_solver_among_others_keeps_its_row() {
    if !have("c") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("c/kim.c", format!("{C_TABLE}{C_MAIN}"));
    env.write("c/lee.c", format!("{C_TABLE}{}", C_MAIN.replace("main", "mian")));
    env.baem("grade c --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["c/kim.c AC", "c/lee.c CE"]);
}

#[test]
fn java_in_a_western_code_page_builds() {
    if !have("java") {
        return;
    }
    let env = TestEnv::with_samples();
    let source = java_main("", "int größe = k == 3 ? 9 : 53 - 8 * k; System.out.println(größe);");
    env.write("Main.java", encoding_rs::WINDOWS_1252.encode(&source).0);
    env.baem("grade Main.java --cases s", 0);
}

#[test]
fn all_names_in_a_zip_are_decoded_with_the_same_encoding() {
    if !have("python") {
        return;
    }
    // The CP949 bytes of the first name are also valid UTF-8. The zip library cannot write CP949
    // names, so write placeholders and patch the bytes.
    let env = TestEnv::with_samples();
    let mut zip = zip_of(&[("AAAAAA.py", correct_source()), ("BBBBBB.py", correct_source())]);
    for (placeholder, name) in [(b"AAAAAA", "황철호"), (b"BBBBBB", "김민수")] {
        while let Some(start) = zip.windows(6).position(|bytes| bytes == placeholder) {
            zip[start..start + 6].copy_from_slice(&encoding_rs::EUC_KR.encode(name).0);
        }
    }
    env.write("c.zip", zip);
    env.baem("grade c.zip --cases s --report r", 0);
    assert_eq!(env.rows("r/summary.csv", "solver"), ["c.zip/김민수.py", "c.zip/황철호.py"]);
}
