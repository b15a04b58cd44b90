//! Tests `stress`, which searches for a case that a solver fails, and `shrink`, which makes such a
//! case small. The small failing case is called a *counterexample*.
//!
//! A *model* is baem's simulation of a wrong solver that makes up to three known mistakes. A
//! *finding* is a failure that `stress` reports, and gives exit code 1 unless it was expected.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{SAMPLE, Started, TestEnv, repository_path, wait_for};
use crate::toolchains::have;

/// These flags fix the seed, and give shrinking enough time to finish even on a busy machine.
const REPRODUCIBLE_FLAGS: &str = "--seed 1 --shrink-time 5m --report r";
const FINDING_COLUMNS: &str =
    "solver verdict runs family seed expected actual counterexample diagnosis in_common";

fn env_with_fixture(folder: &str) -> TestEnv {
    let env = TestEnv::new();
    env.copy(&format!("tests/fixtures/{folder}"), folder);
    env
}

/// Writes a script that runs the shell code `fault` and then prints the right answer. `fault` can
/// read the whole input from `$case`, and the words of the input from `$1`, `$2` and so on.
fn write_faulty_solver(env: &TestEnv, name: &str, fault: &str) {
    let binary = env!("CARGO_BIN_EXE_baem");
    let body = format!("case=$(cat); set -- $case\n{fault}\necho \"$case\" | '{binary}' solve -j1");
    env.script(name, &body);
}

/// Returns the flag that lets a script from `write_faulty_solver` call baem.
fn allow_reading_baem() -> String {
    format!("--allow-read '{}'", env!("CARGO_BIN_EXE_baem"))
}

/// Checks that each solver fails its counterexample. Returns each solver's file name without the
/// extension, and the number of lines in its counterexample.
fn counterexample_sizes(env: &TestEnv) -> Vec<(String, usize)> {
    let rows = env.rows("r/stress.csv", "solver counterexample verdict expected actual");
    let confirmed = rows.iter().map(|row| {
        let [solver, file, reported_result] = row.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        env.baem(&format!("validate --strict r/{file}"), 0);
        env.baem(&format!("grade {solver} --cases r/{file} --report again"), 1);
        assert_eq!(env.rows("again/runs.csv", "verdict expected actual"), [reported_result]);
        let name = solver.split(['/', '.']).nth(1).unwrap().to_owned();
        (name, env.read(&format!("r/{file}")).lines().count())
    });
    confirmed.collect()
}

#[test]
fn each_known_mistake_is_found_and_named_and_its_counterexample_is_shrunk() {
    if !have("c") || !have("python") {
        return;
    }
    let env = env_with_fixture("mistakes");
    env.baem(&format!("stress mistakes --runs 1000 {REPRODUCIBLE_FLAGS}"), 1);
    let catalogue =
        std::fs::read_to_string(repository_path("src/snake/mistakes/catalogue.toml")).unwrap();
    let catalogue: toml::Table = catalogue.parse().unwrap();
    let mistakes = catalogue["mistakes"].as_array().unwrap();
    let mut shrunk = counterexample_sizes(&env);
    assert_eq!(shrunk.len(), mistakes.len());
    let mut near_minimal_count = 0;
    for ((name, lines), diagnosis) in shrunk.iter().zip(env.rows("r/stress.csv", "diagnosis")) {
        // Some mistakes give the same outputs as another, so the diagnosis names both.
        let expected = match name.as_str() {
            "never-grows" | "body-ignored" => "never-grows or body-ignored".to_owned(),
            "always-left" | "right-is-r" => format!("{name} or turn-table-entry"),
            _ => name.clone(),
        };
        assert_eq!(diagnosis, expected);
        let mistake = mistakes.iter().find(|mistake| mistake["name"].as_str() == Some(name));
        let variants = mistake.unwrap()["variants"].as_array().unwrap().iter();
        let minimum_lines =
            variants.map(|variant| variant["smallest"].as_str().unwrap().split('/').count());
        // A counterexample is near minimal if it has at most 1.5 times the fewest possible lines.
        near_minimal_count += usize::from(2 * lines <= 3 * minimum_lines.min().unwrap());
    }
    // At least 90% must be near minimal, and the median must have at most 12 lines.
    assert!(10 * near_minimal_count >= 9 * shrunk.len(), "{shrunk:?}");
    shrunk.sort_by_key(|(_, lines)| *lines);
    assert!(shrunk[shrunk.len() / 2].1 <= 12, "{shrunk:?}");
}

#[test]
fn other_faults_are_shrunk_and_named_only_if_a_model_matches() {
    if !have("c") || !have("python") {
        return;
    }
    let env = env_with_fixture("faults");
    env.baem(&format!("stress faults --runs 1000 {REPRODUCIBLE_FLAGS}"), 1)
        .stdout_has("the snake turns in two consecutive seconds")
        .stdout_has("the snake eats in row N");
    assert_eq!(
        env.rows("r/stress.csv", "model"),
        [
            "apple-missed [at-turn]",
            "",
            "apple-lost (the first)",
            "turns-capped (the first 99)",
            "",
            "",
            "",
            "tail-late",
            "turn-missed [at-meal]"
        ]
    );
    // The minimum possible line count of a failing case for each solver. For example, a
    // self-collision needs three apples and three turns.
    let minimum_lines = [9, 5, 9, 103, 9, 9, 13, 8, 5];
    for ((name, lines), minimum_lines) in counterexample_sizes(&env).into_iter().zip(minimum_lines)
    {
        // Allow at most 1.5 times the minimum.
        assert!(2 * lines <= 3 * minimum_lines, "{name}: {lines} lines");
    }
}

#[test]
fn a_seed_gives_the_same_findings_on_any_number_of_threads() {
    if !have("c") {
        return;
    }
    let env = env_with_fixture("faults");
    let stress = "stress faults --include '*apple*.c' --family mixed --runs 300 --shrink-time 5m";
    for (report, flags) in
        [("one", "-j1 --seed 5"), ("many", "-j9 --seed 5"), ("other", "--seed 900")]
    {
        env.baem(&format!("{stress} {flags} --report {report}"), 1);
    }
    let findings = |report| env.rows(&format!("{report}/stress.csv"), FINDING_COLUMNS);
    assert_eq!(findings("one"), findings("many"));
    assert_ne!(findings("one"), findings("other"));
    assert_eq!(env.files("one/counterexamples"), env.files("many/counterexamples"));
    // The reported family and seed regenerate the original failing case.
    let seed = &env.rows("one/stress.csv", "seed")[0];
    env.baem(&format!("gen --family mixed --seed {seed} --out found"), 0);
    env.baem("grade faults/apple-missed-on-turn.c --cases found", 1);
}

#[test]
fn a_pass_says_how_many_cases_were_tried_and_with_which_seed() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers/accepted", "a");
    let printed = env.baem("stress a/grid.c --runs 150", 0);
    printed.stdout_has("150 cases tried");
    let seed = printed.stderr.trim().strip_prefix("seed ").unwrap();
    let row = env.rows("reports/latest/stress.csv", FINDING_COLUMNS);
    assert_eq!(row, [format!("a/grid.c AC 150 mixed {seed}")]);
    env.baem("stress a/grid.c --time 1ms --limits 'n=5 k=3 l=4' --report r", 2)
        .stderr_has("a/grid.c: inconclusive");
    assert_eq!(env.rows("r/stress.csv", "verdict"), ["SKIP"]);
}

#[test]
fn no_case_breaks_the_limits_that_were_asked_for() {
    let env = TestEnv::new();
    write_faulty_solver(
        &env,
        "small",
        "[ $1 -gt 4 -o $2 -gt 5 ] && exit 7; [ $2 -gt 2 ] && echo 0 && exit",
    );
    let flags =
        format!("--runs 60 --limits 'n=4 k=5 l=6' {REPRODUCIBLE_FLAGS} {}", allow_reading_baem());
    env.baem(&format!("stress ./small {flags}"), 1).stdout_has("only when K is 3 or more");
    env.baem("validate r/counterexamples --limits 'n=4 k=5 l=6'", 0);
    assert_eq!(env.read("r/counterexamples/1-small.in").lines().count(), 7);
}

#[test]
fn counterexamples_are_added_to_a_suite_only_once() {
    let env = TestEnv::with_samples();
    env.script("nine", "echo 9");
    env.script("also", "echo 9");
    let stress = format!("stress ./nine ./also --add-to s {REPRODUCIBLE_FLAGS}");
    env.baem(&stress, 1).stderr_has("Added s/stress-");
    let suite_files = env.files("s");
    assert_eq!(suite_files.len(), 8);
    env.baem(&stress, 1);
    assert_eq!(env.files("s"), suite_files);
    env.baem("grade ./nine --cases s --report r", 1);
    assert_eq!(env.rows("r/cases.csv", "answer"), ["9", "21", "13", "2"]);
    assert!(!env.path("r/counterexamples").exists() && !env.path("r/stress.csv").exists());
    env.baem(&format!("stress ./nine --add-to nine {REPRODUCIBLE_FLAGS}"), 2).stderr_has("nine: ");
}

#[test]
fn a_solver_that_gives_different_outputs_for_the_same_input_is_diagnosed_as_unsteady() {
    let env = TestEnv::new();
    env.script("dice", "echo 1000$$");
    env.baem(&format!("stress ./dice {REPRODUCIBLE_FLAGS}"), 1)
        .stdout_has("three runs on the same input gave `1000");
    assert_eq!(env.rows("r/stress.csv", "verdict diagnosis"), ["WA unsteady"]);
}

#[test]
fn shrinking_a_time_out_keeps_a_case_that_still_times_out() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    // Returns a solver that times out if N is at least 5. For a smaller N it uses `limit` seconds
    // of CPU time, and then prints a wrong answer.
    let spin = |limit| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main(void) {{ int n; scanf(\"%d\", &n);
            while (clock() < (n >= 5 ? 1e9 : {limit}) * CLOCKS_PER_SEC); puts(\"0\"); }}"
        )
    };
    env.write("loops.c", spin(0.0));
    env.write("slow.c", spin(0.2));
    env.write("a.in", SAMPLE);
    let shrink = |solver| format!("shrink {solver} a.in --time-limit 400ms --shrink-time 5m");
    let printed = env.baem(&shrink("loops.c"), 1);
    printed.stderr_has("TLE, shrunk from 9 to 4 lines");
    assert!(printed.stdout.starts_with("5\n0\n1\n"), "{}", printed.stdout);
    assert_eq!(env.baem(&shrink("slow.c"), 1).stdout, SAMPLE);
}

#[test]
fn shrink_reduces_a_large_failing_case_to_a_small_one_that_still_fails() {
    if !have("c") {
        return;
    }
    let env = env_with_fixture("faults");
    let large = env.baem("gen --family tail-chase --n 100 --k 100 --l 100 --seed 3", 0).stdout;
    let shrink = env.command("shrink faults/apple-missed-on-turn.c - --shrink-time 5m");
    let small = env.run(shrink, &large, 1);
    assert!(small.stdout.lines().count() <= 12, "{}", small.stdout);
    env.write("small.in", &small.stdout);
    env.baem("grade faults/apple-missed-on-turn.c --cases small.in", 1);

    env.write("broken.c", "int main(");
    for (arguments, expected_error) in [
        ("faults/ring-of-eight.c 001-sample", "passes this case"),
        ("broken.c small.in", "broken.c: does not build"),
        ("faults small.in", "holds 9 solvers"),
        ("--cmd cat nowhere.in", "nowhere.in: No such file"),
    ] {
        let printed = env.baem(&format!("shrink {arguments}"), 2);
        assert_eq!(printed.stderr_has(expected_error).stdout, "");
    }
}

#[test]
fn unrunnable_solvers_are_reported_and_expected_failures_are_not_findings() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.write("all/wrong_answer/zero.c", "int main(void) { return 0; }");
    env.write("all/other.swift", "");
    env.baem(&format!("stress all {REPRODUCIBLE_FLAGS}"), 0).stderr_has("1 solver skipped");
    env.write("all/broken.c", "int main(");
    env.baem(&format!("stress all {REPRODUCIBLE_FLAGS}"), 1);
    assert_eq!(env.rows("r/stress.csv", "verdict runs"), ["CE 0", "SKIP 0", "WA 1"]);
    assert_eq!(env.names("r/counterexamples"), ["3-zero.ans", "3-zero.in"]);
    env.baem("stress all/other.swift", 2);
    env.baem("stress all --family snake", 2).stderr_has("is not one of random");
}

#[test]
fn an_interrupt_keeps_counterexamples_and_gives_no_unfinished_solver_ac() {
    let env = TestEnv::new();
    env.script("wrong", "echo 0");
    env.script("waits", &format!("touch '{}'; sleep 60", env.path("begun").display()));
    let mut command =
        env.command("stress ./wrong ./waits -j1 --no-sandbox --time-limit 1m --report r");
    let mut baem = Started::quietly(command.stdin(Stdio::null()));
    wait_for(|| env.path("begun").exists());
    kill_process(Pid::from_child(&baem.0), Signal::INT).unwrap();
    assert_eq!(baem.0.wait().unwrap().code(), Some(130));
    assert_eq!(env.rows("r/stress.csv", "verdict"), ["WA", "SKIP"]);
    assert_eq!(env.rows("r/about.csv", "key value")[0], "status partial");
    env.assert_no_temporary_file();
}

#[test]
fn grade_and_diff_name_the_mistake_from_the_results_alone() {
    if !have("c") {
        return;
    }
    let env = env_with_fixture("mistakes");
    env.copy("tests/fixtures/faults", "faults");
    let solvers = "mistakes/tail-first.c mistakes/never-grows.c faults/last-row-apples-dropped.c";
    env.baem(&format!("grade {solvers} --report r"), 1)
        .stdout_has("tail-first: The tail leaves before the collision test");
    env.write("outputs.csv", env.read("r/runs.csv").replacen("actual", "output", 1));
    env.baem("diff outputs.csv --report d", 1);
    for report in ["r", "d"] {
        let rows = env.rows(&format!("{report}/summary.csv"), "diagnosis in_common");
        assert_eq!(rows[..2], ["tail-first", "never-grows or body-ignored"]);
        assert!(rows[2].starts_with("no known mistake It failed only when "), "{}", rows[2]);
        assert!(rows[2].contains("the snake eats in row N"), "{}", rows[2]);
    }
    env.copy("cases/samples", "s");
    env.baem("grade mistakes/tail-first.c --cases s --report r", 1)
        .stdout_has("not known: too few results fit");
    env.baem("grade mistakes/tail-first.c --cases s --trust-answers --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict diagnosis"), ["WA"]);
}
