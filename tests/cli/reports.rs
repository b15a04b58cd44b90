//! Tests the files of a report, where they go, and what the terminal shows.

use std::fs;

use crate::support::{TestEnv, repository_path};

#[test]
fn the_tables_have_their_columns_and_rows() {
    let env = TestEnv::with_samples();
    env.baem("grade --cmd 'echo 9' --cmd 'echo 21' --cases s --report r", 1);
    assert_eq!(
        env.names("r"),
        [
            ".written-by-baem",
            "about.csv",
            "cases.csv",
            "report.html",
            "resume.journal",
            "runs.csv",
            "summary.csv"
        ]
    );
    assert_eq!(env.read("r/cases.csv"), "case,answer,solvers_failed\n1,9,1\n2,21,1\n3,13,2\n");
    assert!(env.read("r/summary.csv").starts_with(
        "solver,language,verdict,passed,total,max_cpu_ms,max_memory_kib,first_failed_case,diagnosis,note,in_common,skipped,score,model,line,patch\n"
    ));
    assert!(
        env.read("r/runs.csv").starts_with(
            "solver,case,verdict,expected,actual,cpu_ms,wall_ms,memory_kib,mode,note\n"
        )
    );
    assert_eq!(
        env.rows("r/runs.csv", "solver case verdict expected actual mode")[..4],
        [
            "echo 9 1 AC 9 9 fresh",
            "echo 9 2 WA 21 9 fresh",
            "echo 9 3 WA 13 9 fresh",
            "echo 21 1 WA 9 21 fresh"
        ]
    );
    let numbers = |file, column| -> Vec<u64> {
        let cells = env.rows(file, column);
        cells.iter().map(|cell| cell.parse().unwrap()).collect()
    };
    for (run_column, summary_column) in [("cpu_ms", "max_cpu_ms"), ("memory_kib", "max_memory_kib")]
    {
        let runs = numbers("r/runs.csv", run_column);
        let largest: Vec<_> =
            runs.chunks(3).map(|solver_runs| *solver_runs.iter().max().unwrap()).collect();
        assert_eq!(numbers("r/summary.csv", summary_column), largest);
    }
}

#[test]
fn the_first_failure_is_shown_with_the_path_of_an_existing_input_file() {
    let env = TestEnv::with_samples();
    env.baem("grade --cmd 'echo 9' --cases s", 1)
        .stdout_has("echo 9: WA on case 2\n  input     s/2.in\n  expected  21\n  actual    9\n")
        .stdout_has("1 solver on 3 cases: 1 WA.");
    env.baem("grade --cmd 'echo 9' --report r", 1)
        .stdout_has("  input     r/inputs/002-sample.in\n");
    let sample = fs::read_to_string(repository_path("cases/samples/2.in")).unwrap();
    assert_eq!(env.read("r/inputs/002-sample.in"), sample);
}

#[test]
fn each_run_gets_a_dated_folder_and_latest_links_to_the_newest() {
    let env = TestEnv::with_samples();
    let folders = ["9", "21"].map(|output| {
        let printed = env.baem(&format!("grade --cmd 'echo {output}' --cases s"), 1);
        let (_, folder) = printed.stdout.trim_end().split_once("Report: ").unwrap();
        folder.to_owned()
    });
    assert_eq!(env.rows(&format!("{}/summary.csv", folders[0]), "solver"), ["echo 9"]);
    assert_eq!(env.rows(&format!("{}/summary.csv", folders[1]), "solver"), ["echo 21"]);
    assert_eq!(env.rows("reports/latest/summary.csv", "solver"), ["echo 21"]);
}

#[test]
fn an_earlier_report_is_replaced_and_other_files_stay() {
    let env = TestEnv::new();
    env.baem("grade --cmd 'echo 9' --first-failure --report r --excel", 1);
    env.write("r/notes.txt", "mine");
    env.write("r/inputs/mine.in", "mine");
    env.baem("grade --cmd 'echo 21' --first-failure --report r", 1);
    let names = [
        ".written-by-baem",
        "about.csv",
        "cases.csv",
        "inputs/001-sample.in",
        "inputs/mine.in",
        "notes.txt",
        "report.html",
        "resume.journal",
        "runs.csv",
        "summary.csv",
    ];
    assert_eq!(env.names("r"), names);

    env.baem("grade --cmd 'echo 9' --cases r/inputs/001-sample.in --report r", 0);
    assert_eq!(env.names("r"), names);
}

#[test]
fn a_non_empty_folder_without_an_earlier_report_is_refused() {
    let env = TestEnv::with_samples();
    env.write("marks/summary.csv", "name,mark\n");
    let before = env.files("");
    env.baem("grade --cmd 'echo 9' --report marks", 2)
        .stderr_has("marks: is not empty, and holds no earlier report");
    assert_eq!(env.files(""), before);
}

#[test]
fn byte_order_mark_is_written_only_with_the_excel_flag() {
    let env = TestEnv::with_samples();
    env.baem("grade --cmd 'echo 9' --cases s --report plain", 1);
    env.baem("grade --cmd 'echo 9' --cases s --report excel --excel", 1);
    for file in ["summary.csv", "runs.csv", "cases.csv"] {
        assert!(env.read(&format!("excel/{file}")).starts_with('\u{FEFF}'));
        assert!(env.read(&format!("plain/{file}")).is_ascii());
    }
}

#[test]
fn solver_text_cannot_inject_formulas_or_escape_codes() {
    let env = TestEnv::with_samples();
    env.script("=name\x1b[2J", r"printf '@SUM(1)\033[2J'");
    env.script("negative", "echo -1");
    let printed = env.baem("grade '=name\x1b[2J' negative --cases s/1.in --report r", 1);
    assert!(!printed.stdout.contains('\x1b'));
    assert_eq!(
        env.rows("r/runs.csv", "solver actual"),
        [r"'=name\u{1b}[2J '@SUM(1)\u{1b}[2J", "negative -1"]
    );
}

#[test]
fn korean_names_line_up() {
    let env = TestEnv::with_samples();
    env.write("o.csv", "solver,case,output\n남궁민수,1,9\nlee,1,9\n");
    env.remove("s/2.in");
    env.remove("s/3.in");
    env.baem("diff o.csv --cases s", 0).stdout_has(concat!(
        "solver    verdict  passed\n",
        "남궁민수  AC          1/1\n",
        "lee       AC          1/1\n"
    ));
}
