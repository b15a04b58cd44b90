//! What `grade` runs, on which cases, and how it ends.

use crate::support::{APPLE_IN_ROW_0, Desk, SAMPLE, SAMPLE_SOLVER};
use crate::toolchains::have;

#[test]
fn executables_and_commands_are_graded_and_a_failure_is_a_finding() {
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.write("my solver.sh", SAMPLE_SOLVER);
    desk.baem(r#"grade right --cmd 'sh "my solver.sh"' --cases s"#, 0);
    desk.baem(
        "grade right --cmd 'echo 9' --cmd 'echo 9; echo 21' --cases s --report r",
        1,
    );
    assert_eq!(
        desk.rows(
            "r/summary.csv",
            "solver language verdict passed total first_failed_case"
        ),
        [
            "right executable AC 3 3",
            "echo 9 command WA 1 3 2",
            "echo 9; echo 21 command WA 0 3 1"
        ]
    );
    assert_eq!(desk.rows("r/runs.csv", "actual")[6], "9; echo 21");
}

#[test]
fn a_solver_under_a_verdict_folder_is_a_finding_only_if_it_earns_another() {
    let desk = Desk::with_samples();
    desk.script("wrong_answer/nine", "echo 9");
    desk.script("wrong_answer/right", SAMPLE_SOLVER);
    desk.script("run_time_error/nine", "echo 9");
    desk.baem("grade wrong_answer/nine --cases s", 0)
        .says("as expected");
    desk.baem("grade wrong_answer/right --cases s", 1)
        .says("expected WA");
    desk.baem("grade run_time_error/nine --cases s", 1)
        .says("expected RE");
    desk.write("wrong_answer/unrun.swift", "print(9)");
    desk.baem("grade wrong_answer wrong_answer/nine --cases s", 0)
        .says("1 WA, 1 SKIP. Those that ran are as expected.");
}

#[test]
fn folders_are_searched_for_sources_that_the_globs_select() {
    if !have("python") {
        return;
    }
    let desk = Desk::with_samples();
    for name in [
        "김/3190 뱀[1].py",
        "이/3190.PY",
        "이/1000.py",
        "old/3190.py",
        ".git/3190.py",
        "3190.md",
    ] {
        desk.write(&format!("반/{name}"), "print(9)");
    }
    desk.baem(
        "grade 반 --include '*3190*' --exclude old --cases s/1.in --report r",
        0,
    );
    assert_eq!(
        desk.rows("r/summary.csv", "solver verdict"),
        ["반/김/3190 뱀[1].py AC", "반/이/3190.PY AC"]
    );
}

#[test]
fn a_solver_is_fed_the_canonical_form() {
    let desk = Desk::new();
    desk.write(
        "s/1.in",
        format!(
            "\u{FEFF}{}",
            SAMPLE.to_lowercase().replace('\n', " \r\n\r\n")
        ),
    );
    desk.baem("grade --cmd 'cat /dev/stdin' --cases s --report r", 1);
    assert_eq!(
        desk.rows("r/runs.csv", "actual"),
        [SAMPLE.trim_end().replace('\n', r"\n")]
    );
}

#[test]
fn a_wrong_answer_file_is_the_suites_fault_and_a_missing_one_is_computed() {
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.remove("s/1.ans");
    desk.remove("s/2.ans");
    desk.baem("grade right --cases s", 0);

    desk.write("s/2.out", "20\n");
    desk.write("s/4.in", APPLE_IN_ROW_0);
    desk.baem("grade right --cases s --report r", 2)
        .complains("s/2.out:1: the suite's answer `20` is wrong: the reference gives 21")
        .complains("s/4.in:4: apple row 0");
    assert_eq!(
        desk.rows("r/runs.csv", "case verdict expected"),
        ["1 AC 9", "2 AC 21", "3 AC 13"]
    );
}

#[test]
fn cases_are_skipped_after_the_third_time_out_or_as_asked() {
    let desk = Desk::new();
    (1..=5).for_each(|case| desk.write(&format!("s/{case}.in"), SAMPLE));
    desk.script("spin", "while :; do :; done");
    for (flag, verdicts) in [
        ("", "TLE TLE TLE SKIP SKIP"),
        ("--all", "TLE TLE TLE TLE TLE"),
        ("--first-failure", "TLE SKIP SKIP SKIP SKIP"),
    ] {
        desk.baem(
            &format!("grade spin --cases s --time-limit 30ms --report r {flag}"),
            1,
        );
        assert_eq!(desk.rows("r/runs.csv", "verdict").join(" "), verdicts);
    }
}

#[test]
fn a_missing_toolchain_is_a_skip_with_what_to_install() {
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.write("class/Main.java", "class Main {}");
    let without_toolchains = |solvers: &str, code| {
        let mut command = desk.command(&format!("grade {solvers} --cases s --report r"));
        command.env("PATH", desk.path("nowhere"));
        desk.run(command, "", code)
    };
    without_toolchains("right class", 0)
        .complains("warning: 1 solver skipped: javac was not found; install a JDK");
    assert_eq!(desk.rows("r/summary.csv", "verdict"), ["AC", "SKIP"]);
    without_toolchains("right class/Main.java", 2)
        .complains("class/Main.java: javac was not found");
    without_toolchains("class", 2).complains("nothing was graded");
}

#[test]
fn a_compiler_that_can_build_nothing_is_not_the_solvers_fault() {
    let desk = Desk::with_samples();
    desk.script("bin/gcc", "echo 'ld: cannot find -lc' >&2; exit 1");
    desk.write("class/a.c", "int main() {}");
    let mut command = desk.command("grade class --cases s --report r");
    command.env("PATH", desk.path("bin"));
    desk.run(command, "", 2)
        .complains("cannot build an empty program (ld: cannot find -lc)");
    assert_eq!(desk.rows("r/summary.csv", "verdict"), ["SKIP"]);
}

#[test]
fn a_bad_name_is_an_error_that_does_not_stop_the_others() {
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.write("notes.md", "");
    desk.baem(
        "grade absent.py notes.md right --cmd 'no-such-program 1' --cases s --report r",
        2,
    )
    .complains("absent.py: No such file")
    .complains("notes.md: is neither an executable nor a source")
    .complains("no program named no-such-program");
    assert_eq!(desk.rows("r/summary.csv", "solver verdict"), ["right AC"]);
}

#[test]
fn nothing_to_grade_is_never_a_pass_and_leaves_no_report() {
    let desk = Desk::new();
    desk.write("empty/README.md", "");
    desk.baem("grade empty", 2)
        .complains("there is no solver to grade");
    desk.baem("grade --cmd true --cases empty", 2)
        .complains("there is no valid case");
    assert!(!desk.path("reports").exists());
}
