//! Tests `--trust-answers`, which takes a suite's stored answers as correct, so that baem can grade
//! problems other than Snake.

use crate::support::TestEnv;
use crate::toolchains::have;

/// Writes a suite for another problem: to sort words, and print one on each line.
fn env_with_sorting() -> TestEnv {
    let env = TestEnv::new();
    env.write("s/1.in", "pear apple\r\nfig");
    env.write("s/1.ans", "\u{FEFF}apple\r\nfig\r\npear\r\n");
    env.write("s/2.in", "뱀 사과 가\n");
    env.write("s/2.out", "가\n뱀\n사과\n");
    env.write("s/3.in", "b ".repeat(5000) + "a");
    env.write("s/3.ans", "a\n".to_owned() + &"b\n".repeat(5000));
    env
}

#[test]
fn another_problem_is_graded_by_its_stored_answers() {
    if !have("python") {
        return;
    }
    let env = env_with_sorting();
    env.write("class/right.py", "print(*sorted(open(0).read().split()))");
    env.write("class/short.py", "print(*sorted(open(0).read().split())[:5000])");
    env.baem("grade class --cases s", 2).stderr_has("there is no valid case");
    env.baem("grade class --cases s --trust-answers --report r", 1);
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict passed first_failed_case"),
        ["class/right.py AC 3", "class/short.py WA 2 3"]
    );
    let answers = env.rows("r/cases.csv", "answer");
    assert!(answers[2].len() < 200 && answers[2].ends_with('…'));
}

#[test]
fn inputs_are_passed_unchanged_and_each_case_needs_an_answer_file() {
    let env = env_with_sorting();
    env.remove("s/2.out");
    env.baem("grade --cmd cat --cases s --trust-answers --report r", 2)
        .stderr_has("s/2.in: has no NAME.ans or NAME.out");
    assert_eq!(env.rows("r/runs.csv", "actual")[0], r"pear apple\r\nfig");
}

#[test]
fn diff_compares_saved_outputs_with_trusted_answers() {
    let env = TestEnv::new();
    env.write("s/1.in", "2");
    env.write("s/1.ans", "# #\n# .\n");
    env.write("kim/1.out", "# #\n# .");
    env.baem("diff kim --cases s --trust-answers", 0);

    // A cell that looks like a spreadsheet's number is right if the answer is written that way.
    env.write("s/1.ans", "2.000\n");
    env.write("outputs.csv", "case;output\n1;2.000\n");
    env.baem("diff outputs.csv --cases s --trust-answers", 0);
}
