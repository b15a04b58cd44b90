//! Finds out which toolchains this machine has, without baem's help.

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

/// Everything that a test may need and a machine may lack.
pub const TOOLCHAINS: [&str; 15] = [
    "c",
    "c++",
    "clang",
    "java",
    "python",
    "rust",
    "pypy",
    "javascript",
    "go",
    "kotlin",
    "browser",
    "libreoffice",
    "firefox",
    "pdftotext",
    "sandbox",
];

/// Returns whether the calling test can use `toolchain`. If not, it prints that the test is
/// skipped, or fails the test under `CI=true`.
pub fn have(toolchain: &str) -> bool {
    if is_installed(toolchain) {
        return true;
    }
    assert!(!is_required(toolchain), "CI must have the {toolchain} toolchain");
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    print_uncaptured(&format!("skipped: {test} needs the {toolchain} toolchain\n"));
    false
}

/// Looks for each toolchain only once, since `kotlinc` takes seconds to print its version.
pub fn is_installed(toolchain: &str) -> bool {
    static FOUND: [OnceLock<bool>; TOOLCHAINS.len()] =
        [const { OnceLock::new() }; TOOLCHAINS.len()];
    let index = TOOLCHAINS.iter().position(|known| *known == toolchain);
    *FOUND[index.expect("not in TOOLCHAINS")].get_or_init(|| detect(toolchain))
}

fn detect(toolchain: &str) -> bool {
    let runs = |program, argument| output_of(program, argument).is_some();
    match toolchain {
        "c" => has_static_library("gcc", "libc.a"),
        "c++" => has_static_library("g++", "libstdc++.a") && has_static_library("g++", "libc.a"),
        "clang" => runs("clang++", "--version"),
        "java" => runs("javac", "-version") && runs("java", "-version"),
        "python" => runs("python3", "--version"),
        "rust" => runs("rustc", "--version"),
        "pypy" => runs("pypy3", "--version"),
        "javascript" => runs("node", "--version"),
        "go" => runs("go", "version"),
        "kotlin" => runs("kotlinc", "-version"),
        "browser" => runs("chromium", "--version"),
        "libreoffice" => runs("soffice", "--version"),
        "firefox" => ["firefox-esr", "firefox"].into_iter().any(|name| runs(name, "--version")),
        "pdftotext" => runs("pdftotext", "-v"),
        "sandbox" => has_landlock(),
        other => panic!("no way to look for {other}"),
    }
}

/// Under `CI=true` everything is required, except a sandbox that the run has turned off on purpose.
pub fn is_required(toolchain: &str) -> bool {
    let is_ci = std::env::var("CI").is_ok_and(|value| value == "true");
    is_ci && !(toolchain == "sandbox" && is_landlock_turned_off())
}

/// Writes to stderr directly, since the test harness hides `eprintln!` when a test passes.
pub fn print_uncaptured(text: &str) {
    std::io::stderr().write_all(text.as_bytes()).unwrap();
}

/// Returns whether the kernel has Landlock, and the test run has not turned it off for baem.
pub fn has_landlock() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    !is_landlock_turned_off() && ruleset.handle_access(AccessFs::ReadFile).is_ok()
}

fn is_landlock_turned_off() -> bool {
    std::env::var("BAEM_LANDLOCK_ABI").is_ok_and(|version| version == "0")
}

pub fn have_example_toolchains() -> bool {
    ["c", "c++", "java", "python", "rust"].into_iter().all(have)
}

fn has_static_library(compiler: &str, library: &str) -> bool {
    output_of(compiler, &format!("-print-file-name={library}"))
        .is_some_and(|path| path.starts_with(b"/"))
}

fn output_of(program: &str, argument: &str) -> Option<Vec<u8>> {
    let output = Command::new(program).arg(argument).output().ok()?;
    output.status.success().then_some(output.stdout)
}
