//! Tests that `grade` drops no submission silently. Each file or folder that looks like a
//! submission must get a row in the report, or be named in a warning.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

fn class_with_one_solver() -> TestEnv {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    env.write("c/kim/main.py", "print(9)");
    env
}

#[test]
fn a_folder_without_a_source_gets_a_warning_with_the_reason() {
    if !have("python") {
        return;
    }
    let env = class_with_one_solver();
    let files_and_warnings = [
        ("c/a/뱀.zip", "c/a/뱀.zip: not graded: it is an archive"),
        ("c/b/뱀.ipynb", "c/b/뱀.ipynb: not graded: it is a notebook"),
        ("c/d/뱀.py.txt", "rename it to end in .py"),
        ("c/e/뱀.pdf", "c/e: not graded: it holds no source"),
        ("c/f/.main.py", "c/f/.main.py: not graded: it is a hidden"),
        ("c/park.hwp", "c/park.hwp: not graded"),
    ];
    for (file, _) in files_and_warnings {
        env.write(file, "9");
    }
    fs::create_dir(env.path("c/g")).unwrap();
    env.write("c/README.md", "");
    let printed = env.baem("grade c --cases s", 0);
    for (_, warning) in files_and_warnings {
        printed.stderr_has(warning);
    }
    printed.stderr_has("c/g: not graded: the folder is empty");
    assert_eq!(printed.stderr.matches("warning").count(), 7);
}

#[test]
fn files_whose_names_differ_only_in_encoding_are_all_graded() {
    if !have("python") {
        return;
    }
    let env = class_with_one_solver();
    // These are the same name in UTF-8, in CP949, and in the decomposed Unicode that macOS uses.
    let spellings = ["뱀.py".as_bytes(), b"\xB9\xEC.py", "\u{1107}\u{1162}\u{11B7}.py".as_bytes()];
    for (name, output) in spellings.iter().zip(1..) {
        let path = env.path("c").join(OsStr::from_bytes(name));
        fs::write(path, format!("print({output})")).unwrap();
    }
    for _ in 0..2 {
        env.baem("grade c --cases s --report r --resume", 1);
        let mut outputs = env.rows("r/runs.csv", "actual");
        outputs.sort();
        assert_eq!(outputs, ["1", "2", "3", "9"]);
    }
    let mut names = env.rows("r/summary.csv", "solver");
    names.dedup();
    assert_eq!(names.iter().filter(|name| name.contains('뱀')).count(), 3);
}

#[test]
fn dependencies_and_build_output_are_skipped_with_one_message() {
    if !have("python") {
        return;
    }
    let env = class_with_one_solver();
    for file in [
        "내환경/pyvenv.cfg",
        "내환경/bin/activate_this.py",
        "내환경/lib/python3.11/site-packages/pip/main.py",
        "node_modules/left-pad/index.js",
        "b/CMakeCache.txt",
        "b/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c",
        "conda/conda-meta/history",
        "conda/lib/os.py",
        ".idea/tool.py",
        "pch.cpp",
    ] {
        env.write(&format!("c/kim/{file}"), "");
    }
    let printed = env.baem("grade c --cases s --report r", 0);
    assert_eq!(env.rows("r/summary.csv", "solver"), ["c/kim/main.py"]);
    // The first letter of "passed" is left out, so that either capitalisation matches.
    assert_eq!(printed.stderr.matches("assed over").count(), 1);
    assert!(!printed.stderr.contains("warning"), "{}", printed.stderr);
}

#[test]
fn symlinks_out_of_a_submission_are_not_followed() {
    if !have("python") {
        return;
    }
    let env = class_with_one_solver();
    env.write("c/own/src/code.txt", "print(9)");
    for (link, target) in [
        ("c/lee/main.py", "../kim/main.py"),
        ("c/park", "../elsewhere"),
        ("c/own/main.py", "src/code.txt"),
    ] {
        fs::create_dir_all(env.path(link).parent().unwrap()).unwrap();
        symlink(target, env.path(link)).unwrap();
    }
    env.write("elsewhere/main.py", "print(9)");
    env.baem("grade c --cases s --report r", 0)
        .stderr_has("c/lee/main.py: is a link")
        .stderr_has("c/park: is a link");
    assert_eq!(env.rows("r/summary.csv", "solver"), ["c/kim/main.py", "c/own/main.py"]);
}

#[test]
fn cases_that_were_not_run_are_counted() {
    let env = TestEnv::new();
    for case in 1..=6 {
        env.write(&format!("s/{case}.in"), SAMPLE);
    }
    for (solver, counts) in [
        ("--cmd 'sleep 60' --time-limit 50ms", "0 6 3"),
        ("--cmd 'echo 8' --first-failure", "0 6 5"),
        ("--cmd 'echo 8'", "0 6 0"),
    ] {
        let printed = env.baem(&format!("grade {solver} --cases s --report r"), 1);
        assert_eq!(env.rows("r/summary.csv", "passed total skipped"), [counts]);
        assert_eq!(printed.stdout.contains("not run"), !counts.ends_with('0'));
    }
}
