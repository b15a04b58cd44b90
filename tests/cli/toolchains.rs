//! Which toolchains this machine has, found without baem's help.

use std::io::Write;
use std::process::Command;

use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

/// Says so where a toolchain is missing, and fails under `CI=true`.
pub fn have(language: &str) -> bool {
    let found = match language {
        "c" => has_static_library("gcc", "libc.a"),
        "c++" => has_static_library("g++", "libstdc++.a") && has_static_library("g++", "libc.a"),
        "clang" => answer("clang++", "--version").is_some(),
        "java" => answer("javac", "-version").and(answer("java", "-version")).is_some(),
        "python" => answer("python3", "--version").is_some(),
        "rust" => answer("rustc", "--version").is_some(),
        "pypy" => answer("pypy3", "--version").is_some(),
        "javascript" => answer("node", "--version").is_some(),
        "go" => answer("go", "version").is_some(),
        "kotlin" => answer("kotlinc", "-version").is_some(),
        "browser" => answer("chromium", "--version").is_some(),
        "sandbox" => has_landlock(),
        other => panic!("no way to look for {other}"),
    };
    if !found {
        let in_ci = std::env::var("CI").is_ok_and(|value| value == "true");
        let is_meant = language == "sandbox" && is_landlock_turned_off();
        assert!(!in_ci || is_meant, "CI must have the {language} toolchain");
        let test = std::thread::current();
        let test = test.name().unwrap_or("a test");
        // Not eprintln, whose text the test harness hides when a test passes.
        let notice = format!("skipped: {test} needs the {language} toolchain\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

/// Whether the kernel has Landlock, and the test run has not turned it off for baem.
pub fn has_landlock() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    !is_landlock_turned_off() && ruleset.handle_access(AccessFs::ReadFile).is_ok()
}

fn is_landlock_turned_off() -> bool {
    std::env::var("BAEM_LANDLOCK_ABI").is_ok_and(|version| version == "0")
}

pub fn have_those_of_the_examples() -> bool {
    ["c", "c++", "java", "python", "rust"].into_iter().all(have)
}

fn has_static_library(compiler: &str, library: &str) -> bool {
    answer(compiler, &format!("-print-file-name={library}"))
        .is_some_and(|path| path.starts_with(b"/"))
}

fn answer(program: &str, argument: &str) -> Option<Vec<u8>> {
    let output = Command::new(program).arg(argument).output().ok()?;
    output.status.success().then_some(output.stdout)
}
