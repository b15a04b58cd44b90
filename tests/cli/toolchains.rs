//! Finds out which toolchains this machine has, without baem's help.

use std::io::Write;
use std::process::Command;
use std::sync::OnceLock;

use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

/// The compilers, runtimes and other tools that some tests need and a machine may lack. The sandbox
/// is treated as a toolchain too.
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

/// Returns whether the calling test can use `toolchain`. If the toolchain is missing, prints that
/// the test is skipped, or fails the test under `CI=true`.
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

/// Returns whether `toolchain` is installed. The result is cached, since `kotlinc` takes seconds to
/// print its version.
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

/// Returns whether a missing `toolchain` must fail the tests. Under `CI=true` every toolchain is
/// required, except the sandbox if `BAEM_LANDLOCK_ABI=0` has turned it off on purpose.
pub fn is_required(toolchain: &str) -> bool {
    let is_ci = std::env::var("CI").is_ok_and(|value| value == "true");
    is_ci && !(toolchain == "sandbox" && is_landlock_turned_off())
}

/// Writes to stderr directly, since the test harness hides `eprintln!` when a test passes.
pub fn print_uncaptured(text: &str) {
    std::io::stderr().write_all(text.as_bytes()).unwrap();
}

/// Returns whether baem can use Landlock, the kernel feature that the sandbox needs. The kernel
/// must have it, and `BAEM_LANDLOCK_ABI=0` must not have turned it off.
pub fn has_landlock() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    !is_landlock_turned_off() && ruleset.handle_access(AccessFs::ReadFile).is_ok()
}

fn is_landlock_turned_off() -> bool {
    std::env::var("BAEM_LANDLOCK_ABI").is_ok_and(|version| version == "0")
}

/// Calls `have` for each language of the solvers in `examples/solvers`.
pub fn have_example_toolchains() -> bool {
    ["c", "c++", "java", "python", "rust"].into_iter().all(have)
}

/// Returns whether `compiler` can find `library`. The compiler prints an absolute path if it finds
/// the library, and otherwise only repeats the name.
fn has_static_library(compiler: &str, library: &str) -> bool {
    output_of(compiler, &format!("-print-file-name={library}"))
        .is_some_and(|path| path.starts_with(b"/"))
}

fn output_of(program: &str, argument: &str) -> Option<Vec<u8>> {
    let output = Command::new(program).arg(argument).output().ok()?;
    output.status.success().then_some(output.stdout)
}
