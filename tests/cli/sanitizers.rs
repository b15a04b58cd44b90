//! Tests that baem finds the line of a crash or of undefined behaviour in C and C++.

use crate::support::TestEnv;
use crate::toolchains::have;

/// Returns a correct C++ solver with `statement` inserted as line 12. The statement runs in each
/// second `t` of the game, before the collision test. It may misuse the array `small` (3 items),
/// the vector `few` (2 items) or the empty deque `none`.
fn solver_with_statement(statement: &str) -> String {
    format!(
        "#include <cstdio>
#include <deque>
#include <vector>
int n, k, l, at[10102], board[102][102], small[3];
int main() {{
  std::deque<int> body{{103}}, none; std::vector<int> few(2); scanf(\"%d %d\", &n, &k);
  for (int r, c; k--;) {{ scanf(\"%d %d\", &r, &c); board[r][c] = 1; }}
  scanf(\"%d\", &l);
  for (int x; l--;) {{ char c; scanf(\"%d %c\", &x, &c); at[x] = c == 'D' ? 1 : 3; }}
  for (int t = 1, r = 1, c = 1, d = 0, *cells = (int *)board; (board[r][c] = 2); d = (d + at[t++]) % 4) {{
    r += (d == 1) - (d == 3), c += (d == 0) - (d == 2);
    {statement}
    if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) return !printf(\"%d\", t);
    body.push_back(r * 102 + c);
    if (!board[r][c]) cells[body.front()] = 0, body.pop_front();
  }}
}}"
    )
}

/// This reads past the end of a vector, which changes no answer.
const HARMLESS_READ: &str = "volatile int unused = few[t % 3];";

#[test]
fn sanitize_reports_the_line_in_the_users_source_and_changes_no_verdict() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("a/배열.cpp", solver_with_statement("volatile int unused = small[t % 4];"));
    env.write("a/clean.cpp", solver_with_statement(""));
    env.write("a/empty.cpp", solver_with_statement("volatile int unused = none.front();"));
    env.write("a/vector.cpp", solver_with_statement(HARMLESS_READ));
    env.baem("grade a --cases s --report plain", 0);
    assert_eq!(env.rows("plain/summary.csv", "verdict line note"), ["AC"; 4]);
    env.baem("grade a --cases s --sanitize --report r", 1)
        .stdout_has("empty.cpp:12: it takes the front, back or top of an empty container")
        .stdout_has("vector.cpp:12: an index is outside a vector")
        .stdout_has("배열.cpp:12: index 3 is outside an array of type `int [3]`")
        .stdout_has("  line      12 | volatile int unused = none.front();")
        .stdout_has("Accepted, but with undefined behaviour: 3 solvers.");
    assert_eq!(env.rows("r/summary.csv", "verdict line"), ["AC", "AC 12", "AC 12", "AC 12"]);
    for shard in 1..=2 {
        env.baem(
            &format!("grade a/vector.cpp --cases s --sanitize --shard {shard}/2 --report p{shard}"),
            1,
        );
    }
    env.baem("merge p1 p2 --report merged", 1);
    assert_eq!(env.rows("merged/summary.csv", "verdict line"), ["AC 12"]);
}

#[test]
fn crash_line_is_reported_without_the_sanitize_flag() {
    if !have("c") || !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("a.c", "#include <stdio.h>\nint *volatile none;\nint main(void) {\n  getchar();\n  return *none;\n}");
    env.write("b.cpp", solver_with_statement("few.at(t);"));
    env.baem("grade a.c b.cpp --cases s --report r", 1)
        .stdout_has("a.c:5: it goes through a null or wild pointer")
        .stdout_has("b.cpp:12: an uncaught exception");
    assert_eq!(env.rows("r/summary.csv", "verdict line"), ["RE 5", "RE 12"]);
    assert_eq!(env.rows("r/summary.csv", "diagnosis")[0], "undefined behaviour");
}

#[test]
fn the_root_cause_is_diagnosed_rather_than_the_resulting_crash() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    // In `modulo.cpp` a left turn adds -1, so the direction `d` becomes negative and indexes
    // outside the arrays `down` and `right`. `opens.cpp` crashes after it opens a local file.
    let by_table = "static int down[4] = {0, 1, 0, -1}, right[4] = {1, 0, -1, 0}; \
        r += down[d], c += right[d];";
    let modulo = solver_with_statement("")
        .replace("r += (d == 1) - (d == 3), c += (d == 0) - (d == 2);", by_table);
    env.write("a/modulo.cpp", modulo.replace("? 1 : 3", "? 1 : -1"));
    env.write(
        "a/opens.cpp",
        "#include <cstdio>\nint *volatile none;\nint main() {\n  freopen(\"input.txt\", \"r\", stdin);\n  return *none;\n}",
    );
    env.baem("grade a --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "diagnosis"), ["negative-modulo", "reads a local file"]);
    assert_eq!(env.rows("r/summary.csv", "line")[1], "");
}

#[test]
fn an_out_of_bounds_write_is_the_cause_if_the_solver_passes_without_optimisation() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    // The effect of an out-of-bounds write depends on the compiler. The `#if` imitates one that
    // corrupts the answer in optimised and sanitized builds, but not in an unoptimised build.
    let out_of_bounds_write = "volatile int index = -1; if (t == 7) { few[index] = few[index];
        #if defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__)
        return !printf(\"%d\", 100 + n);
        #endif
        }";
    env.write("a.cpp", solver_with_statement(out_of_bounds_write));
    env.baem("grade a.cpp --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict line diagnosis"), ["WA 12 undefined behaviour"]);
}

#[test]
fn lines_are_reported_for_endless_recursion_and_for_a_crash_after_a_wrong_answer() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    let recursion = "struct Deep { static int go(int x) { volatile int a[8] = {x}; \
        return x < 0 ? 0 : go(x + 1) * 3 + a[0]; } }; t += Deep::go(1);";
    env.write("a/deep.cpp", solver_with_statement(recursion));
    env.write(
        "a/late.cpp",
        solver_with_statement("if (n == 6) return !puts(\"1\"); *(volatile int *)0 = 1;"),
    );
    env.baem("grade a --cases s --report r", 1)
        .stdout_has("deep.cpp:12: the recursion is too deep")
        .stdout_has("on another case it gets RE: killed by")
        .stdout_has("late.cpp:12: it goes through a null or wild pointer");
}

#[test]
fn stress_sanitizes_passing_solvers_and_does_not_blame_a_wrong_answer_on_a_harmless_read() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    env.write("lucky.cpp", solver_with_statement(HARMLESS_READ));
    env.write(
        "wrong.cpp",
        solver_with_statement(&format!(
            "{HARMLESS_READ} if (t == 7 && n % 2) return !puts(\"1\");"
        )),
    );
    env.baem("stress lucky.cpp wrong.cpp --runs 20 --seed 1 --shrink-time 5m --report r", 1)
        .stdout_has("lucky.cpp: AC");
    assert_eq!(
        env.rows("r/stress.csv", "verdict line diagnosis"),
        ["AC 12", "WA 12 no known mistake"]
    );
    let input_to_copy = format!("<samp>{}</samp>", env.read("r/counterexamples/1-lucky.in"));
    assert!(env.read("r/report.html").contains(&input_to_copy));
    env.baem("grade lucky.cpp --cases r/counterexamples/1-lucky.in --sanitize", 1);
}

#[test]
fn feedback_has_the_line_but_no_value_or_name_of_a_secret_case() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    env.write("data/secret-name.in", "77\n0\n1\n90 D\n");
    env.write("class/kim.cpp", solver_with_statement("volatile int unused = small[n];"));
    env.baem("grade class --students --feedback --sanitize --cases data --report r", 1);
    assert!(env.rows("r/grades.csv", "score note")[0].starts_with("100 kim.cpp:12: index 77 "));
    let page = env.read("r/feedback/kim.html");
    assert!(page.contains("kim.cpp:12: it reads or writes outside an array"));
    assert!(!page.contains("index 77") && !page.contains("secret-name"));
}

#[test]
fn a_toolchain_without_sanitizers_is_reported() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("a.cpp", solver_with_statement(HARMLESS_READ));
    let table =
        "format = 1\n[language.'c++'.sanitize]\nhalting = '-lnosuchsan'\ncontinuing = '-O0'";
    env.write("mine.toml", table);
    env.baem("grade a.cpp --cases s --sanitize --languages mine.toml", 0)
        .stderr_has("no sanitizer was run")
        .stderr_has("cannot find -lnosuchsan");
}
