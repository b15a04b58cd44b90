//! Tests the search for patches (small edits that fix a failing solver) with real toolchains, and
//! how the reports show a patch.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{TestEnv, repository_path, zip_of};
use crate::toolchains::have;

/// The search for a patch gets ample time, so it never times out. The limits keep the games short.
const FLAGS: &str = "--limits 'n=8 k=10 l=10 x=40' --patch-time 10m --report r";
const STRESS: &str = "stress --seed 1 --shrink-time 5m";

/// Returns the benchmark's correct solver `name`, with the first occurrence of the code `right`
/// replaced by `wrong`. If both are empty, the solver is returned unchanged.
fn solver_with(name: &str, right: &str, wrong: &str) -> String {
    let path = repository_path("benches/speed/class").join(name);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(right));
    text.replacen(right, wrong, 1)
}

/// Returns a Python solver that does not mark the start cell as occupied.
fn unmarked_start() -> String {
    solver_with("solver.py", "board[1][1] = 1\n", "")
}

fn in_cp949_with_crlf(text: &str) -> Vec<u8> {
    let text = format!("# 뱀의 머리와 꼬리\n{text}").replace('\n', "\r\n");
    encoding_rs::EUC_KR.encode(&text).0.into_owned()
}

fn apply(env: &TestEnv, source: &str, diff: &str) -> Vec<u8> {
    let mut patch = env.program("patch");
    patch.args([source, diff]);
    env.run(patch, "", 0);
    std::fs::read(env.path(source)).unwrap()
}

#[test]
fn the_diff_from_stress_keeps_the_encoding_and_line_endings_of_the_source() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    let wrong = in_cp949_with_crlf(&unmarked_start());
    env.write("my.py", &wrong);
    env.baem(&format!("{STRESS} my.py {FLAGS}"), 1)
        .stdout_has("line 17 of my.py. With this change it passes 20")
        .stdout_has("+ board[1][1] = 1\n")
        .stdout_has("patch my.py r/patches/1-my.diff\n");
    assert_eq!(env.rows("r/stress.csv", "line patch"), ["17 patches/1-my.diff"]);
    assert_eq!(std::fs::read(env.path("my.py")).unwrap(), wrong);

    let right = in_cp949_with_crlf(&solver_with("solver.py", "", ""));
    assert_eq!(apply(&env, "my.py", "r/patches/1-my.diff"), right);
}

#[test]
fn no_command_is_offered_to_apply_a_diff_to_a_notebook() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    let cell = serde_json::json!({ "cell_type": "code", "source": unmarked_start() });
    env.write("my.ipynb", serde_json::json!({ "cells": [cell] }).to_string());
    let printed = env.baem(&format!("{STRESS} my.ipynb {FLAGS}"), 1).stdout;
    assert!(
        printed.contains("r/patches/1-my.diff") && !printed.contains("patch my.ipynb"),
        "{printed}"
    );
}

#[test]
fn a_teacher_is_told_once_why_a_class_gets_no_patches() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("c/kim.py", "input(); print(1)");
    env.write("c/lee.py", "input(); print(2)");
    let printed = env.baem("grade c --students --cases s --trust-answers --patch", 1).stderr;
    assert_eq!(
        printed.matches("--patch: none, since there are no new cases").count(),
        1,
        "{printed}"
    );
}

#[test]
fn grade_patches_each_language_when_asked() {
    if !(have("c++") && have("java") && have("javascript")) {
        return;
    }
    let env = TestEnv::new();
    let bugs = [
        ("Main.java", ".equals(\"D\")", " == \"D\""),
        ("solver.cpp", "row > n", "row >= n"),
        ("solver.js", "\"D\"", "\"R\""),
    ];
    for (name, right, wrong) in bugs {
        env.write(&format!("s/{name}"), solver_with(name, right, wrong));
    }
    env.script("command", "echo 1");
    env.baem("gen --family mixed --count 30 --seed 1 --out c --limits 'n=8 k=10 l=10 x=40'", 0);
    env.baem(&format!("grade s ./command --cases c --patch {FLAGS}"), 1)
        .stdout_has("baem patches only sources in");
    let diffs = env.rows("r/summary.csv", "patch");
    for ((name, ..), diff) in bugs.into_iter().zip(&diffs) {
        let patched = apply(&env, &format!("s/{name}"), &format!("r/{diff}"));
        assert_eq!(String::from_utf8(patched).unwrap(), solver_with(name, "", ""));
    }
    assert_eq!(diffs[3], "");
}

#[test]
fn a_student_sees_a_patch_of_a_helper_file_only_with_the_patch_flag() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    let game =
        format!("def play():\n    {}\n", unmarked_start().trim_end().replace('\n', "\n    "));
    let files = [
        ("kim/game.py", in_cp949_with_crlf(&game)),
        ("kim/main.py", b"from game import play\nplay()\n".to_vec()),
        ("lee/main.py", b"print(\n".to_vec()),
    ];
    env.write("class.zip", zip_of(&files));
    env.write("c/back-to-start.in", "2\n3\n1 2\n2 1\n2 2\n3\n1 D\n2 D\n3 D\n");
    let grade = format!("grade class.zip --students --feedback --cases c {FLAGS}");

    env.baem(&grade, 1);
    assert!(!env.path("r/patches").exists());
    assert!(!env.read("r/feedback/kim.html").contains("of game.py"));

    env.baem(&format!("{grade} --patch"), 1);
    assert!(env.read("r/feedback/kim.html").contains("of game.py"));
    env.write("game.py", &files[0].1);
    let patched = apply(&env, "game.py", &format!("r/{}", env.rows("r/summary.csv", "patch")[0]));
    assert_eq!(
        patched,
        in_cp949_with_crlf(&game.replace("(1, 1)])\n", "(1, 1)])\n    board[1][1] = 1\n"))
    );
}

#[test]
fn a_solver_of_an_own_problem_gets_two_edits() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    let right = "a, b = map(int, input().split())\nif a >= b:\n    print(a // 7)\nelse:\n    print(b % 1000)\n";
    env.write("problem.toml", "format = 1\nsolution = 'right.py'\ngenerators = ['gen.py']\n");
    env.write("right.py", right);
    env.write(
        "gen.py",
        "import random, sys\nrandom.seed(int(sys.argv[1]))\na = random.randrange(10**6)\nprint(a, a + random.randrange(-2, 3))\n",
    );
    env.write(
        "my.py",
        right.replace(">=", ">").replace("else:\n", "else:\n    print('b is', b)\n"),
    );
    env.baem(&format!("{STRESS} my.py --problem problem.toml --patch-time 10m --report r"), 1);
    assert_eq!(apply(&env, "my.py", "r/patches/1-my.diff"), right.as_bytes());
}

#[test]
fn the_cause_is_printed_before_the_search_and_kept_after_ctrl_c() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.write("my.py", unmarked_start());
    let mut stress = env.command(&format!("{STRESS} my.py --fresh {FLAGS}"));
    let mut child = stress.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("cause") && line.contains("start-unmarked")));

    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(lines.any(|line| line.contains("the search stopped")));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(env.rows("r/stress.csv", "diagnosis"), ["start-unmarked"]);
    assert_eq!(env.rows("r/stress.csv", "patch"), [""]);
}
