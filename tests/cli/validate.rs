//! Tests `validate`, with `--strict` and `--fix`.
//!
//! A *finding* is a fault in a case or in its answer, and gives exit code 1. The *canonical form*
//! of a case has one space between fields, an LF after each line, and nothing else.

use crate::support::{APPLE_IN_ROW_0, SAMPLE, TestEnv};

#[test]
fn invalid_case_is_a_finding_and_missing_case_is_an_error() {
    let env = TestEnv::with_samples();
    assert_eq!(env.baem("validate s", 0).stdout, "");
    env.write("a.in", APPLE_IN_ROW_0);
    let printed = env.baem("validate s a.in", 1);
    assert_eq!(printed.stdout, "a.in:4: apple row 0 is outside 1..6; rows count from 1\n");
    printed.stderr_has("Checked 4 cases: 3 valid, 1 invalid");
    env.baem("validate a.in absent.in", 2)
        .stdout_has("a.in:4:")
        .stderr_has("absent.in: No such file");
}

#[test]
fn strict_requires_the_canonical_form_and_fix_produces_it() {
    let env = TestEnv::new();
    env.write("s/windows.in", SAMPLE.to_lowercase().replace('\n', "\r\n"));
    env.baem("validate s", 0);
    env.baem("validate s --strict", 1)
        .stdout_has("s/windows.in:1: not canonical: a Windows line ending");

    env.write("s/illegal.in", APPLE_IN_ROW_0);
    env.baem("validate s --fix", 1).stdout_has("s/windows.in: rewritten");
    assert_eq!(env.read("s/windows.in"), SAMPLE);
    assert_eq!(env.read("s/illegal.in"), APPLE_IN_ROW_0);
    env.baem("validate s/windows.in --strict", 0);
}

#[test]
fn quiet_hides_informational_messages_but_not_findings() {
    let env = TestEnv::new();
    env.write("a.in", APPLE_IN_ROW_0);
    assert_eq!(env.baem("--quiet validate a.in", 1).stdout_has("a.in:4:").stderr, "");
}

#[test]
fn a_dash_means_stdin_and_larger_limits_are_suggested_only_under_the_default_limits() {
    let env = TestEnv::new();
    env.run(env.command("validate -"), SAMPLE, 0);
    let printed = env.run(env.command("validate - --limits k=0"), SAMPLE, 1);
    assert!(printed.stdout.ends_with("K 3 is outside 0..0\n"));
    env.run(env.command("validate -"), "101 0 1 1 D", 1).stdout_has("`--limits large` allows it");
}

#[test]
fn a_wrong_stored_answer_is_reported_by_validate_and_by_a_cross_check() {
    let env = TestEnv::new();
    for (case, answer_file, answer) in [
        ("1", "1.ans", "8\n"),
        ("2", "2.out", "9 9\n"),
        ("3", "3.ans", ""),
        ("4", "4.ans", "9\r\n"),
    ] {
        env.write(&format!("s/{case}.in"), SAMPLE);
        env.write(&format!("s/{answer_file}"), answer);
    }
    let finding = "s/1.ans:1: the suite's answer `8` is wrong: the reference gives 9";

    for flags in ["", "--strict", "--fix"] {
        env.baem(&format!("validate s {flags}"), 1)
            .stdout_has(finding)
            .stdout_has("s/2.out:1: ")
            .stdout_has("s/3.ans:1: ")
            .stderr_has("Checked 4 cases: 4 valid, 0 invalid; 3 with a wrong stored answer");
    }
    env.baem("solve s --cross-check", 2).stderr_has(finding).stdout_has("1,9,");
    assert_eq!(env.baem("solve s/1.in --cross-check", 2).stdout, "9\n");

    env.baem("solve s --cross-check --write", 0);
    env.baem("validate s", 0);
}
