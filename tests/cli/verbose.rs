//! Tests the log that `--verbose` prints.

use crate::support::TestEnv;
use crate::toolchains::have;

#[test]
fn the_log_has_build_commands_cache_hits_and_phases_and_changes_no_result() {
    if !have("c") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("a.c", include_str!("../../examples/solvers/accepted/grid.c"));
    env.baem("grade a.c --cases s --report logged --verbose", 0)
        .stderr_has("a.c: build: ")
        .stderr_has("gcc -O2")
        .stderr_has("a.c: run: ")
        .stderr_has("grading took ");
    let again = env.baem("-v grade a.c --cases s --report logged", 0);
    assert!(!again.stderr_has("a.c: cache hit").stderr.contains("build: "));
    let silent = env.baem("grade a.c --cases s --report silent", 0);
    assert!(!silent.stderr.contains("a.c: "), "{}", silent.stderr);
    env.assert_same_results("logged", "silent");
}

/// A fresh run starts a new process, instead of reusing a Python or JVM process (a *host*) that is
/// already running.
#[test]
fn the_log_says_why_a_run_is_fresh() {
    if !(have("python") && have("java")) {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("class/quits.py", "exit('no')");
    env.write(
        "class/Main.java",
        "class Main { public static void main(String[] a) { System.setProperty(\"a\", \"b\"); } }",
    );
    env.baem("grade class --cases s -v", 1)
        .stderr_has("quits.py: fresh run on case 1: the host was lost: the run lacked stack")
        .stderr_has("`java.lang.System.setProperty`, which may behave differently in a host");
}
