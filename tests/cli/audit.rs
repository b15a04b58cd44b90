//! Tests `audit`, which reports what a suite does not cover and prints `gen` commands to fill the
//! gaps.
//!
//! A case *catches* a known mistake if a solver with that mistake fails the case. A *bound* is an
//! extreme value that the limits allow, such as the largest board. `contest` is the built-in suite.

use crate::support::{APPLE_IN_ROW_0, SAMPLE_SOLVER, TestEnv};

/// The names of the known mistakes, in the order in which `audit` lists them.
const MISTAKES: &str = "start-unmarked apple-stays last-apple-stays eaten-cell-hollow never-grows \
    ends-without-apples apples-one-based apples-transposed tail-first body-ignored \
    tail-by-neighbour tail-follows-head tail-turns-at-walls tail-frozen-after-turns turn-early \
    turn-late turn-as-gap turns-mirrored right-is-r always-left negative-modulo turn-table-entry \
    turns-overrun stops-at-last-turn turn-table-small time-capped wall-far wall-near one-short";

/// Runs each `gen` command that an audit has printed.
fn run_suggested_commands(env: &TestEnv, printed: &str) {
    let commands = printed.lines().filter_map(|line| line.strip_prefix("baem "));
    for command in commands {
        env.baem(command, 0);
    }
}

#[test]
fn every_seed_of_contest_catches_every_mistake_three_times() {
    let env = TestEnv::new();
    for seed in (0..20).chain([u64::MAX]) {
        env.baem(&format!("gen --seed {seed} --out {seed}"), 0);
        env.baem(&format!("audit {seed} --report r"), 0)
            .stdout_has("100 cases under `boj`: nothing is missing.");
        assert_eq!(env.rows("r/audit.csv", "mistake").join(" "), MISTAKES);
        for catches in env.rows("r/audit.csv", "caught_by") {
            assert!(catches.parse::<u32>().unwrap() >= 3, "seed {seed}");
        }
    }
}

#[test]
fn without_a_folder_the_built_in_suite_is_audited() {
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    env.baem("audit s --report named", 0);
    env.baem("audit", 0);
    for file in ["audit.csv", "coverage.csv"] {
        assert_eq!(env.read(&format!("reports/latest/{file}")), env.read(&format!("named/{file}")));
    }
}

#[test]
fn suggested_commands_fill_the_coverage_gaps_of_the_samples() {
    let env = TestEnv::new();
    env.copy("cases/samples", "내 문제's data");
    let audit = "audit \"내 문제's data\" --report r";
    let printed = env.baem(audit, 1);
    printed.stdout_has("start-unmarked").stdout_has("N = 100");
    assert!(env.read("r/audit.csv").starts_with("mistake,caught_by,first_case"));
    let rows = env.rows("r/audit.csv", "mistake caught_by first_case");
    for row in ["start-unmarked 0", "tail-first 1 3", "one-short 3 1"] {
        assert!(rows.iter().any(|actual| actual == row), "{row} in {rows:?}");
    }
    for row in env.rows("r/coverage.csv", "met_by remedy") {
        assert_eq!(row.starts_with('0'), row.contains("baem gen"), "{row}");
    }
    run_suggested_commands(&env, &printed.stdout);
    env.baem(audit, 0).stdout_has("nothing is missing");
}

#[test]
fn the_bounds_follow_the_limits_that_the_suite_is_audited_under() {
    for (limits, bound) in [("n=150 x=20000", "N = 150"), ("n=12 k=9 l=9 x=99", "X = 99")] {
        let env = TestEnv::with_samples();
        let audit = format!("audit s --limits '{limits}' --report r");
        run_suggested_commands(&env, &env.baem(&audit, 1).stdout_has(bound).stdout);
        env.baem(&audit, 0);
        let coverage = env.rows("r/coverage.csv", "goal met_by");
        assert!(!coverage.contains(&format!("{bound} 0")));
    }
}

#[test]
fn an_invalid_case_is_reported_and_the_valid_cases_are_audited() {
    let env = TestEnv::with_samples();
    env.write("s/bad.in", APPLE_IN_ROW_0);
    env.baem("audit s", 2).stderr_has("s/bad.in:4: apple row 0").stdout_has("3 cases under `boj`");
    env.write("empty/notes.txt", "");
    env.baem("audit empty", 2);
}

#[test]
fn audit_and_grade_replace_each_others_report_in_the_same_folder() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.baem("grade right --cases s --report r", 0);
    let grading_files = env.names("r");
    env.baem("audit s --report r", 1);
    assert_eq!(env.names("r"), [".written-by-baem", "audit.csv", "coverage.csv"]);
    env.baem("grade right --cases s --report r", 0);
    assert_eq!(env.names("r"), grading_files);
}

#[test]
fn the_list_has_each_mistake_with_its_smallest_case() {
    let env = TestEnv::new();
    let printed = env.baem("audit --list", 0);
    for mistake in MISTAKES.split(' ') {
        printed.stdout_has(&format!("{mistake}  "));
    }
    printed
        .stdout_has("2 / 3 / 1 2 / 2 1 / 2 2 / 3 / 1 D / 2 D / 3 D")
        .stdout_has("a game of 10000 seconds");
    assert!(!env.path("reports").exists());
}
