//! Tests `diff`, which grades outputs that were saved in folders or CSV files.

use crate::support::{SAMPLE, TestEnv};

const RESULT_COLUMNS: &str = "solver case verdict actual";

#[test]
fn saved_outputs_are_graded_in_any_encoding_and_with_any_known_extension() {
    let env = TestEnv::with_samples();
    env.write("김/1.out", b"\xFF\xFE9\0\r\0\n\0");
    env.write("김/2.txt", "\u{FEFF}21 \r\n");
    env.write("김/3.ANS", "13");
    env.write("이/1.out", "8\n");
    env.write("이/2.out", "21\n");
    env.write("이/4.out", "5\n");
    assert_eq!(env.baem("diff 김 --cases s", 0).stderr, "");
    env.baem("diff 김 이 --cases s --report r", 1)
        .stdout_has("이: WA on case 1\n  input     s/1.in\n  expected  9\n  actual    8\n")
        .stderr_has("warning: 이/4.out: matches no case");
    assert_eq!(
        env.rows("r/runs.csv", RESULT_COLUMNS)[3..],
        ["이 1 WA 8", "이 2 AC 21", "이 3 MISSING"]
    );
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict passed total"),
        ["김 AC 3 3", "이 WA 1 3"]
    );
    assert_eq!(env.rows("r/cases.csv", "solvers_failed"), ["1", "0", "1"]);
}

#[test]
fn each_subfolder_is_graded_as_a_solver() {
    let env = TestEnv::new();
    env.write("s/deep/1.in", SAMPLE);
    env.write("class/kim/deep/1.out", "9");
    env.write("class/lee/photo.png", "");
    env.baem("diff class --cases s --report r", 1);
    assert_eq!(
        env.rows("r/runs.csv", RESULT_COLUMNS),
        ["class/kim deep/1 AC 9", "class/lee deep/1 MISSING"]
    );
}

#[test]
fn suite_answers_do_not_replace_missing_outputs() {
    let env = TestEnv::with_samples();
    env.baem("diff s --cases s", 2).stdout_has("1 MISSING");
    env.write("s/1.out", "8");
    env.write("s/1.txt", "9");
    env.baem("diff s --cases s --report r", 1).stderr_has("s/1.txt: skipped");
    assert_eq!(env.rows("r/runs.csv", "verdict"), ["WA", "MISSING", "MISSING"]);
}

#[test]
fn csv_is_graded_with_or_without_a_solver_column() {
    let env = TestEnv::with_samples();
    env.write("mine.csv", "case,output\n3,13\n1,9\n2,21\n");
    env.write(
        "class.csv",
        "solver,case,output\nlee,1,9\nkim,1,\"9\n9\"\nlee,2,\nlee,7,1\n,,\n합계,,18\n",
    );
    env.baem("diff mine.csv --cases s", 0);
    env.baem("diff mine.csv class.csv --cases s --report r", 1)
        .stderr_has("class.csv:6: `7` matches no case")
        .stderr_has("class.csv:8: skipped: the row names no case");
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict passed first_failed_case note"),
        [
            "mine.csv AC 3",
            "lee WA 1 2 the output is empty",
            "kim WA 0 1 the right answer is there, with debug prints or a label around it"
        ]
    );
}

#[test]
fn csv_reformatted_by_a_spreadsheet_is_still_graded() {
    let env = TestEnv::new();
    env.write("s/01.in", SAMPLE);
    let text = "3반 결과\r\n\r\nOutput;Case;Solver\r\n9,0;1.0;김민수\r\n";
    env.write("o.csv", encoding_rs::EUC_KR.encode(text).0);
    env.baem("diff o.csv --cases s --report r", 0);
    assert_eq!(env.rows("r/runs.csv", RESULT_COLUMNS), ["김민수 01 AC 9"]);
}

#[test]
fn two_outputs_for_one_case_are_an_error_unless_they_agree() {
    let env = TestEnv::with_samples();
    env.write("o.csv", "case,output\n1,9\n1,9\n2,21\n2,20\n2,21\n3,13\n");
    env.baem("diff o.csv --cases s --report r", 2)
        .stderr_has("o.csv:5: case `2` has another output on line 4");
    assert_eq!(env.rows("r/runs.csv", "verdict"), ["AC", "SKIP", "AC"]);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["SKIP"]);
}

#[test]
fn same_named_solvers_in_two_files_are_graded_separately() {
    let env = TestEnv::with_samples();
    env.write("a.csv", "solver,case,output\nkim,1,9\nlee,1,9\n");
    env.write("b.csv", "solver,case,output\nkim,1,8\n");
    env.baem("diff a.csv b.csv --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "solver passed"), ["a.csv:kim 1", "lee 1", "b.csv:kim 0"]);
}

#[test]
fn a_bad_file_does_not_stop_the_others_and_matching_no_case_is_an_error() {
    let env = TestEnv::with_samples();
    env.write("bare.csv", "1,9\n");
    env.write("good.csv", "case,output\n1,9\n2,21\n3,13\n");
    env.baem("diff bare.csv absent good.csv --cases s --report r", 2)
        .stderr_has("bare.csv:1: no header row with the columns `case,output`")
        .stderr_has("absent: No such file");
    assert_eq!(env.rows("r/summary.csv", "solver verdict"), ["good.csv AC"]);
    env.baem("diff good.csv", 2).stderr_has("nothing was graded");
}

#[test]
fn copied_suite_answers_are_not_graded_as_outputs() {
    let env = TestEnv::with_samples();
    env.baem("export --cases s --format flat --out flat", 0);
    for student in ["untouched", "renamed"] {
        env.copy("cases/samples", &format!("class/{student}"));
    }
    env.write("class/renamed/out1.txt", "8");
    for (name, content) in env.files("flat") {
        env.write(&format!("class/flat/{name}"), content);
    }
    env.write("class/flat/1.txt", "8");
    env.baem("diff class --cases s --report r", 1).stderr_has("came with the suite");
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict passed"),
        ["class/flat WA 0", "class/renamed MISSING 0", "class/untouched MISSING 0"]
    );
}

#[test]
fn a_link_in_a_folder_of_outputs_is_not_followed_out_of_it() {
    let env = TestEnv::with_samples();
    env.write("secret", "password");
    env.write("kim/run/third", "13");
    for (case, target) in [(1, "../s/1.ans"), (2, "../secret"), (3, "run/third")] {
        std::os::unix::fs::symlink(target, env.path(&format!("kim/{case}.out"))).unwrap();
    }
    env.baem("diff kim --cases s --report r", 1)
        .stderr_has("kim/1.out: is a link")
        .stderr_has("kim/2.out: is a link");
    assert_eq!(env.rows("r/runs.csv", "verdict actual"), ["MISSING", "MISSING", "AC 13"]);
}

#[test]
fn solver_names_are_normalized_to_nfc() {
    let env = TestEnv::with_samples();
    // This is `김` in decomposed Unicode (NFD), as macOS writes it. NFC is the composed form.
    let decomposed = "\u{1100}\u{1175}\u{11B7}";
    let rows = format!("solver,case,output\n김,1,9\n{decomposed},2,21\n김,3,13\n");
    env.write("o.csv", rows);
    env.baem("diff o.csv --cases s --report r", 0);
    assert_eq!(env.rows("r/summary.csv", "solver passed"), ["김 3"]);
    env.write(&format!("c/{decomposed}/1.out"), "9");
    env.baem("diff c --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "solver"), ["c/김"]);
}
