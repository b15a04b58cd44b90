//! Tests the solvers in `examples/`, with every toolchain.

use crate::support::TestEnv;
use crate::toolchains::have;

/// Each example's path, its language and its expected verdict.
const EXAMPLES: [(&str, &str, &str); 11] = [
    ("accepted/LastVisit.java", "java", "AC"),
    ("accepted/grid.c", "c", "AC"),
    ("accepted/scan.py", "python", "AC"),
    ("accepted/sparse.cpp", "c++", "AC"),
    ("accepted/trail.rs", "rust", "AC"),
    ("run_time_error/TurnsOverrun.java", "java", "RE"),
    ("time_limit_exceeded/waits_for_a_turn.rs", "rust", "TLE"),
    ("wrong_answer/apple_stays.cpp", "c++", "WA"),
    ("wrong_answer/start_unmarked.c", "c", "WA"),
    ("wrong_answer/stops_at_last_turn.py", "python", "WA"),
    ("wrong_answer/tail_first.rs", "rust", "WA"),
];

#[test]
fn every_example_earns_its_verdict_on_the_built_in_suite() {
    let env = TestEnv::new();
    env.copy("examples/solvers", "e");
    let before = env.files("e");
    let printed = env.baem("grade e --first-failure", 0);
    let expected = EXAMPLES.map(|(name, language, verdict)| {
        let verdict = if have(language) { verdict } else { "SKIP" };
        format!("e/{name} {language} {verdict} 100")
    });
    assert_eq!(env.rows("reports/latest/summary.csv", "solver language verdict total"), expected);
    if expected.iter().any(|row| row.contains("SKIP")) {
        printed.stdout_has("Those that ran are as expected.");
    } else {
        printed.stdout_has("Every verdict is as expected.");
    }
    assert_eq!(env.files("e"), before);
}

#[test]
fn only_the_sparse_solver_passes_the_large_suite() {
    if !(have("c") && have("c++") && have("rust")) {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/large", "e");
    // All three solvers are correct on small cases. The exit code is 1 because two of them are in
    // folders that expect them to exceed a limit.
    env.baem("grade e --report small", 1);
    assert_eq!(env.rows("small/summary.csv", "verdict"), ["AC"; 3]);
    env.baem("gen large --out large", 0);
    // The time limit is tripled, so that a busy machine changes no verdict.
    env.baem("grade e --cases large --first-failure --time-limit 3s --report big", 0);
    assert_eq!(env.rows("big/summary.csv", "verdict"), ["AC", "MLE", "TLE"]);
}

#[test]
fn thread_count_affects_only_time_and_memory_measurements() {
    if !(have("c") && have("python") && have("rust")) {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/solvers", "e");
    env.write("e/broken.c", "int main() { return x; }");
    env.write("e/crash.py", "print(int(input()) // 0)");
    env.baem("gen --family random --n 3..8 --l 2..9 --count 12 --out s", 0);
    for jobs in [1, 8] {
        let solvers = "e --include '*.c' --include '*.py' --include 'time_limit_exceeded'";
        env.baem(
            &format!("grade {solvers} --cases s --time-limit 0.2s --jobs {jobs} --report {jobs}"),
            1,
        );
    }
    env.assert_same_results("1", "8");
    let verdicts = env.rows("8/runs.csv", "verdict");
    for verdict in ["AC", "WA", "TLE", "RE", "CE", "SKIP"] {
        assert!(verdicts.iter().any(|actual| actual == verdict), "no {verdict} among the runs");
    }
}
