//! Tests grading one homework several times: decisions, the teacher's edits, and runs on part of
//! the class.

use rustix::process::{Pid, Signal, kill_process};

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::browser::{Browser, Screen};
use crate::support::{Started, TestEnv, wait_for};
use crate::toolchains::have;

const GRADE: &str = "grade c --students --cases s --report r --roster list.csv";

/// Sets up three submissions: one correct, one wrong, and one whose file does not identify its
/// student.
fn env_with_unattributed_file() -> TestEnv {
    let env = env_with_five_cases();
    env.write("c/20260001_가나다.py", correct_source());
    env.write("c/20260002_라마바.py", PASSES_TWO_OF_FIVE);
    env.write("c/snake.py", format!("# mine\n{}", correct_source()));
    env.write(
        "list.csv",
        "학번,이름,점수(20),비고\n20260001,가나다,,\n20260002,라마바,,\n20260003,사아자,,\n",
    );
    env
}

#[test]
fn completed_review_file_is_applied_and_never_modified() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    let printed = env.baem(GRADE, 1);
    assert!(printed.stdout.starts_with("Yours to decide (2):\n  사아자 20260003  owner-unclear"));
    assert_eq!(
        env.rows("r/grades.csv", "student score mark held"),
        ["가나다 100 20", "라마바 40 8", "사아자   owner-unclear", "snake   no-owner"]
    );
    if have("browser") {
        let mut page = Browser::open(&env.path("r/report.html"));
        assert_eq!(page.eval("document.querySelector('section').id"), "review");
        assert_eq!(page.texts("#review bdi"), ["사아자 20260003", "snake.py"]);
        page.assert_quiet();
    }

    let review =
        env.read("r/review.csv").replace(",,snake.py,,", "사아자,,snake.py,,이름을 쓰세요");
    env.write("r/review.csv", &review);
    env.baem(GRADE, 1).stderr_has("r/review.csv: has been edited, but decides nothing");
    env.baem(&format!("{GRADE} --decisions r/review.csv"), 1);
    assert_eq!(env.rows("r/gradebook.csv", "점수(20) 비고")[2], "20 이름을 쓰세요");
    assert_eq!(env.rows("r/review-2.csv", "student"), [""; 0]);

    env.baem(GRADE, 1).stderr_has("the last run followed decisions from this file");
    assert_eq!(env.read("r/review.csv"), review);
}

#[test]
fn gradebook_edits_are_kept_until_the_roster_supersedes_them() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    env.remove("c/snake.py");
    env.baem(GRADE, 1);
    env.write(
        "r/gradebook.csv",
        env.read("r/gradebook.csv").replace("가나다,20,", "가나다,18,면담함"),
    );
    for _ in 0..2 {
        env.baem(&format!("{GRADE} --resume"), 1).stderr_has("keeps your mark `18`");
        assert_eq!(env.rows("r/gradebook.csv", "점수(20) 비고")[0], "18 면담함");
    }

    env.write("list.csv", env.read("list.csv").replace("가나다,", "가나다,19"));
    env.baem(&format!("{GRADE} --resume"), 1);
    assert_eq!(env.rows("r/gradebook.csv", "점수(20) 비고")[0], "19 면담함");
}

#[test]
fn a_mark_typed_into_a_dated_report_is_never_dropped() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    let job = GRADE.replace(" --report r", "");
    env.baem(&job, 1);
    let gradebook = "reports/latest/gradebook.csv";
    env.write(gradebook, env.read(gradebook).replace("가나다,20,", "가나다,18,"));
    env.baem(&job, 2).stderr_has("has been edited; to keep your edits, give `--report reports/");
}

#[test]
fn a_typed_mark_is_not_dropped_when_its_column_gets_another_title() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    let job = format!("{GRADE} --resume");
    let list = env.read("list.csv");
    env.baem(&job, 1);
    env.write("r/gradebook.csv", env.read("r/gradebook.csv").replace("가나다,20,", "가나다,18,"));

    // The mark is first only in the edited file, and then only in the record.
    for _ in 0..2 {
        env.write("list.csv", list.replace("점수(20)", "성적(20)"));
        env.baem(&job, 2).stderr_has("holds your edits to a gradebook with the column `점수(20)`");
        env.write("list.csv", &list);
        env.baem(&job, 1);
        assert_eq!(env.rows("r/gradebook.csv", "점수(20)")[0], "18");
    }
}

#[test]
fn a_typed_mark_stays_even_if_baem_once_gave_the_same() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    env.remove("c/snake.py");
    let job = format!("{GRADE} --resume");
    env.baem(&job, 1);
    env.write("list.csv", env.read("r/gradebook.csv"));
    env.write("c/20260001_가나다.py", PASSES_TWO_OF_FIVE);
    env.baem(&job, 1);

    env.write("r/gradebook.csv", env.read("r/gradebook.csv").replace("가나다,8,", "가나다,20,"));
    for _ in 0..2 {
        env.baem(&job, 1);
        assert_eq!(env.rows("r/gradebook.csv", "점수(20)")[0], "20");
    }
}

#[test]
fn the_gradebook_the_feedback_and_the_page_show_the_same_mark() {
    if !have("python") || !have("browser") {
        return;
    }
    let env = env_with_unattributed_file();
    env.remove("c/snake.py");
    env.write("list.csv", env.read("list.csv").replace("사아자,", "사아자,17"));
    env.baem(&format!("{GRADE} --feedback"), 1);
    assert_eq!(env.rows("r/gradebook.csv", "점수(20)"), ["20", "8", "17"]);
    assert_eq!(env.rows("r/grades.csv", "mark"), ["20", "8", "17"]);

    let mut page = Browser::open(&env.path("r/report.html"));
    assert_eq!(page.texts("td[data-title='Mark (of 20)']"), ["20", "8", "17"]);
    for (file, mark) in
        [("20260002_라마바", "8 of 20 points"), ("20260003_사아자", "17 of 20 points")]
    {
        page.visit(&env.path(&format!("r/feedback/{file}.html")), Screen::DESKTOP);
        assert!(page.texts(".mark")[0].contains(mark));
    }
}

#[test]
fn a_run_that_would_drop_marks_is_refused_and_feedback_is_regenerated() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    env.baem(&format!("{GRADE} --feedback"), 1);
    let before = env.files("r");
    for (job, expected_error) in [
        (GRADE.replace(" --roster list.csv", ""), "which a run without `--roster` would remove"),
        (GRADE.replace("grade c", "grade c/snake.py"), "holds marks for work that this run lacks"),
        (format!("{GRADE} --include '*0001*'"), "(1 student: 라마바)"),
        ("grade c --cases s --report r".to_owned(), "holds the marks of a class"),
    ] {
        env.baem(&job, 2).stderr_has(expected_error);
        assert_eq!(env.files("r"), before, "{job}");
    }

    env.write("c/20260002_라마바.py", format!("# repaired\n{}", correct_source()));
    env.baem(&format!("{GRADE} --resume"), 1);
    assert!(env.read("r/feedback/20260002_라마바.html").contains("20 of 20 points"));
}

#[test]
fn an_interrupted_run_leaves_the_finished_report_as_it_was() {
    if !have("python") {
        return;
    }
    let env = env_with_unattributed_file();
    env.baem(&format!("{GRADE} --feedback"), 1);
    let report = || {
        let mut files = env.files("r");
        files.remove("resume.journal");
        files
    };
    let before = report();

    let hangs = format!(
        "import time\nopen({:?}, 'w').close()\ntime.sleep(600)\nprint(input())",
        env.path("started")
    );
    env.write("c/20260002_라마바.py", hangs);
    let job = format!("{GRADE} --feedback --no-sandbox --time-limit 10m");
    let mut baem = Started::quietly(&mut env.command(&job));
    wait_for(|| env.path("started").exists());
    kill_process(Pid::from_child(&baem.0), Signal::INT).unwrap();
    assert_eq!(baem.0.wait().unwrap().code(), Some(130));
    assert!(report() == before);
}

#[test]
fn hard_coded_public_answers_are_held_for_review() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    let inputs = env.names("s").into_iter().filter(|name| name.ends_with(".in"));
    let entries: Vec<String> = inputs
        .map(|name| {
            let answer = env.read(&format!("s/{}", name.replace(".in", ".ans")));
            format!("{:?}: {}", env.read(&format!("s/{name}")), answer.trim())
        })
        .collect();
    env.write(
        "c/table.py",
        format!("import sys\nprint({{{}}}[sys.stdin.read()])", entries.join(",\n")),
    );
    env.write("c/honest.py", correct_source());
    env.baem("grade c --students --report r", 1);
    assert_eq!(
        env.rows("r/grades.csv", "student passed mark held"),
        ["honest 100 100", "table 100  fails-unseen"]
    );
}
