//! Tests the programming languages: how each one's errors are reported, how a user's TOML file adds
//! or changes a language, and what `doctor` says about the toolchains.
//!
//! A language's *allowance* is the extra time and memory that it gets on top of the limits.

use crate::batch::{assert_results, assert_results_in};
use crate::support::TestEnv;
use crate::toolchains::have;

#[test]
fn c_and_cpp_get_an_online_judges_flags_and_their_errors_are_reported() {
    if !(have("c") && have("c++")) {
        return;
    }
    let judge_only = b"#include <cstdio>\nint main() {\n#if defined ONLINE_JUDGE && defined BOJ\nputs(\"9\");\n#endif\n}";
    let out_of_range = b"#include <vector>\nint main() { return std::vector<int>().at(1); }";
    assert_results(
        "",
        &[
            ("flags.cc", judge_only, "AC"),
            ("typo.cpp", b"int main() {\n  return \xB9\xEC;\n}", "CE typo.cpp:2:"),
            ("range.cpp", out_of_range, "RE killed by SIGABRT: std::out_of_range"),
            ("null.c", b"int *volatile p; int main() { return *p; }", "RE killed by SIGSEGV"),
        ],
    );
}

#[test]
fn java_errors_come_with_their_line() {
    if !have("java") {
        return;
    }
    let main =
        |body| format!("class Main {{ public static void main(String[] args) {{\n{body} }} }}");
    let deep = "class Deep { int down(int n) { return n == 0 ? 9 : down(n - 1); } }
        System.out.print(new Deep().down(300000));";
    assert_results(
        "--time-limit 5s",
        &[
            (
                "throws.java",
                main("args[1] = null;").as_bytes(),
                "RE exit code 1: java.lang.ArrayIndexOutOfBoundsException…(line 2)",
            ),
            ("typo.java", b"class Main {\nint x }", "CE typo.java:2: error"),
            (
                "array.java",
                main("System.out.print((new byte[200 << 20])[0] + 9);").as_bytes(),
                "AC",
            ),
            ("deep.java", main(deep).as_bytes(), "AC"),
            (
                "heap.java",
                main("args = new String[1 << 28];").as_bytes(),
                "MLE needed more than 272M",
            ),
        ],
    );
}

#[test]
fn kotlin_is_run_from_its_package_and_its_errors_come_with_their_line() {
    if !have("kotlin") {
        return;
    }
    let packaged = "package 백준.`3190`\nobject Game {
        @JvmStatic fun main(args: Array<String>) = print(readLine()!!.toInt() + 3) }";
    assert_results(
        "--time-limit 5s",
        &[
            ("뱀.kt", packaged.as_bytes(), "AC"),
            (
                "throws.kt",
                b"fun main() {\nlistOf<Int>().first() }",
                "RE …NoSuchElementException…(line 2)",
            ),
            ("typo.kt", b"fun main() {\nx }", "CE typo.kt:2:1: error"),
        ],
    );
}

#[test]
fn python_errors_come_with_their_line_under_both_interpreters() {
    if !(have("python") && have("pypy")) {
        return;
    }
    let threaded = b"import sys, threading
sys.setrecursionlimit(10 ** 6)
threading.stack_size(1 << 27)
down = lambda n: n and down(n - 1)
threading.Thread(target=lambda: print(down(30000) + 9)).start()";
    let asks_for_pypy =
        b"import sys; input(); print(9 if sys.implementation.name == 'pypy' else 0)";
    for (flag, language, pypy_check_verdict) in [("", "python", "WA"), ("--pypy", "pypy", "AC")] {
        let env = assert_results(
            flag,
            &[
                ("syntax.py", b"x = 1\nx = = 2", "CE SyntaxError: invalid syntax…(line 2)"),
                (
                    "index.py",
                    b"x = []\n\nx[0]",
                    "RE exit code 1: IndexError: list index out of range (line 3)",
                ),
                ("memory.py", b"x = b'x' * (500 << 20); x.count(b'y')", "MLE needed more than"),
                ("threaded.py", threaded, "AC"),
                ("which.py", asks_for_pypy, pypy_check_verdict),
            ],
        );
        assert_eq!(env.rows("r/summary.csv", "language"), [language; 5]);
    }
}

#[test]
fn rust_errors_come_with_their_line() {
    if !have("rust") {
        return;
    }
    assert_results(
        "",
        &[
            (
                "panics.rs",
                b"fn main() {\npanic!(\"lost\") }",
                "RE exit code 101: panicked at panics.rs:2:1: lost",
            ),
            ("typo.rs", b"fn main() {\nx }", "CE typo.rs:2: error[E0425]"),
        ],
    );
}

#[test]
fn javascript_gets_a_large_stack_and_its_errors_come_with_their_line() {
    if !have("javascript") {
        return;
    }
    let fills_memory =
        b"const all = []; for (let i = 0; i < 100; i++) all.push(Array(1e6).fill(0.5))";
    assert_results(
        "--time-limit 5s",
        &[
            ("deep.js", b"const down = n => n ? down(n - 1) : 9; console.log(down(200000))", "AC"),
            ("throws.js", b"let x;\nx.y", "RE exit code 1: TypeError: Cannot read…(line 2)"),
            ("syntax.js", b"\n\nlet = = 1", "RE exit code 1: SyntaxError…(line 3)"),
            ("module.js", b"\nrequire('deque')", "RE …Cannot find module 'deque' (line 2)"),
            ("fills.js", fills_memory, "MLE needed more than 256M"),
        ],
    );
}

#[test]
fn go_errors_come_with_their_line() {
    if !have("go") {
        return;
    }
    let main = |body| {
        format!("package main\nimport \"fmt\"\nfunc main() {{ var n int; fmt.Scan(&n)\n{body} }}")
    };
    assert_results(
        "",
        &[
            ("뱀_test.go", main("fmt.Print(n + 3)").as_bytes(), "AC"),
            (
                "index.go",
                main("fmt.Print([]int{}[n])").as_bytes(),
                "RE exit code 2: panic: runtime error: index out of range…(line 4)",
            ),
            ("typo.go", main("x()").as_bytes(), "CE typo.go:4:1: undefined: x"),
            ("library.go", b"package snake\nfunc main() {}", "CE …main package"),
        ],
    );
}

#[test]
fn a_language_gets_extra_time_unless_the_allowance_is_disabled() {
    if !have("python") {
        return;
    }
    let slow = b"import time\nwhile time.process_time() < 0.3: pass\nprint(9)";
    assert_results("--time-limit 0.1s", &[("slow.py", slow, "AC")]);
    assert_results(
        "--time-limit 0.1s --no-allowance",
        &[("slow.py", slow, "TLE used more than 100ms")],
    );
}

#[test]
fn compiler_resource_limits_are_enforced() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    let table = "[language.slow]\nendings = ['slow']\nbuild_seconds = 1
        build = 'sh -c \"while :; do :; done\"'\nrun = 'true'";
    env.write("mine.toml", table);
    assert_results_in(
        &env,
        "--languages mine.toml",
        &[
            ("spins.slow", b"x", "CE the compiler used more than 1s of CPU time"),
            ("huge.c", b"char a[300 << 20] = {1}; int main() {}", "CE …"),
            ("long.c", &vec![b' '; 5 << 20], "CE the source is larger than 4M"),
            ("bytes.c", b"int main() { asm(\".error \\\"\\377\\376\\\"\"); }", "CE …\u{FFFD}"),
        ],
    );
}

#[test]
fn a_users_file_changes_a_command_and_adds_a_language() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    let table = "[language.c]\nbuild = 'gcc -DANSWER=9 -o main {source}'
        [language.shell]\nendings = ['sh']\nrun = 'sh {dir}/{source}'\nprocesses = true
        variables = { MORE = '3' }\ntime = { times = 2, plus = 1 }";
    env.write("config/baem/languages.toml", table);
    assert_results_in(
        &env,
        "",
        &[
            ("a.c", b"#include <stdio.h>\nint main() { printf(\"%d\", ANSWER); }", "AC"),
            ("b.sh", b"echo $(($(head -n 1) + MORE))", "AC"),
        ],
    );
    assert_eq!(env.rows("r/summary.csv", "language"), ["c", "shell"]);
    env.write("bad.toml", "[language.c]\n\nbuild = 'gcc {src}'");
    env.baem("grade class --languages bad.toml", 2).stderr_has("bad.toml:3: the braces in `{src}`");
}

#[test]
fn a_runtime_that_can_run_nothing_is_not_the_solvers_fault() {
    let env = TestEnv::with_samples();
    env.write("class/a.x", "");
    env.write("mine.toml", "[language.x]\nendings = ['x']\nrun = 'false'\nprobe = ''");
    env.baem("grade class --languages mine.toml --cases s --report r", 2)
        .stderr_has("the x toolchain cannot run an empty program");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["SKIP"]);
}

#[test]
fn doctor_lists_working_and_missing_toolchains_and_sandbox_protections() {
    if !(have("c") && have("sandbox")) {
        return;
    }
    let env = TestEnv::new();
    env.write("mine.toml", "[language.kotlin]\nbuild = 'no-such-kotlinc {source}'");
    // Returns the lines from `doctor` that begin with one of the `|`-separated prefixes in `start`.
    let lines_starting_with = |flags: &str, start: &str| {
        let printed = env.baem(&format!("doctor --languages mine.toml {flags}"), 0);
        let lines = printed
            .stdout
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let starts: Vec<_> = start.split('|').collect();
        lines.filter(|line| starts.iter().any(|start| line.starts_with(start))).collect::<Vec<_>>()
    };
    let lines = lines_starting_with("--time-limit 2s", "c .c|kotlin|use the network|sandbox");
    assert!(lines[0].starts_with("c .c 2s 128M ready gcc"), "{lines:?}");
    assert!(
        lines[1]
            .starts_with("kotlin .kt 5s 272M SKIP no-such-kotlinc was not found; install Kotlin")
    );
    assert_eq!(lines[2], "use the network stopped");
    assert!(lines[3].starts_with("sandbox on (Landlock "));
    assert_eq!(
        lines_starting_with("--no-sandbox", "use the network|sandbox"),
        ["use the network NOT stopped", "sandbox off"]
    );
}
