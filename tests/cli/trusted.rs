//! `--trust-answers`: problems other than Snake.

use crate::support::Desk;
use crate::toolchains::have;

/// Sorting words, one on each line.
fn desk_with_sorting() -> Desk {
    let desk = Desk::new();
    desk.write("s/1.in", "pear apple\r\nfig");
    desk.write("s/1.ans", "\u{FEFF}apple\r\nfig\r\npear\r\n");
    desk.write("s/2.in", "뱀 사과 가\n");
    desk.write("s/2.out", "가\n뱀\n사과\n");
    desk.write("s/3.in", "b ".repeat(5000) + "a");
    desk.write("s/3.ans", "a\n".to_owned() + &"b\n".repeat(5000));
    desk
}

#[test]
fn another_problem_is_graded_by_its_stored_answers() {
    if !have("python") {
        return;
    }
    let desk = desk_with_sorting();
    desk.write("class/right.py", "print(*sorted(open(0).read().split()))");
    desk.write(
        "class/short.py",
        "print(*sorted(open(0).read().split())[:5000])",
    );
    desk.baem("grade class --cases s", 2)
        .complains("there is no valid case");
    desk.baem("grade class --cases s --trust-answers --report r", 1);
    assert_eq!(
        desk.rows("r/summary.csv", "solver verdict passed first_failed_case"),
        ["class/right.py AC 3", "class/short.py WA 2 3"]
    );
    let answers = desk.rows("r/cases.csv", "answer");
    assert!(answers[2].len() < 200 && answers[2].ends_with('…'));
}

#[test]
fn inputs_are_fed_as_they_are_and_a_case_needs_its_answer() {
    let desk = desk_with_sorting();
    desk.remove("s/2.out");
    desk.baem("grade --cmd cat --cases s --trust-answers --report r", 2)
        .complains("s/2.in: has no NAME.ans or NAME.out");
    assert_eq!(desk.rows("r/runs.csv", "actual")[0], r"pear apple\r\nfig");
}

#[test]
fn outputs_made_elsewhere_are_compared_with_trusted_answers_too() {
    let desk = Desk::new();
    desk.write("s/1.in", "2");
    desk.write("s/1.ans", "# #\n# .\n");
    desk.write("kim/1.out", "# #\n# .");
    desk.baem("diff kim --cases s --trust-answers", 0);
}
