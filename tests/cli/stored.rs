//! Tests that a stored result is reused only while everything that it depends on is unchanged. Also
//! tests that a report says when it is incomplete, or when its sandbox was incomplete.
//!
//! `--resume` reuses stored results, and so does `merge`, which combines *shards*: the parts of a
//! job that is split among several machines. A *fresh* run starts a new process. A *warm* run
//! reuses a *host*, which is a Python, JVM or Node.js process that is already running.

use crate::support::{SAMPLE_SOLVER, TestEnv};
use crate::toolchains::have;
use crate::warm::IS_WARM;

const GRADE: &str = "grade a.sh --cases s --languages mine.toml";

/// Writes `mine.toml`, which defines a language for `.sh` files with these extra TOML `keys`.
fn write_language(env: &TestEnv, keys: &str) {
    let table = "format = 1\n[language.shell]\nendings = ['sh']\nrun = 'sh {dir}/{source}'";
    env.write("mine.toml", format!("{table}\n{keys}"));
}

/// Grades `a.sh` with `--resume`, checks that baem exits with `code`, and returns the verdict.
fn resumed_verdict(env: &TestEnv, code: i32) -> String {
    env.baem(&format!("{GRADE} --resume --report r"), code);
    env.rows("r/summary.csv", "verdict").concat()
}

#[test]
fn a_stored_compiler_time_out_is_rerun_when_build_seconds_is_raised() {
    let env = TestEnv::with_samples();
    env.write("a.sh", SAMPLE_SOLVER);
    // A program that uses no CPU time is killed after three times its time limit. So with a limit
    // of 1 second, `sleep 5` times out.
    write_language(&env, "build = 'sleep 5'\nbuild_seconds = 1");
    assert_eq!(resumed_verdict(&env, 1), "CE");
    write_language(&env, "build = 'sleep 5'\nbuild_seconds = 60");
    assert_eq!(resumed_verdict(&env, 0), "AC");
}

#[test]
fn a_stored_crash_is_rerun_when_out_of_memory_patterns_change() {
    let env = TestEnv::with_samples();
    env.write("a.sh", "echo no room >&2; echo giving up >&2; exit 1");
    write_language(&env, "");
    assert_eq!(resumed_verdict(&env, 1), "RE");
    write_language(&env, "out_of_memory = ['no room']");
    assert_eq!(resumed_verdict(&env, 1), "MLE");
}

#[test]
fn shards_whose_language_files_differ_are_not_merged() {
    let env = TestEnv::with_samples();
    env.write("a.sh", "echo no room >&2; exit 1");
    write_language(&env, "");
    env.baem(&format!("{GRADE} --shard 1/2 --report p1"), 1);
    for keys in ["out_of_memory = ['no room']", "variables = { A = '1' }"] {
        write_language(&env, keys);
        env.baem(&format!("{GRADE} --shard 2/2 --report p2"), 1);
        env.baem("merge p1 p2 --report r", 2).stderr_has("their limits, languages or flags differ");
    }
    write_language(&env, "install = 'a shell'");
    env.baem(&format!("{GRADE} --shard 2/2 --report p2"), 1);
    env.baem("merge p1 p2 --report r", 1);
}

#[test]
fn merge_refuses_a_shards_warm_runs_if_warm_and_fresh_runs_disagreed_in_another_shard() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    // The solver is wrong only in a host and only on the second sample, which is in the second
    // shard.
    let last_line = format!("print(0 if second == 21 and {IS_WARM} else second)");
    let correct_source = include_str!("../../examples/solvers/accepted/scan.py");
    env.write("a.py", correct_source.replace("print(second)", &last_line));
    let stress = "stress a.py --seed 1 --runs 6";
    env.baem(&format!("{stress} --shard 1/2 --report p1"), 0);
    env.baem(&format!("{stress} --shard 2/2 --report p2"), 0);
    env.baem("merge p1 p2 --report r", 2)
        .stderr_has("p1: warm and fresh runs of a.py disagreed in another shard");
    env.baem(&format!("{stress} --shard 1/2 --report p1 --fresh"), 0);
    env.baem("merge p1 p2 --report r", 0);
    assert_eq!(
        env.rows("r/stress.csv", "verdict note"),
        ["AC a warm run and a fresh one disagreed, so all runs are fresh"]
    );
}

#[test]
fn a_merged_report_has_the_sandbox_gaps_of_any_shard() {
    if !have("sandbox") {
        return;
    }
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    env.baem("grade right --cases s --shard 1/2 --report p1", 0);
    let mut on_an_old_kernel = env.command("grade right --cases s --shard 2/2 --report p2");
    on_an_old_kernel.env("BAEM_LANDLOCK_ABI", "0");
    env.run(on_an_old_kernel, "", 0);
    env.baem("merge p1 p2 --report r", 0);
    assert_eq!(
        env.rows("r/about.csv", "key value")[1..3],
        [
            "sandbox partial",
            "solvers_could read your files, write outside its folder, see your environment"
        ]
    );
}

#[test]
fn a_failure_of_baem_makes_a_stress_report_partial() {
    let env = TestEnv::new();
    // Cause a failure inside baem. The solver kills its parent, which is the helper process that
    // this job uses to start solvers.
    env.script("a", "kill -9 $PPID");
    let stress = "stress a --no-sandbox --seed 1 --runs 4";
    env.baem(&format!("{stress} --report r"), 2).stderr_has("baem could not run the program");
    assert_eq!(env.rows("r/about.csv", "key value")[0], "status partial");
    env.baem(&format!("{stress} --shard 1/1 --report p"), 2);
    env.baem("merge p --report merged", 2).stderr_has("p: shard 1/1 is partial");
}
