//! Tests which solvers `grade` runs, on which cases, and with which exit code it ends.
//!
//! A *finding* is a fault that baem reports in what it checks, such as a failing solver. It gives
//! exit code 1, whereas an error gives exit code 2.

use crate::support::{APPLE_IN_ROW_0, SAMPLE, SAMPLE_SOLVER, TestEnv};
use crate::toolchains::have;

#[test]
fn executables_and_commands_are_graded_and_a_failure_is_a_finding() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.write("my solver.sh", SAMPLE_SOLVER);
    env.baem(r#"grade right --cmd 'sh "my solver.sh"' --cases s"#, 0);
    env.baem("grade right --cmd 'echo 9' --cmd 'echo 9; echo 21' --cases s --report r", 1);
    assert_eq!(
        env.rows("r/summary.csv", "solver language verdict passed total first_failed_case"),
        ["right executable AC 3 3", "echo 9 command WA 1 3 2", "echo 9; echo 21 command WA 0 3 1"]
    );
    assert_eq!(env.rows("r/runs.csv", "actual")[6], "9; echo 21");
}

#[test]
fn solver_in_a_verdict_folder_is_a_finding_only_if_its_verdict_differs() {
    let env = TestEnv::with_samples();
    env.script("wrong_answer/nine", "echo 9");
    env.script("wrong_answer/right", SAMPLE_SOLVER);
    env.script("run_time_error/nine", "echo 9");
    env.baem("grade wrong_answer/nine --cases s", 0).stdout_has("as expected");
    env.baem("grade wrong_answer/right --cases s", 1).stdout_has("expected WA");
    env.baem("grade run_time_error/nine --cases s", 1).stdout_has("expected RE");
    env.write("wrong_answer/unrun.swift", "print(9)");
    env.baem("grade wrong_answer wrong_answer/nine --cases s", 0)
        .stdout_has("1 WA, 1 SKIP. Those that ran are as expected.");
}

#[test]
fn folders_are_searched_for_sources_that_the_globs_select() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    for name in
        ["김/3190 뱀[1].py", "이/3190.PY", "이/1000.py", "old/3190.py", ".git/3190.py", "3190.md"]
    {
        env.write(&format!("반/{name}"), "print(9)");
    }
    env.baem("grade 반 --include '*3190*' --exclude old --cases s/1.in --report r", 0);
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict"),
        ["반/김/3190 뱀[1].py AC", "반/이/3190.PY AC"]
    );
}

#[test]
fn a_solver_gets_its_input_with_normalized_whitespace_and_letters() {
    let env = TestEnv::new();
    env.write("s/1.in", format!("\u{FEFF}{}", SAMPLE.to_lowercase().replace('\n', " \r\n\r\n")));
    env.baem("grade --cmd 'cat /dev/stdin' --cases s --report r", 1);
    assert_eq!(env.rows("r/runs.csv", "actual"), [SAMPLE.trim_end().replace('\n', r"\n")]);
}

#[test]
fn wrong_answer_file_is_a_suite_error_and_missing_answers_are_computed() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.remove("s/1.ans");
    env.remove("s/2.ans");
    env.baem("grade right --cases s", 0);

    env.write("s/2.out", "20\n");
    env.write("s/4.in", APPLE_IN_ROW_0);
    env.baem("grade right --cases s --report r", 2)
        .stderr_has("s/2.out:1: the suite's answer `20` is wrong: the reference gives 21")
        .stderr_has("s/4.in:4: apple row 0");
    assert_eq!(env.rows("r/runs.csv", "case verdict expected"), ["1 AC 9", "2 AC 21", "3 AC 13"]);
}

#[test]
fn cases_are_skipped_after_the_third_time_out_unless_a_flag_says_otherwise() {
    let env = TestEnv::new();
    for case in 1..=5 {
        env.write(&format!("s/{case}.in"), SAMPLE);
    }
    env.script("spin", "while :; do :; done");
    for (flag, verdicts) in [
        ("", "TLE TLE TLE SKIP SKIP"),
        ("--all", "TLE TLE TLE TLE TLE"),
        ("--first-failure", "TLE SKIP SKIP SKIP SKIP"),
    ] {
        env.baem(&format!("grade spin --cases s --time-limit 30ms --report r {flag}"), 1);
        assert_eq!(env.rows("r/runs.csv", "verdict").join(" "), verdicts);
    }
}

#[test]
fn a_solver_without_its_toolchain_is_skipped_and_baem_says_what_to_install() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.write("class/Main.java", "class Main {}");
    let without_toolchains = |solvers: &str, code| {
        let mut command = env.command(&format!("grade {solvers} --cases s --report r"));
        command.env("PATH", env.path("nowhere"));
        env.run(command, "", code)
    };
    without_toolchains("right class", 0)
        .stderr_has("warning: 1 solver skipped: javac was not found; install JDK");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "SKIP"]);
    without_toolchains("right class/Main.java", 2)
        .stderr_has("class/Main.java: javac was not found");
    without_toolchains("class", 2).stderr_has("nothing was graded");
}

#[test]
fn a_compiler_that_can_build_nothing_is_not_the_solvers_fault() {
    let env = TestEnv::with_samples();
    env.script("bin/gcc", "echo 'ld: cannot find -lc' >&2; exit 1");
    env.write("class/a.c", "int main() {}");
    let mut command = env.command("grade class --cases s --report r");
    command.env("PATH", env.path("bin"));
    env.run(command, "", 2).stderr_has("cannot build an empty program (cannot find -lc)");
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["SKIP"]);
}

#[test]
fn a_bad_solver_argument_is_an_error_but_other_solvers_are_graded() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.write("notes.md", "");
    env.baem("grade absent.py notes.md right --cmd 'no-such-program 1' --cases s --report r", 2)
        .stderr_has("absent.py: No such file")
        .stderr_has("notes.md: is neither an executable nor a source")
        .stderr_has("no program named no-such-program");
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["right AC"]);
}

#[test]
fn nothing_to_grade_is_never_a_pass_and_leaves_no_report() {
    let env = TestEnv::new();
    env.write("empty/README.md", "");
    env.baem("grade empty", 2).stderr_has("there is no solver to grade");
    env.baem("grade --cmd true --cases empty", 2).stderr_has("there is no valid case");
    assert!(!env.path("reports").exists());
}
