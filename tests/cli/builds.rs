//! Tests how solvers are built, and especially that build shortcuts change no result.
//!
//! A *shortcut* is a quicker way to build: a precompiled header for C++, or a `javac` or `kotlinc`
//! that keeps running between sources. A *host* is one of baem's own helper programs, in which such
//! a compiler, or a solver, runs many times.

use crate::batch::assert_results;
use crate::support::{SAMPLE, SAMPLE_SOLVER, TestEnv};
use crate::toolchains::have;

#[test]
fn the_precompiled_header_is_used_only_by_sources_that_include_it_first() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    // Log each use of a precompiled header. With `-H`, GCC prints a line starting with `!` for it.
    let log = env.path("log");
    env.script("cc", &format!("g++ -H \"$@\" 2>errors; code=$?; grep '^! ' errors >>{log:?}; grep error: errors >&2; exit $code"));
    let table =
        "[language.'c++']\nbuild = './cc -o main {source}'\nshortcut = 'precompiled-header'";
    env.write("config/baem/languages.toml", table);
    let include_all = "#include <bits/stdc++.h>\n";
    let main = "int main() { std::cout << 9; }";
    let sources = [
        format!("{include_all}{main}"),
        format!("// twice\n{include_all}{include_all}{main}"),
        format!("{include_all}{main}\nint broken = x;"),
        format!("{include_all}{main} // the fourth"),
        format!("#include <vector>\n{main}"),
        format!("#define cout broken cout\n{include_all}{main}"),
    ];
    for (number, source) in sources.iter().enumerate() {
        env.write(&format!("class/{number}.cpp"), source);
    }
    env.baem("grade class --cases s --no-sandbox -j1 --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "AC", "CE", "AC", "CE", "CE"]);
    assert!(env.rows("r/summary.csv", "note")[2].starts_with("2.cpp:3:"));
    assert_eq!(env.read("log").lines().count(), 4);
}

#[test]
fn precompiled_headers_add_no_extra_includes_and_are_cached() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let source = |rest: &str| {
        format!(
            "#include <iostream>\n{rest}\nint main() {{ std::cout << std::queue<int>({{9}}).front(); }}"
        )
    };
    for name in ["a", "b", "c", "d"] {
        env.write(&format!("class/{name}.cpp"), source(&format!("#include <queue> // {name}")));
    }
    env.write("class/e.cpp", source("// C:\\\n#include <queue>"));
    env.write("class/f.cpp", source("#include <queue>\nint f(); int x = f();"));
    let log = env.baem("grade class --cases s -j1 -v --report r", 1).stderr;
    assert_eq!(log.matches("built by a shortcut").count(), 4, "{log}");
    let last_build = log.lines().rfind(|line| line.contains("class/d.cpp: build:"));
    assert!(!last_build.unwrap().contains("-fuse-ld"), "{log}");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "AC", "AC", "AC", "CE", "CE"]);
    assert!(env.rows("r/summary.csv", "note")[5].contains("undefined reference to `f()'"));
    env.write("later.cpp", source("#include <map>\n#include <queue>"));
    let cached_run = env.baem("grade later.cpp --cases s -v --report r", 0);
    cached_run.stderr_has("baem-headers.h: cache hit").stderr_has("built by a shortcut");
    env.write("config/baem/languages.toml", "[language.'c++']\nlinkers = ['gold']");
    let gold_linker_run = env.baem("grade later.cpp --cases s -v --report r", 0);
    let log = &gold_linker_run.stderr_has("later.cpp: build:").stderr;
    assert_eq!(log.contains("-fuse-ld=gold"), which::which("ld.gold").is_ok(), "{log}");
}

#[test]
fn a_failed_build_is_retried_only_if_other_flags_may_fix_it() {
    if !(have("c++") && have("java")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    // Each source is listed with its verdict and the number of times that it is compiled.
    let sources = [
        ("a.cpp", "int main() { std::cout << 9; }", "AC", 1),
        ("b.cpp", "int main() { std::cout << 9 }", "CE", 1),
        ("c.cpp", "int main() { std::cout << nx; }", "CE", 1),
        ("d.cpp", "#include \"stdafx.h\"", "CE", 1),
        ("e.cpp", "int main() { std::cout << std::ssize(\"12345678\"); }", "AC", 2),
        ("f.cpp", "using namespace std; int data = 9; int main() { cout << data; }", "AC", 3),
        ("g.java", "class G { int g = x; }", "CE", 1),
        ("h.java", "class H { int h }", "CE", 1),
        ("i.java", "class I { Deque<I> i; }", "CE", 1),
    ];
    for (name, source, ..) in sources {
        let header = if name.ends_with(".cpp") { "#include <iostream>\n" } else { "" };
        env.write(&format!("class/{name}"), format!("{header}{source}"));
    }

    let log = env.baem("grade class --cases s -j1 -v --report r", 1).stderr;
    let verdicts = env.rows("r/summary.csv", "solver verdict");
    for (name, _, verdict, builds) in sources {
        assert!(verdicts.contains(&format!("class/{name} {verdict}")), "{name}: {verdicts:?}");
        let build_lines = log.lines().filter(|line| line.contains(&format!("{name}: build:")));
        assert_eq!(
            build_lines.filter(|line| !line.contains("c++-header")).count(),
            builds,
            "{name}: {log}"
        );
    }
}

#[test]
fn clang_accepts_the_code_that_the_judges_gcc_accepts() {
    if !(have("clang") && have("c++")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    // Use the macOS build commands with Clang, minus the flag that only the macOS linker accepts.
    let table = include_str!("../../src/judge/languages/macos.toml")
        .replace("gcc -O2", "clang -O2")
        .replace("g++ -O2", "clang++ -O2")
        .replace("-Wl,-stack_size,0x10000000", "");
    env.write("config/baem/languages.toml", table);
    for (name, source) in [
        ("bare-return.c", "int f() { return; } int main() { f(); puts(\"9\"); }"),
        ("void-return.c", "void f() { return 1; } int main() { f(); puts(\"9\"); }"),
        ("narrows.cpp", "int main() { long n = 9; int a[] = {n}; printf(\"%d\", a[0]); }"),
        ("suffix.cpp", "#define D \"d\"\nint main() { printf(\"%\"D, 9); }"),
    ] {
        env.write(&format!("class/{name}"), format!("#include <stdio.h>\n{source}"));
    }
    env.baem("grade class --cases s --report r", 0);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC"; 4]);
}

#[test]
fn persistent_kotlinc_builds_each_source_in_isolation() {
    if !(have("kotlin") && have("java")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    for (name, helper) in [("a", "fun n() = 9"), ("b", ""), ("c", "fun n() = 8")] {
        env.write(&format!("class/{name}.kt"), format!("{helper}\nfun main() = print(n())"));
    }
    let log = env.baem("grade class --cases s -j1 -v --report r", 1).stderr;
    assert_eq!(log.matches("built by a shortcut").count(), 2, "{log}");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "CE", "WA"]);
}

#[test]
fn persistent_javac_builds_each_source_in_isolation() {
    if !have("java") {
        return;
    }
    let main = "public static void main(String[] a) { System.out.print(Helper.N); }";
    let helper = |number| format!("class Helper {{ static int N = {number}; }}");
    let sources = [
        format!("class Main {{ {main} }} {}", helper(9)),
        format!("class Main {{ {main} }} {}", helper(8)),
        format!("class Main {{ {main} }}"),
        format!("package 백준; public class 뱀 {{ {main} }} {}", helper(9)),
        format!("class Main {{ baem.CompilerHost host; {main} }} {}", helper(9)),
    ];
    let env = assert_results(
        "-j1",
        &[
            ("a.java", sources[0].as_bytes(), "AC"),
            ("b.java", sources[1].as_bytes(), "WA it never reads its input"),
            ("c.java", sources[2].as_bytes(), "CE c.java:1: error: cannot find symbol"),
            ("d.java", sources[3].as_bytes(), "AC"),
            ("e.java", sources[4].as_bytes(), "CE e.java:1: error: package baem does not exist"),
        ],
    );
    // The cache has an entry for each of the three solvers that compile, and one for baem's hosts.
    assert_eq!(env.cache_entries().len(), 4);
}

#[test]
fn a_solver_may_have_the_same_source_as_the_compilers_host() {
    if !have("java") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("class/CompilerHost.java", include_str!("../../src/judge/hosts/CompilerHost.java"));
    for name in ["x", "y"] {
        env.write(&format!("class/{name}.java"), format!("class {name} {{}}"));
    }
    env.baem("grade class --include '*.java' --cases s/1.in -j1 --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["RE"; 3]);
}

/// Returns shell code that runs `damage` only the first time. The code creates the folder `damaged`
/// first, so on later runs `mkdir` fails and `damage` is skipped.
fn only_on_first_run(env: &TestEnv, damage: &str) -> String {
    format!("mkdir {:?} 2>/dev/null && {damage}", env.path("damaged"))
}

/// Defines a language for `.sh` files in the user's configuration, with these extra TOML `keys`.
fn write_shell_language(env: &TestEnv, keys: &str) {
    let table = "[language.shell]\nendings = ['sh']\nrun = 'sh {dir}/{source}'";
    env.write("config/baem/languages.toml", format!("{table}\n{keys}"));
}

#[test]
fn a_build_removed_or_changed_between_runs_is_rebuilt() {
    for damage in [r#"rm "$0""#, r#"rm -r "${0%/*}""#, r#"echo 'echo 0' >new && mv new "$0""#] {
        let env = TestEnv::with_samples();
        write_shell_language(&env, "");
        env.write("a.sh", format!("{}\n{SAMPLE_SOLVER}", only_on_first_run(&env, damage)));
        env.baem("grade a.sh --no-sandbox --cases s --report r --verbose", 0)
            .stderr_has("is made again");
        assert_eq!(env.rows("r/runs.csv", "verdict"), ["AC"; 3], "{damage}");
    }
}

#[test]
fn a_source_that_vanishes_while_it_is_built_is_no_compile_error() {
    // The fake compiler deletes the source on its first run. It then fails, as if the source had
    // gone before it was read, or succeeds, as if the source had gone afterwards.
    for last_command in ["test -e $1", "true"] {
        let env = TestEnv::with_samples();
        env.script("compiler", &format!("{}\n{last_command}", only_on_first_run(&env, "rm $1")));
        write_shell_language(&env, "build = './compiler {source}'");
        env.write("a.sh", SAMPLE_SOLVER);
        env.baem("grade a.sh --no-sandbox --cases s --report r", 0);
        assert!(env.path("damaged").exists());
    }
}

#[test]
fn a_build_that_keeps_vanishing_gives_no_verdict_and_no_score() {
    let env = TestEnv::with_samples();
    write_shell_language(&env, "");
    env.write("a.sh", r#"rm "$0"; exit 1"#);
    env.baem("grade a.sh --no-sandbox --cases s --report r", 2).stderr_has("again and again");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["SKIP"]);
    assert_eq!(env.rows("r/summary.csv", "score"), [""]);
}
