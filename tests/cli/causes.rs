//! Tests that a verdict follows from what ended the run, and that its note and diagnosis lead to
//! the fix.

use crate::batch::assert_results;
use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

fn java_source(body: &str) -> Vec<u8> {
    let main = "public static void main(String[] args) throws Exception";
    let down = "static int down(int n) { return down(n + 1) + 1; }";
    format!("public class Main {{ {down}\n{main} {{\n{body}\n}} }}").into_bytes()
}

#[test]
fn java_is_judged_by_the_exception_that_ended_it_in_any_thread() {
    if !have("java") {
        return;
    }
    let in_thread = |body: &str| java_source(&format!("new Thread(() -> {{ {body} }}).start();"));
    let fills_memory =
        "var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[1 << 20]);";
    let mentions_memory_error =
        "throw new IllegalStateException(\"no java.lang.OutOfMemoryError\");";
    for flags in ["--time-limit 10s", "--time-limit 10s --fresh"] {
        assert_results(
            flags,
            &[
                (
                    "recurses.java",
                    &java_source("down(0);"),
                    "RE exit code 1: java.lang.StackOverflowError",
                ),
                ("fills.java", &in_thread(fills_memory), "MLE needed more than"),
                (
                    "throws.java",
                    &in_thread("int[] a = {}; a[3] = 1;"),
                    "WA …ArrayIndexOutOfBoundsException…(line 3)",
                ),
                ("names-it.java", &java_source(mentions_memory_error), "RE …IllegalStateException"),
                (
                    "spaced.java",
                    &[b"package  java;", &*java_source("System.out.print(9);")].concat(),
                    "AC",
                ),
                (
                    "뱀.java",
                    &java_source("Scanner in;"),
                    "CE 뱀.java:3: error: cannot find symbol: class Scanner; add `import java.util.Scanner;`",
                ),
                (
                    "not-static.java",
                    b"public class Main { void main(int a) {} }",
                    "RE …define the main method as: public static void main",
                ),
            ],
        );
    }
}

#[test]
fn python_verdict_depends_on_the_exception_not_on_other_stderr_text() {
    if !have("python") {
        return;
    }
    let thread = b"import threading\ndef play():\n    [][0]\nthreading.Thread(target=play).start()";
    let gbk = encoding_rs::GBK.encode("# coding: gbk\n们 = 9\nprint(们)\n");
    assert_results(
        "",
        &[
            ("thread.py", thread, "WA …IndexError…(line 3)"),
            ("comment.py", b"print([][1])  # avoids MemoryError", "RE …IndexError"),
            ("message.py", b"raise ValueError('MemoryError')", "RE …ValueError"),
            ("refused.py", b"a = [0] * 10 ** 12", "MLE needed more"),
            ("gbk.py", &gbk.0, "AC"),
            ("latin.py", b"# coding: latin-1\n\xE9 = 9\nprint(\xE9)", "AC"),
            ("module.py", b"import numpyy", "RE …the module `numpyy` was not found"),
            (
                "uncalled.py",
                b"def solve():\n    print(input())",
                "WA the output is empty; it never reads its input",
            ),
        ],
    );
}

#[test]
fn code_accepted_by_the_judge_builds_with_new_compilers_and_on_arm() {
    if !(have("c") && have("c++")) {
        return;
    }
    let needs_signed_char =
        b"#include <stdio.h>\nchar step[] = {-1}; int main() { printf(\"%d\", 10 + step[0]); }";
    let old_c =
        b"main() { char a[2]; memset(a, 0, 2); long *p = a; int n = p; puts(\"9\"); return 0; }";
    let cpp20_source = b"#include <set>\n#include <cstdio>\nint main() { printf(\"%d\", 8 + std::set<int>{1}.contains(1)); }";
    let cpp14_source = b"#include <cstdio>\nvoid f() throw(int) {} int main() { puts(\"9\"); }";
    let env = TestEnv::new();
    for compiler in ["gcc", "g++"] {
        let real_compiler = which::which(compiler).unwrap();
        // Imitate the defaults of ARM and of GCC 14. They come first on the command line, so baem's
        // flags must override them.
        let defaults = "-funsigned-char -Werror=implicit-function-declaration -Werror=implicit-int \
            -Werror=int-conversion -Werror=incompatible-pointer-types";
        env.script(
            &format!("bin/{compiler}"),
            &format!("exec {real_compiler:?} {defaults} \"$@\""),
        );
    }
    env.write("s/1.in", SAMPLE);
    for (name, source) in [
        ("signed.c", &needs_signed_char[..]),
        ("signed.cpp", needs_signed_char),
        ("old.c", old_c),
        ("newer.cpp", cpp20_source),
        ("older.cpp", cpp14_source),
    ] {
        env.write(&format!("class/{name}"), source);
    }
    env.run(env.command_with_path("bin", "grade class --cases s"), "", 0).stdout_has("5 AC");
}

#[test]
fn a_compile_error_names_the_users_line_and_the_fix() {
    if !(have("c") && have("c++")) {
        return;
    }
    let template = b"#include <set>\nstruct Cell {};\nint main() { std::set<Cell> body;\nbody.insert(Cell{}); }";
    let huge =
        b"int a[30000][30000], b[30000][30000]; int main(int n) { return a[n][n] + b[n][n]; }";
    let env = assert_results(
        "",
        &[
            ("뱀.cpp", template, "CE 뱀.cpp:4: error: no match for"),
            (
                "time.cpp",
                b"#include <ctime>\nint time; int main() {}",
                "CE time.cpp:2:…already has the name `time`",
            ),
            ("twice.cpp", b"void size();\nint size; int main() {}", "CE twice.cpp:2:…redeclared"),
            ("void.cpp", b"void main() {}", "CE …write `int main`"),
            (
                "checked.cpp",
                b"#include <cstdio>\nint main() { scanf_s(\"\"); }",
                "CE checked.cpp:2:…use `scanf`",
            ),
            ("windows.c", b"#include <Windows.h>", "CE windows.c:1:…only Windows has `Windows.h`"),
            (
                "project.cpp",
                b"#include \"pch.h\"",
                "CE …`pch.h` is a file of your Visual Studio project",
            ),
            ("huge.c", huge, "CE relocation truncated…make them smaller"),
            (
                "void.c",
                b"#include <stdio.h>\nvoid main() { printf(\"9\\n\"); }",
                "RE exit code 2; the answer is right",
            ),
        ],
    );
    assert!(!env.rows("r/summary.csv", "note")[2].contains("standard library"));
    let full_compiler_output = env.read("r/compile-errors/1-뱀.txt");
    assert!(
        full_compiler_output.contains("뱀.cpp:4")
            && full_compiler_output.lines().count() > 5
            && !full_compiler_output.contains("main.cpp")
    );
}

#[test]
fn an_invisible_character_is_shown_and_not_taken_for_a_debug_print() {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    for (solver, output) in ["9\u{200B}", "9\u{A0}", "\u{3164}9"].iter().enumerate() {
        env.script(&solver.to_string(), &format!("echo {output}"));
    }
    let printed = env.baem("grade 0 1 2 --cases s --report r", 1);
    let rows = env.rows("r/runs.csv", "actual note");
    for (row, code) in rows.iter().zip(["200b", "a0", "3164"]) {
        let escaped = format!("\\u{{{code}}}");
        assert!(row.contains(&escaped) && row.contains("invisible character"));
        printed.stdout_has(&escaped);
    }
    assert_eq!(env.rows("r/summary.csv", "diagnosis"), ["invisible character"; 3]);
}

#[test]
fn no_mistake_is_diagnosed_for_setup_errors_constant_output_or_weak_evidence() {
    if !(have("c") && have("python")) {
        return;
    }
    let env = TestEnv::new();
    env.write("c/1.py", "import numpyy");
    env.write("c/2.py", "print(open('input.txt').read())");
    env.write("c/3.py", "input()\nprint(undefined)");
    env.write("c/4.c", "int main() { getchar(); puts(\"1\"); }");
    let diagnoses = |command: &str, table: &str| {
        let printed = env.baem(&format!("{command} c --report r"), 1);
        assert!(!printed.stdout.contains("--mistake"), "{}", printed.stdout);
        env.rows(&format!("r/{table}.csv"), "diagnosis")
    };
    let expected_diagnoses = ["missing module", "reads a local file", "no known mistake"];
    let first_failure_diagnoses = diagnoses("grade --first-failure", "summary");
    assert_eq!(first_failure_diagnoses[..3], expected_diagnoses);
    assert!(["not known", "no known mistake"].contains(&&*first_failure_diagnoses[3]));
    for (command, table) in [("grade", "summary"), ("stress --seed 1 --shrink-time 5m", "stress")] {
        let all = diagnoses(command, table);
        assert_eq!(all, [&expected_diagnoses[..], &["constant output"]].concat());
    }
}

#[test]
fn a_diagnosis_needs_enough_failures_and_enough_time() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers/wrong_answer", "e");
    let stress = "stress e/start_unmarked.c --seed 1 --shrink-time 1ms --no-patch --report r";
    env.baem(stress, 1);
    let found = env.rows("r/stress.csv", "diagnosis");
    assert!(["not known", "start-unmarked"].contains(&&*found[0]));
    env.write("s/1.in", SAMPLE);
    env.baem("grade --cmd 'echo 8' --cases s --report r", 1)
        .stdout_has("too few results fit to name a mistake");
    assert_eq!(env.rows("r/summary.csv", "diagnosis"), ["not known"]);
}

#[test]
fn resume_reruns_failures_caused_by_a_missing_module_or_file() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let lib = env.path("lib");
    let imports = format!("import sys\nsys.path.append({lib:?})\nimport board\nprint(9)");
    env.write("c/imports.py", imports);
    let reads = format!("print(open({:?}).read())", lib.join("nine.txt"));
    env.write("c/reads.py", reads);
    let grade = "grade c --cases s --no-sandbox --report r --resume";
    env.baem(grade, 1).stdout_has("2 RE");
    env.write("lib/board.py", "");
    env.write("lib/nine.txt", "9");
    env.baem(grade, 0);
}
