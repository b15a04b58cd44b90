//! The log of `--verbose`.

use crate::support::Desk;
use crate::toolchains::have;

#[test]
fn the_log_has_build_commands_cache_hits_and_phases_and_changes_no_result() {
    if !have("c") {
        return;
    }
    let desk = Desk::with_samples();
    desk.write(
        "a.c",
        include_str!("../../examples/solvers/accepted/grid.c"),
    );
    desk.baem("grade a.c --cases s --report logged --verbose", 0)
        .complains("a.c: build: ")
        .complains("gcc -O2")
        .complains("a.c: run: ")
        .complains("grading took ");
    let again = desk.baem("-v grade a.c --cases s --report logged", 0);
    assert!(!again.complains("a.c: cache hit").stderr.contains("build: "));
    let silent = desk.baem("grade a.c --cases s --report silent", 0);
    assert!(!silent.stderr.contains("a.c: "), "{}", silent.stderr);
    desk.assert_same_results("logged", "silent");
}

#[test]
fn the_log_says_why_a_run_is_fresh() {
    if !(have("python") && have("java")) {
        return;
    }
    let desk = Desk::with_samples();
    desk.write("class/killed.py", "import os; os.abort()");
    desk.write(
        "class/Main.java",
        "class Main { public static void main(String[] a) { System.setProperty(\"a\", \"b\"); } }",
    );
    desk.baem("grade class --cases s -v", 1)
        .complains("killed.py: fresh run on case 1: the warm run was killed by a signal")
        .complains("`setProperty`, which could change the JVM for later runs");
}
