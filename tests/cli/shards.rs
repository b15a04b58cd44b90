//! Tests `--shard`, which runs one part (a *shard*) of a job, and `merge`, which combines the
//! reports of all shards into one report.

use crate::support::TestEnv;
use crate::toolchains::have;

/// Runs `command` in three shards, with the reports `p1`, `p2` and `p3`. Each may exit 0 or 1,
/// depending on its part of the work.
fn run_shards(env: &TestEnv, command: &str) {
    for number in 1..=3 {
        let mut shard = env.command(&format!("{command} --shard {number}/3 --report p{number}"));
        let output = shard.output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    }
}

fn env_with_shards() -> TestEnv {
    let env = TestEnv::with_samples();
    env.script("nine", "echo 9");
    run_shards(&env, "grade nine --cases s");
    env
}

#[test]
fn three_merged_shards_equal_one_run() {
    if !(have("c") && have("python")) {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers", "e");
    env.write("e/a-broken.c", "int main() { return x; }");
    env.script("loops", "read n; while [ $n -gt 50 ]; do :; done; echo 2");
    // Five solvers do not divide evenly among three shards, so the cases of the last two solvers
    // are split among all shards.
    let solvers = "e/a-broken.c e/accepted/scan.py e/wrong_answer/start_unmarked.c \
        e/wrong_answer/stops_at_last_turn.py loops --time-limit 0.1s";
    for flags in ["", "--first-failure"] {
        let grade = format!("grade {solvers} {flags}");
        env.baem(&format!("{grade} --report whole"), 1);
        run_shards(&env, &grade);
        let rows = |report: &str| env.rows(&format!("{report}/runs.csv"), "solver case");
        assert_eq!(["p1", "p2", "p3"].map(|report| rows(report).len()), [167, 167, 166]);
        env.baem("merge p3 p1 p2 --report merged", 1).stdout_has("5 solvers on 100 cases");
        env.remove("whole/resume.journal");
        env.assert_same_results("whole", "merged");
        assert_eq!(env.files("whole/inputs"), env.files("merged/inputs"));
        let is_diagnosed = env.read("merged/summary.csv").contains("stops-at-last-turn");
        assert_eq!(is_diagnosed, flags.is_empty());
    }
}

#[test]
fn three_merged_stress_shards_equal_one_run() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers", "e");
    env.copy("tests/fixtures", "f");
    for solvers in [
        "e/accepted/grid.c f/faults/apple-missed-on-turn.c",
        "f/mistakes --include 'apple*.c' e/wrong_answer/start_unmarked.c --family mixed",
    ] {
        let stress = format!("stress {solvers} --seed 3 --runs 200 --shrink-time 5m");
        env.baem(&format!("{stress} --report whole"), 1);
        run_shards(&env, &stress);
        env.baem("merge p1 p2 p3 --report merged", 1);
        let text = |report| {
            env.files(report).into_iter().map(|(name, content)| (name, String::from_utf8(content)))
        };
        assert_eq!(Vec::from_iter(text("whole")), Vec::from_iter(text("merged")));
    }
    env.baem("stress e --shard 1/3", 2).stderr_has("`--shard` needs `--seed`");
}

#[test]
fn merging_needs_neither_the_suite_nor_the_solvers() {
    let env = env_with_shards();
    assert_eq!(env.rows("p2/summary.csv", "verdict passed total"), ["WA 0 1"]);
    assert!(env.rows("p2/about.csv", "key value").contains(&"shard 2/3".into()));
    std::fs::remove_dir_all(env.path("s")).unwrap();
    env.remove("nine");
    env.baem("merge p1 p2 p3 --report r", 1);
    assert_eq!(env.rows("r/runs.csv", "case verdict"), ["1 AC", "2 WA", "3 WA"]);
}

#[test]
fn shards_that_are_missing_repeated_or_from_other_runs_are_refused() {
    let env = env_with_shards();
    let assert_merge_refused = |shards: &str, cause: &str| {
        env.baem(&format!("merge {shards} --report r"), 2).stderr_has(cause);
        assert!(!env.path("r").exists());
    };
    assert_merge_refused("p1 p3", "shard 2/3 of this run is missing");
    assert_merge_refused("p1 p2 p2 p3", "p2: shard 2/3 is given twice");
    assert_merge_refused("p1 p2 s", "s: holds no finished report of a run with `--shard`");
    env.baem("merge p1 p2 p3 --report ./p3", 2).stderr_has("p3: is one of the shards");
    let assert_mismatched_shard_refused = |command: &str, difference: &str| {
        env.baem(&format!("{command} --report other"), 1);
        assert_merge_refused(
            "p1 p2 other",
            &format!("other: is from another run than p2: their {difference}"),
        );
    };
    assert_mismatched_shard_refused("grade nine --cases s --shard 3/3 --time-limit 2s", "limits");
    assert_mismatched_shard_refused("grade nine --cases s --shard 3/3 --all", "limits");
    assert_mismatched_shard_refused("grade nine --shard 3/3", "cases");
    assert_mismatched_shard_refused("grade nine --cases s --shard 3/4", "numbers of shards");
    assert_mismatched_shard_refused(
        "stress nine --shard 3/3 --seed 1 --shrink-time 0.1s",
        "commands",
    );
    env.script("nine", "echo  9");
    assert_mismatched_shard_refused("grade nine --cases s --shard 3/3", "solvers");
    let intact_shard = env.read("p3/shard.jsonl");
    for (from, to, cause) in [
        ("\"end\"\n", "", "p3/shard.jsonl:3: is damaged: it ends too early"),
        ("\"WA\"", "\"XX\"", "p3/shard.jsonl:3: is damaged: `XX` is not a verdict"),
        ("[[2,", "[[1,", "do not hold each run once"),
        ("\"is_partial\":false", "\"is_partial\":true", "p3: shard 3/3 is partial"),
        ("\"format\":4", "\"format\":99", "p3/shard.jsonl:1: format 99 is not known"),
    ] {
        env.write("p3/shard.jsonl", intact_shard.replace(from, to));
        assert_merge_refused("p1 p2 p3", cause);
    }
}

#[test]
fn merge_accepts_an_empty_shard_and_reports_an_invalid_case_once() {
    let env = TestEnv::with_samples();
    env.script("nine", "echo 9");
    env.remove("s/3.in");
    env.baem("grade nine --cases s --shard 3/3 --report p3", 2)
        .stderr_has("this shard has no runs");
    env.write("s/bad.in", "1");
    for number in 1..=2 {
        env.baem(&format!("grade nine --cases s --shard {number}/3 --report p{number}"), 2);
    }
    let printed = env.baem("merge p1 p2 p3 --report r", 2);
    assert_eq!(printed.stderr.matches("s/bad.in:1:").count(), 1);
    assert_eq!(env.rows("r/summary.csv", "verdict passed total"), ["WA 1 2"]);
}

#[test]
fn shards_of_format_1_are_read() {
    let env = TestEnv::new();
    env.copy("tests/fixtures/format-1-shards", "old");
    env.baem("merge old/grade-1 old/grade-2 --report r", 1);
    assert_eq!(env.rows("r/runs.csv", "case verdict actual"), ["1 AC 9", "2 WA 9", "3 WA 9"]);
    env.baem("merge old/stress --report r", 1);
    assert_eq!(
        env.rows("r/stress.csv", "verdict diagnosis"),
        ["WA start-unmarked", "WA no known mistake", "AC", "CE"]
    );
}

#[test]
fn shards_of_format_2_are_read() {
    let env = TestEnv::new();
    env.copy("tests/fixtures/format-2-shards", "old");
    env.baem("merge old/grade-1 old/grade-2 --report r", 1);
    let rows = env.rows("r/summary.csv", "verdict note");
    let expected_prefixes = [
        "CE main.c:1:21: error:",
        "RE exit code 1: FileNotFoundError: [Errno 2] No such file or directory: 'input.txt' \
         (line 1); reads the local file `input.txt`",
        "TLE used more than 100ms of CPU time",
        "RE killed by SIGSEGV",
        "AC",
    ];
    assert_eq!(rows.len(), expected_prefixes.len());
    for (row, start) in rows.iter().zip(expected_prefixes) {
        assert!(row.starts_with(start), "{row}");
    }
    env.baem("merge old/stress --report r", 1)
        .stdout_has("It failed only when the snake hits itself");
    assert_eq!(
        env.rows("r/stress.csv", "verdict diagnosis"),
        ["WA start-unmarked", "WA no known mistake", "CE", "WA no known mistake"]
    );
}
