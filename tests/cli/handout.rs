//! Tests the *handout*, an exported folder with the statement and the public cases. Students run
//! its script `check.py` to test their programs, and so do these tests.

use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

#[test]
fn a_handout_holds_only_the_public_cases_and_no_solution() {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    env.write("s/secret-123456.in", "77 0 1 41 D");
    env.write("s/samples/seed-654321.in", "3 0 1 1 L");
    env.write("own/right.py", "print('solution')");
    env.baem("export --format handout --cases s --solvers own --out h", 0).stderr_has("2 cases");
    assert_eq!(
        env.names("h").join(" "),
        ".exported-by-baem cases/1.ans cases/1.in cases/2.ans cases/2.in check.json check.py \
         statement.html"
    );
    for (name, content) in env.files("h") {
        let text = String::from_utf8(content).unwrap();
        for secret in ["41 D", "654321", "print('solution')"] {
            assert!(!text.contains(secret), "{name}");
        }
    }
}

#[test]
fn the_script_builds_and_judges_a_students_program() {
    if !(have("python") && have("c") && have("java")) {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers/accepted", "내 풀이");
    env.write("내 풀이/renamed.java", env.read("내 풀이/LastVisit.java"));
    env.write("nine.py", "print(9, end='\\x1b' * (int(input()) > 6))");
    env.write("crash.py", "raise SystemExit(3)");
    env.write("flood.py", "while True: print('9' * 99999)");
    env.write("endless.py", "import time\nif input() == '6': time.sleep(600)");
    env.write("broken.c", "int main(");
    env.baem("export --format handout --out h", 0);
    let check = |file: &str, code| {
        let mut command = env.program("python3");
        command.args(["h/check.py", file]);
        env.run(command, "", code)
    };

    for file in ["내 풀이/grid.c", "내 풀이/renamed.java", "내 풀이/scan.py"] {
        check(file, 0).stdout_has("Passed 3 of 3.");
    }
    check("nine.py", 1).stdout_has("cases/2.in: wrong answer").stdout_has(r"9\x1b");
    check("crash.py", 1).stdout_has("the exit code 3");
    check("flood.py", 1).stdout_has("printed too much");
    check("broken.c", 2).stdout_has("does not compile");
    check("absent.py", 2).stdout_has("no such file");
    check("h/statement.html", 2).stdout_has("neither a source");

    let settings = env.read("h/check.json");
    env.write("h/check.json", settings.replace(r#""max_seconds": 10"#, r#""max_seconds": 0.2"#));
    check("endless.py", 1).stdout_has("cases/1.in: the program was stopped");
}
