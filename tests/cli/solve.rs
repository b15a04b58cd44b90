//! Tests `solve`: its *engines* (the three reference solvers), its errors, and the answers that it
//! writes.

use std::fs::File;

use crate::support::{APPLE_IN_ROW_0, SAMPLE, TestEnv};

const SAMPLE_ROWS: &str = "\
case,answer,ending,length,apples_eaten,turns_taken
1,9,wall,2,1,1
2,21,wall,5,4,4
3,13,tail,6,5,3
";

#[test]
fn one_case_gives_the_answer_alone() {
    let env = TestEnv::with_samples();
    assert_eq!(env.run(env.command("solve"), SAMPLE, 0).stdout, "9\n");
    assert_eq!(env.baem("solve s/2.in", 0).stdout, "21\n");
}

#[test]
fn a_folder_gives_the_same_rows_on_every_engine() {
    let env = TestEnv::with_samples();
    for flags in ["", "--engine scan", "--engine grid", "--engine sparse", "--cross-check"] {
        assert_eq!(env.baem(&format!("solve s {flags}"), 0).stdout, SAMPLE_ROWS);
    }
}

#[test]
fn cases_are_found_at_any_depth_in_natural_order() {
    let env = TestEnv::new();
    for name in ["a/10.in", "a/9.in", "a/뱀, 큰/1.in", "a/notes.txt"] {
        env.write(name, SAMPLE);
    }
    env.write("rows.csv", env.baem("solve a", 0).stdout);
    assert_eq!(env.rows("rows.csv", "case"), ["9", "10", "뱀, 큰/1"]);
}

#[test]
fn every_bad_file_is_listed_and_the_good_ones_are_solved() {
    let env = TestEnv::with_samples();
    env.write("s/a.in", APPLE_IN_ROW_0);
    env.write("s/b.in", "100\n4000000000\n");
    let printed = env.baem("solve s", 2);
    assert_eq!(printed.stdout, SAMPLE_ROWS);
    assert_eq!(
        printed.stderr,
        "s/a.in:4: apple row 0 is outside 1..6; rows count from 1\n\
         s/b.in:2: K 4000000000 is outside 0..100\n"
    );
}

#[test]
fn nothing_to_solve_is_never_a_pass() {
    let env = TestEnv::new();
    env.write("empty/notes.txt", "");
    env.baem("solve empty", 2).stderr_has("empty: holds no case");
    env.baem("solve absent.in", 2).stderr_has("absent.in: No such file");
    env.baem("solve", 2).stderr_has("<stdin>:1: the file ends where N is expected");
}

#[test]
fn write_saves_answers_and_reports_replacements() {
    let env = TestEnv::with_samples();
    let clean = env.files("s");
    env.remove("s/1.ans");
    env.write("s/2.ans", "20\n");
    env.baem("solve s --write", 0).stderr_has("s/2.ans: replaced `20` with 21");
    env.remove("s/2.ans.kept-1");
    assert_eq!(env.files("s"), clean);
}

#[test]
fn write_never_overwrites_a_case_or_uses_one_answer_file_for_two_cases() {
    let env = TestEnv::new();
    for name in ["case.ans", "input.1", "input.2"] {
        env.write(name, SAMPLE);
    }
    let before = env.files("");
    env.baem("solve case.ans --write", 2).stderr_has("case.ans is taken");
    env.baem("solve input.1 input.2 --write", 2).stderr_has("input.ans is taken");
    assert_eq!(env.files(""), before);
}

#[test]
fn a_closed_pipe_is_silent_but_a_full_disk_is_not() {
    let env = TestEnv::with_samples();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = env.command("solve s").stdout(writer).output().unwrap();
    assert_eq!((closed.status.code(), closed.stderr), (Some(0), Vec::new()));

    let disk = File::options().write(true).open("/dev/full").unwrap();
    let full = env.command("solve s").stdout(disk).output().unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert_eq!(full.stderr, b"<stdout>: No space left on device\n");
}
