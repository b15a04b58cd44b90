//! Tests `check`, which verifies a contest's cases and solutions and suggests a time limit, and
//! `expected.csv`, which lists the score that each solution must earn. The unit tests in
//! `src/job/check/` cover the choice of the time limit, with made-up times.
//!
//! A *finding* is a fault that baem reports in what it checks, such as a failing solver. It gives
//! exit code 1, whereas an error gives exit code 2.

use crate::support::{SAMPLE_SOLVER, TestEnv, zip_of};
use crate::toolchains::have;

const CHECK: &str = "check s --solvers sol --report r";
const EXPECTED: &str = "solver,score\naccepted/grid.c,100\nhead_only.py,20\n";

/// Writes a contest whose cases catch every known mistake. It has one solution that earns full
/// points, and one that passes only the subtask `no-apples`.
fn env_with_contest() -> TestEnv {
    let env = TestEnv::new();
    env.copy("cases/contest", "s/full");
    env.remove("s/full/manifest.csv");
    env.write("s/no-apples/1.in", "5\n0\n1\n2 D\n");
    env.write("s/no-apples/1.ans", "7\n");
    env.write("s/subtasks.csv", "subtask,points,limits\nno-apples,20,k=0\nfull,80,\n");
    env.copy("examples/contest/solutions/partially_accepted", "sol");
    env.write("sol/accepted/grid.c", include_str!("../../examples/solvers/accepted/grid.c"));
    env.write("sol/expected.csv", EXPECTED);
    env
}

#[test]
fn expected_points_count_in_a_zip_of_the_solutions_folder() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    let files =
        [("sol/nine.py", "input(); print(9)"), ("sol/expected.csv", "solver,score\nnine.py,50")];
    env.write("sol.zip", zip_of(&files));
    env.baem("check s --solvers sol.zip", 1).stdout_has("expected 50 points, but earned 33.33");
}

#[test]
fn check_passes_a_correct_contest_and_lists_each_fault_of_a_broken_one() {
    if !(have("c") && have("python")) {
        return;
    }
    let env = env_with_contest();
    let printed = env.baem(CHECK, 0);
    printed.stdout_has("2 of 2 as expected").stdout_has("1s is suggested");
    assert!(printed.stdout.lines().count() <= 24);
    assert!(env.rows("r/about.csv", "key value").contains(&"suggested_time_limit_ms 1000".into()));
    assert!(env.rows("r/runs.csv", "mode").iter().all(|mode| mode != "warm"));
    assert!(env.read("r/report.html").contains(r#"class="must-pass""#));

    env.write("s/no-apples/1.ans", "8\n");
    env.write("s/no-apples/2.in", "5\n1\n3 3\n1\n2 D\n");
    env.write("sol/copy.py", env.read("sol/head_only.py"));
    env.write("sol/time_limit_exceeded/fast.c", env.read("sol/accepted/grid.c"));
    env.write("sol/expected.csv", EXPECTED.replace(",20", ",10") + "copy.py,80\n");
    env.baem(CHECK, 1)
        .stdout_has("s/no-apples/1.ans:1: ")
        .stdout_has("s/no-apples/2.in:2: ")
        .stdout_has("expected 10 points, but earned 20")
        .stdout_has("expected 80 points, but earned 20")
        .stdout_has("fast.c: AC; expected TLE")
        .stdout_has("the margin is too thin");
    assert!(env.rows("r/about.csv", "key value").contains(&"suggested_time_limit_ms".into()));
}

#[test]
fn check_fails_if_a_mistake_is_caught_only_by_cases_worth_no_points() {
    if !have("c") {
        return;
    }
    let env = env_with_contest();
    env.remove("sol/head_only.py");
    env.remove("sol/expected.csv");
    env.write("s/subtasks.csv", "subtask,points,limits\nno-apples,100,\nfull,0,\n");
    env.baem(CHECK, 1).stdout_has("known mistakes that earn full points").stdout_has("1 of 1 as");
}

#[test]
fn a_case_that_the_manifest_lists_must_be_there() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    env.write("sol/accepted/grid.c", include_str!("../../examples/solvers/accepted/grid.c"));
    env.remove("s/002-sample.in");
    env.baem(CHECK, 1).stdout_has("manifest.csv:3: the suite lacks case `002-sample`");
}

#[test]
fn a_suite_with_no_valid_case_is_a_finding() {
    let env = TestEnv::new();
    env.write("sol/a.py", "print(9)");
    env.write("s/1.in", "1 0 1 1 D");
    env.baem(CHECK, 1).stdout_has("s/1.in:1: ");
}

#[test]
fn grade_and_export_honour_the_expected_points() {
    let env = TestEnv::with_samples();
    env.write("sol/right.sh", SAMPLE_SOLVER);
    env.write("sol/nine.sh", "echo 9");
    env.write("sh.toml", "[language.sh]\nendings = ['sh']\nrun = 'sh {dir}/{source}'\n");
    let grade = "grade sol --cases s --languages sh.toml";

    env.write("sol/expected.csv", "solver,score\nnine.sh,33.33\n");
    env.baem(grade, 0).stdout_has("as expected");
    env.write("sol/expected.csv", "solver,score\nnine.sh,50\n");
    env.baem(grade, 1).stdout_has("expected 50 points, but earned 33.33");
    env.baem(&format!("{grade} --exclude nine.sh"), 0);
    env.write("sol/expected.csv", "case,output\n1,9\n");
    env.baem(grade, 1).stderr_has("has no column `solver`");
    env.baem(&format!("{CHECK} --languages sh.toml"), 2).stderr_has("has no column `solver`");

    env.write("own/nine.py", "print(9)");
    env.write("own/expected.csv", "solver,score\nnine.py,33.33\n");
    env.baem("export --format kattis --cases s --solvers own --out p", 0);
    assert_eq!(env.names("p/submissions"), ["partially_accepted/nine.py"]);
}
