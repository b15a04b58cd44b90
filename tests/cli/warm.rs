//! Tests that warm runs give the same results as fresh ones.
//!
//! A *fresh* run starts a new process. A *warm* run reuses a *host*, which is a Python, JVM or
//! Node.js process that is already running.

use crate::support::TestEnv;
use crate::toolchains::{have, have_example_toolchains};

const CASES: usize = 8;
const GRADE: &str = "grade class --cases s --trust-answers";
const MISMATCH_NOTE: &str = "a warm run and a fresh one disagreed, so all runs are fresh";

/// A solver's name, its source and its expected result. The result is a verdict, followed by `warm`
/// if at least one run must be warm, or by `fresh` if every run must be fresh.
type TestProgram<'a> = (&'a str, &'a str, &'a str);

/// Writes a suite in which the input and the answer of each case are its number.
fn env_with_numbers(cases: impl Iterator<Item = usize>) -> TestEnv {
    let env = TestEnv::new();
    for number in cases {
        env.write(&format!("s/{number}.in"), format!("{number}\n"));
        env.write(&format!("s/{number}.ans"), format!("{number}\n"));
    }
    env
}

/// Grades with and without `--fresh`, and asserts that the results agree. Returns each solver's
/// name and verdict, and `warm` or `fresh` as in a `TestProgram`.
#[track_caller]
fn grade_both_ways(env: &TestEnv, command: &str, code: i32) -> Vec<String> {
    env.baem(&format!("{command} --report warm"), code);
    env.baem(&format!("{command} --report fresh --fresh"), code);
    assert!(!env.read("fresh/runs.csv").contains(",warm,"));
    for (file, columns) in [
        ("runs.csv", "solver case verdict actual note"),
        ("summary.csv", "solver verdict passed first_failed_case diagnosis"),
    ] {
        let [warm, fresh] =
            ["warm", "fresh"].map(|report| env.rows(&format!("{report}/{file}"), columns));
        assert_eq!(warm.len(), fresh.len());
        for (warm, fresh) in warm.iter().zip(&fresh) {
            assert_eq!(warm, fresh);
        }
    }
    let modes = env.rows("warm/runs.csv", "solver case mode");
    let summary = env.rows("warm/summary.csv", "solver verdict first_failed_case");
    let results = summary.iter().map(|row| {
        let mut cells = row.split(' ');
        let solver = cells.next().unwrap();
        let verdict = cells.next().unwrap();
        let first_failed_case = cells.next().unwrap_or("");
        let prefix = format!("{solver} ");
        let runs: Vec<_> = modes.iter().filter_map(|run| run.strip_prefix(&prefix)).collect();
        // The first failing run decides the verdict, so it must have been confirmed in a new
        // process. If no case failed, the case name is empty and any fresh run matches.
        let deciding_run = format!("{first_failed_case} fresh");
        assert!(runs.iter().any(|run| run.ends_with(&deciding_run)), "{row}");
        let mode = if runs.iter().any(|run| run.ends_with("warm")) { "warm" } else { "fresh" };
        format!("{solver} {verdict} {mode}")
    });
    results.collect()
}

/// Grades the programs warm and fresh, and asserts that each gets its expected result both ways.
/// `wrap` turns the body of a program into a complete source file.
#[track_caller]
fn assert_warm_matches_fresh(
    flags: &str,
    extension: &str,
    wrap: fn(&str) -> String,
    programs: &[TestProgram],
) -> TestEnv {
    let env = env_with_numbers(1..=CASES);
    let mut expected = Vec::new();
    for (name, body, result) in programs {
        env.write(&format!("class/{name}.{extension}"), wrap(body));
        expected.push(format!("class/{name}.{extension} {result}"));
    }
    let any_fails = programs.iter().any(|(.., result)| !result.starts_with("AC"));
    let mut results = grade_both_ways(&env, &format!("{GRADE} {flags}"), any_fails.into());
    results.sort();
    expected.sort();
    assert_eq!(results, expected);
    env
}

fn python_source(body: &str) -> String {
    format!("import os, sys\n{body}\n")
}

fn java_source(body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;
        public class Main {{
            static int calls;
            static int read() {{ return new Scanner(System.in).nextInt(); }}
            static int depth(int left) {{ return left == 0 ? 0 : 1 + depth(left - 1); }}
            public static void main(String[] args) throws Exception {{ {body} }}
        }}"
    )
}

#[test]
fn examples_give_the_same_results_warm_and_fresh() {
    if !have_example_toolchains() {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers", "e");
    for result in grade_both_ways(&env, "grade e", 0) {
        let has_host = result.contains(".py ") || result.contains(".java ");
        assert_eq!(result.ends_with("warm"), has_host, "{result}");
    }
}

#[rustfmt::skip]
const PYTHON_PROGRAMS: &[TestProgram] = &[
    ("exit", "print(input()); exit(); print(0)", "AC warm"),
    ("exit-code", "n = int(input()); print(n); sys.exit(n % 3)", "RE warm"),
    ("ordinary", "from collections import deque\nid = deque(sys.stdin); sys.setrecursionlimit(10**5); print(id.pop())", "AC warm"),
    ("globals", "try: runs += 1\nexcept NameError: runs = 1\nprint(int(input()) * runs)", "AC warm"),
    ("class-state", "from collections import Counter as C\ntry: C.runs += 1\nexcept: C.runs = 1\nprint(int(input()) * C.runs)", "AC warm"),
    ("unread", "print(sys.stdin.read(1))", "AC warm"),
    ("exit-text", "n = int(input()); sys.exit(print(n) if n != 7 else 'no')", "RE warm"),
    ("open-0", "print(open(0).read())", "AC warm"),
    ("by-name", "sys.stdin = open('/dev/stdin', 'r'); print(input())", "AC warm"),
    ("buffer", "sys.stdout.buffer.write(sys.stdin.buffer.readline())", "AC warm"),
    ("by-size", "os.write(1, os.read(0, os.fstat(0).st_size))", "AC warm"),
    ("main", "if __name__ == '__main__' and sys.argv == [__file__]: print(input())", "AC warm"),
    ("closes", "print(input()); sys.stdout.close(); sys.stdin.close()", "AC warm"),
    ("raises", "n = int(input())\nprint(n // (n % 2))", "RE warm"),
    ("floods", "n = input(); print(n * 2 ** 21 if n == '7' else n)", "OLE warm"),
    ("low-limit", "sys.setrecursionlimit(150); print(input())", "AC fresh"),
    ("sees-modules", "print(0 if 'heapq' in sys.modules else input()); import heapq", "AC fresh"),
    ("submodule", "import collections\nprint(input()); import typing; collections.abc", "AC fresh"),
    ("identity", "print(input() if 'L R'.split()[0] is not 'D' else 0)", "AC fresh"),
    ("set-lookup", "class Cell: pass\ndef count(cells): return len(cells)\nseen = set(); seen.add(Cell()); print(int(input()) * count(seen))", "AC warm"),
    ("set-order", "def show(steps):\n for step in steps: print(step())\nshow({input})", "AC fresh"),
    ("set-from-view", "print(*{input(): 0}.keys() - [])", "AC fresh"),
    ("replaces-member", "import math; math.pi = input(); print(math.pi)", "AC fresh"),
    ("hard-exit", "n = int(input()); print(n, flush=n < 3); os._exit(0)", "WA fresh"),
    ("at-exit", "import atexit; atexit.register(print, input())", "AC fresh"),
    ("thread", "import threading; threading.Thread(target=lambda: print(input())).start()", "AC fresh"),
];

#[test]
fn python_programs_give_the_same_results_warm_and_fresh() {
    if !have("python") {
        return;
    }
    // These programs print their answer only while the interpreter shuts down.
    let at_shutdown = [
        ("own-writer", "out = open(1, 'w'); out.write(input())", "AC fresh"),
        ("finaliser", "class A:\n def __del__(self): print(n)\nn = input(); a = A()", "AC fresh"),
        (
            "generator",
            "def g(n):\n try: yield\n except: print(n)\nleft = g(input()); next(left)",
            "AC fresh",
        ),
    ];
    assert_warm_matches_fresh("", "py", python_source, &[PYTHON_PROGRAMS, &at_shutdown].concat());
}

#[test]
fn a_students_own_module_is_never_replaced_by_a_standard_module() {
    if !have("python") {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    // Each student's module has the name of a standard module, and is wrong on cases 7 and 8. The
    // standard `queue` and `heapq` also have `Queue` and `heappop`, so using them by mistake would
    // give `AC`. The third student's `numbers` hides a module that the standard `fractions`
    // imports, so that solver must run fresh.
    for (student, module, helper, main) in [
        (
            1,
            "queue",
            "class Queue:\n def put(self, n): self.n = n % 7\n def get(self): return self.n",
            "import queue\nq = queue.Queue(); q.put(int(input())); print(q.get())",
        ),
        (
            2,
            "heapq",
            "def heappop(items): return items[0] % 7",
            "import heapq\nprint(heapq.heappop([int(input())]))",
        ),
        (
            3,
            "numbers",
            "def cut(n): return n % 7",
            "import numbers\ndef unused(): import fractions\nprint(numbers.cut(int(input())))",
        ),
    ] {
        env.write(&format!("class/2024000{student}/{module}.py"), helper);
        env.write(&format!("class/2024000{student}/main.py"), main);
    }
    env.baem(&format!("{GRADE} --students --report r"), 1);
    assert_eq!(env.rows("r/summary.csv", "verdict passed"), ["WA 6"; 3]);
    let modes = env.rows("r/runs.csv", "mode");
    let has_warm_runs = modes.chunks(CASES).map(|modes| modes.contains(&"warm".into()));
    assert_eq!(Vec::from_iter(has_warm_runs), [true, true, false]);
}

#[test]
fn a_run_is_fresh_if_main_uses_a_disallowed_function_that_a_helper_module_imported() {
    if !have("python") {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    for (student, helper, main) in [
        (1, "import os", "from common import *\nout = os.fdopen(1, 'w'); out.write(input())"),
        (2, "import os", "import common\nout = common.os.fdopen(1, 'w'); out.write(input())"),
        (3, "from os import *", "from common import *\nout = fdopen(1, 'w'); out.write(input())"),
        (4, "import sys", "from common import *\nsys.stdout.write(input())"),
    ] {
        env.write(&format!("class/2024000{student}/common.py"), helper);
        env.write(&format!("class/2024000{student}/main.py"), main);
    }
    env.baem(&format!("{GRADE} --students --report r"), 0);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC"; 4]);
    let modes = env.rows("r/runs.csv", "mode");
    let has_warm_runs = modes.chunks(CASES).map(|modes| modes.contains(&"warm".into()));
    assert_eq!(Vec::from_iter(has_warm_runs), [false, false, false, true]);
}

#[test]
fn pypy_programs_give_the_same_results_warm_and_fresh() {
    if have("pypy") {
        assert_warm_matches_fresh(
            "--pypy --memory-limit 256M",
            "py",
            python_source,
            PYTHON_PROGRAMS,
        );
    }
}

#[test]
fn python_recursion_overflows_at_the_same_depth_warm_and_fresh() {
    if !have("python") {
        return;
    }
    // The extra cases recurse to depths around 1000, which is Python's default recursion limit.
    let env = env_with_numbers((1..=CASES).chain(992..1004));
    let recurses = "def f(n): return n and 1 + f(n - 1)\nn = int(input())";
    env.write("class/a.py", format!("{recurses}\nprint(f(n))"));
    env.write("class/b.py", format!("{recurses}\ntry: print(f(n))\nexcept: print(0)"));
    let imports = "def f(n):\n if n: return f(n - 1)\n import fractions";
    env.write("class/c.py", format!("{imports}\nn = int(input()); f(990 * (n == 7)); print(n)"));
    let results = grade_both_ways(&env, GRADE, 1);
    assert_eq!(results, ["class/a.py RE warm", "class/b.py WA warm", "class/c.py RE warm"]);
    assert!(!env.read("warm/summary.csv").contains(MISMATCH_NOTE));
}

#[test]
#[rustfmt::skip]
fn java_programs_give_the_same_results_warm_and_fresh() {
    if !have("java") {
        return;
    }
    let env = assert_warm_matches_fresh("", "java", java_source, &[
        ("exit", "System.out.print(read()); System.exit(0); System.out.print(0);", "AC warm"),
        ("exit-code", "int n = read(); System.out.print(n); System.exit(n % 3);", "RE warm"),
        ("exit-before-finally", "PrintWriter out = new PrintWriter(System.out); int n = read();
            try { out.print(n); if (n > 2) System.exit(0); } finally { out.close(); }", "WA warm"),
        ("resource", "try (PrintWriter out = new PrintWriter(System.out)) { out.print(read()); }", "AC warm"),
        ("finally-after-throw", "int n = read(); try { n /= n % 2; } finally { System.out.print(n); }", "RE warm"),
        ("swallows-overflow", "int n = read(); try { if (n == 7) n = depth(700_000) / 100_000; } catch (Throwable e) { n = 0; }
            System.out.print(n);", "AC warm"),
        ("exit-in-lock", "synchronized (System.out) { System.out.print(read()); System.exit(0); }", "AC fresh"),
        ("exit-in-thread", "Thread t = new Thread(() -> { System.out.print(read()); System.exit(0); });
            t.start(); t.join(); System.out.print(0);", "AC fresh"),
        ("static", "System.out.print(read() * ++calls);", "AC warm"),
        ("closes", "System.out.print(read()); System.in.close(); System.out.close(); System.out.print(0);", "AC warm"),
        ("unflushed", "int n = read(); PrintWriter out = new PrintWriter(System.out);
            out.print(n); if (n < 3) out.flush();", "WA warm"),
        ("deep", "System.out.print(depth(20_000) - 20_000 + read());", "AC warm"),
        ("deeper", "int n = read(); System.out.print(n == 7 ? depth(700_000) / 100_000 : n);", "AC warm"),
        ("catches-overflow", "try { System.out.print(read()); } catch (StackOverflowError e) {}", "AC fresh"),
        ("looks-up", "Map<Integer, int[]> m = new HashMap<>(); m.put(0, new int[] {read()}); System.out.print(m.get(0)[0]);", "AC warm"),
        ("hash-order", "int n = read(); Set<int[]> s = new HashSet<>(); s.add(new int[] {n}); s.add(new int[] {n});
            System.out.print(s.iterator().next()[0]);", "AC fresh"),
        ("prints-array", "int n = read(); System.out.print(n == 7 ? new int[0] : n);", "WA warm"),
        ("text-of-array", "System.out.print(new char[0].toString().isEmpty() ? 0 : read());", "AC fresh"),
        ("hash-of-arrays", "Arrays.hashCode(new int[1][1]); System.out.print(read());", "AC fresh"),
        ("hash-of-object", "Objects.hash(new Object()); System.out.print(read());", "AC fresh"),
        ("joins-object", "System.out.print((\"\" + new Object()).isEmpty() ? 0 : read());", "AC fresh"),
        ("plain-values", "Objects.hash(1, \"D\"); System.out.print(String.format(\"%d\", read()) + \"\");", "AC warm"),
        ("reopens", "int n = read(); System.in.close(); System.out.print(new FileInputStream(\"/dev/stdin\").read() < 0 ? n : 0);", "AC fresh"),
        ("interns", "String s = \"seen\" + calls; System.out.print(s.intern() == s ? read() : 0);", "AC fresh"),
        ("single-byte", "System.out.write('0' + read()); System.out.flush();", "AC fresh"),
        ("throws", "int n = read(); System.out.print(new int[] {0, 1, 2}[n]);", "RE warm"),
        ("by-name", "System.setIn(new FileInputStream(\"/dev/stdin\")); System.out.print(read());", "AC warm"),
        ("chatters", "System.out.print(read()); for (int i = 0; i < 5000; i++) System.out.printf(\"%99s\", \"\");", "AC warm"),
        ("descriptor", "try (PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out))) { out.print(read()); }", "AC fresh"),
        ("property", "System.out.print(System.setProperty(\"seen\", \"\") == null ? read() : 0);", "AC fresh"),
        ("hook", "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(read())));", "AC fresh"),
    ]);
    assert!(!env.read("warm/summary.csv").contains(MISMATCH_NOTE));
}

#[test]
#[rustfmt::skip]
fn javascript_programs_give_the_same_results_warm_and_fresh() {
    if !have("javascript") {
        return;
    }
    let wrap = |body: &str| format!("const fs = require('fs'), read = () => +fs.readFileSync(0);
        const lines = () => require('readline').createInterface({{ input: process.stdin, output: process.stdout }});\n{body}");
    let env = assert_warm_matches_fresh("", "js", wrap, &[
        ("by-name", "console.log(fs.readFileSync('/dev/stdin', 'utf8'))", "AC warm"),
        ("relative", "process.stdout.write(fs.readFileSync('./dev/stdin'))", "AC warm"),
        ("by-bytes", "const b = Buffer.alloc(9); fs.writeSync(1, b, 0, fs.readSync(process.stdin.fd, b))", "AC warm"),
        ("readline", "let n; lines().on('line', line => n = line).on('close', () => { console.log(n); process.exit() })", "AC warm"),
        ("readline-closes", "const rl = lines(); rl.on('line', line => { console.log(line); rl.close() })", "AC warm"),
        ("awaits", "(async () => { for await (const line of lines()) console.log(line); process.exit(0) })()", "AC warm"),
        ("data", "process.stdin.on('data', data => console.log(+data))", "AC warm"),
        ("main", "if (require.main === module && this === exports) return console.log(read())", "AC warm"),
        ("exit", "console.log(read()); setInterval(() => console.log(0)); try { process.exit() } finally { console.log(0) }", "AC fresh"),
        ("exit-early", "lines().on('line', console.log); console.log(+fs.readFileSync('/dev/stdin')); process.exit()", "AC warm"),
        ("exit-code", "const n = read(); console.log(n); process.exitCode = n % 3", "RE warm"),
        ("timer", "const n = read(); setTimeout(() => console.log(n), 5); setTimeout(() => console.log(0), 300).unref()", "AC fresh"),
        ("state", "let n = read(); for (const object of [Array, Math, fs, process, process.env, console, Buffer, module])
            { if (object.seen) n = 0; object.seen = 1 } console.log(n); console.log = 0; implicit = 1", "AC warm"),
        ("throws", "const n = read(); console.log([[], [1], [2]][n][0])", "RE warm"),
        ("rejects", "const n = read(); (async () => console.log(n < 3 ? n : n.x.y))()", "RE warm"),
        ("missing", "require('./deque')", "RE warm"),
        ("array", "console.log([read()])", "WA warm"),
        ("built-in-prototype", "Array.prototype.read = read; console.log(process.argv.read())", "AC fresh"),
        ("new-buffer", "console.log(new Buffer('' + read()).toString())", "AC fresh"),
        ("replaces-member", "const n = read(); process.stdout.write = () => fs.writeSync(1, '' + n); console.log(0)", "AC fresh"),
        ("detached-method", "const { write } = process.stdout; write('' + read())", "RE fresh"),
        ("realm", "console.log(fs.readFileSync(0) instanceof Uint8Array ? +fs.readFileSync('/dev/stdin') : 0)", "AC fresh"),
        ("catches-overflow", "const f = () => 1 + f(); try { console.log(read()) } catch { f() }", "AC fresh"),
        ("library", "console.log(require('util').format(read()))", "AC fresh"),
        ("global", "console.log(structuredClone(read()))", "AC fresh"),
        ("hook", "process.on('exit', () => console.log(read()))", "AC fresh"),
        ("import", "import('fs').then(() => console.log(read()))", "AC fresh"),
        ("syntax", "console.log(read()", "RE fresh"),
    ]);
    assert!(!env.read("warm/summary.csv").contains(MISMATCH_NOTE));
}

#[test]
fn strict_javascript_cannot_assign_a_function_to_an_undeclared_name() {
    if !have("javascript") {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    let reads = "const n = +require('fs').readFileSync(0); console.log(n);";
    env.write("class/a.js", format!("'use strict'; {reads} if (n == 7) turn = () => 0"));
    let method = "class Snake { static turn() { turn = () => 0 } }";
    env.write("class/b.js", format!("{reads} {method} if (n == 7) Snake.turn()"));
    grade_both_ways(&env, GRADE, 1);
    assert_eq!(env.rows("warm/summary.csv", "verdict first_failed_case"), ["RE 7"; 2]);
}

#[test]
fn kotlin_runs_fresh() {
    if have("kotlin") && have("java") {
        let main = |body: &str| format!("fun main() {{ {body} }}");
        let body = "println(readLine()); kotlin.system.exitProcess(0)";
        assert_warm_matches_fresh("", "kt", main, &[("exit", body, "AC fresh")]);
    }
}

#[test]
fn a_run_that_comes_near_a_limit_is_fresh() {
    if !(have("python") && have("java")) {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    for (name, on_case_7) in [("large", "a = b'x' * (90 << 20)"), ("loops", "while 1: pass")] {
        let body = format!("n = input()\nif n == '7':\n {on_case_7}\nprint(n)");
        env.write(&format!("class/{name}.py"), body);
    }
    for (name, on_case_7) in
        [("large", "Arrays.fill(new int[20 << 20], 1);"), ("loops", "for (;;);")]
    {
        let body = format!("int n = read(); if (n == 7) {on_case_7} System.out.print(n);");
        env.write(&format!("class/{name}.java"), java_source(&body));
    }
    let results = grade_both_ways(&env, GRADE, 1);
    let verdicts: Vec<_> = results.iter().map(|result| result.split_once(' ').unwrap().1).collect();
    assert_eq!(verdicts, ["AC warm", "AC warm", "TLE warm", "TLE warm"]);
    let rows = env.rows("warm/runs.csv", "case mode");
    assert_eq!(rows.iter().filter(|row| *row == "7 fresh").count(), 4);
    // The first two solvers allocate at least 80 MiB on case 7, and the report must show that.
    for memory in &env.rows("warm/summary.csv", "max_memory_kib")[..2] {
        assert!(memory.parse::<u32>().unwrap() > 80 << 10, "{memory}");
    }
}

/// A Python expression that is true only in a warm run. It looks for the host's script in the
/// process's command line, which ordinary solvers never read.
pub const IS_WARM: &str = "'solver_host' in open('/proc/self/cmdline').read()";

/// Returns a Python program that prints `answer` if the expression `right_when` is true, and 0
/// otherwise. The expression may use the variable `warm`, which is true in a warm run.
fn host_dependent_solver(right_when: &str, answer: &str) -> String {
    python_source(&format!("warm = {IS_WARM}\nprint({answer} if {right_when} else 0)"))
}

#[test]
fn a_solver_that_differs_when_warm_is_graded_fresh_throughout() {
    if !have("python") {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    env.write("class/a.py", host_dependent_solver("(n := input()) and warm", "n"));
    env.write("class/b.py", host_dependent_solver("(n := input()) < '5' or not warm", "n"));
    let results = grade_both_ways(&env, GRADE, 1);
    assert_eq!(results, ["class/a.py WA fresh", "class/b.py AC fresh"]);
    assert_eq!(env.rows("warm/summary.csv", "note"), [MISMATCH_NOTE; 2]);
    let before = env.read("warm/runs.csv");
    env.baem(&format!("{GRADE} --report warm --resume"), 1);
    assert_eq!(env.rows("warm/summary.csv", "note"), [MISMATCH_NOTE; 2]);
    assert_eq!(env.read("warm/runs.csv"), before);
}

#[test]
fn stress_also_confirms_warm_results_with_fresh_runs() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    let correct_source = include_str!("../../examples/solvers/accepted/scan.py");
    for (name, right_when) in [("a", "warm"), ("b", "not warm")] {
        let source =
            correct_source.replace("print(second)", &host_dependent_solver(right_when, "second"));
        env.write(&format!("class/{name}.py"), source);
    }
    env.baem("stress class --seed 1 --runs 10 --shrink-time 1s --report r", 1);
    assert_eq!(
        env.rows("r/stress.csv", "verdict runs note"),
        [format!("WA 1 {MISMATCH_NOTE}"), format!("AC 10 {MISMATCH_NOTE}")]
    );
}

#[test]
fn resuming_keeps_warm_results_unless_fresh_ones_are_asked_for() {
    if !have("python") {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    env.write("class/a.py", "n = int(input()); print(n if n % 3 else 0)");
    env.baem(&format!("{GRADE} --report r"), 1);
    let before = env.read("r/runs.csv");
    assert!(before.contains(",warm,"));
    env.baem(&format!("{GRADE} --report r --resume"), 1);
    assert_eq!(env.read("r/runs.csv"), before);
    // With case 3 removed, case 6 is the first failure, so it must be rerun fresh.
    env.remove("s/3.in");
    env.baem(&format!("{GRADE} --report r --resume"), 1);
    assert!(env.rows("r/runs.csv", "case verdict mode").contains(&"6 WA fresh".into()));
    env.baem(&format!("{GRADE} --report r --resume --fresh"), 1);
    assert_eq!(env.rows("r/runs.csv", "mode"), ["fresh"; CASES - 1]);
}

#[test]
fn a_warm_solver_is_in_the_sandbox() {
    if !(have("python") && have("java") && have("javascript") && have("sandbox")) {
        return;
    }
    let env = env_with_numbers(1..=CASES);
    let answers = env.path("s").display().to_string();
    env.write("class/a.py", format!("print(open('{answers}/' + input() + '.ans').read())"));
    let copies = format!(
        "System.out.print(new Scanner(new File(\"{answers}/\" + read() + \".ans\")).next());"
    );
    env.write("class/b.java", java_source(&copies));
    let reads = format!("fs.readFileSync('{answers}/' + +fs.readFileSync(0) + '.ans')");
    env.write("class/c.js", format!("const fs = require('fs'); console.log(+{reads})"));
    for (flags, code, verdict) in [("--no-sandbox", 0, "AC"), ("", 1, "RE")] {
        let results = grade_both_ways(&env, &format!("{GRADE} {flags}"), code);
        assert_eq!(
            results,
            ["a.py", "b.java", "c.js"].map(|file| format!("class/{file} {verdict} warm"))
        );
        assert_eq!(env.rows("warm/runs.csv", "verdict"), [verdict; 3 * CASES]);
    }
}
