//! A stored result is used only while all that it depends on is unchanged, and says what it lacks.

use crate::support::{Desk, SAMPLE_SOLVER};
use crate::toolchains::have;

const GRADE: &str = "grade a.sh --cases s --languages mine.toml";

/// Makes `a.sh` a solver in a language that has these further `keys`.
fn write_language(desk: &Desk, keys: &str) {
    let table = "format = 1\n[language.shell]\nendings = ['sh']\nrun = 'sh {dir}/{source}'";
    desk.write("mine.toml", format!("{table}\n{keys}"));
}

fn resumed_verdict(desk: &Desk, code: i32) -> String {
    desk.baem(&format!("{GRADE} --resume --report r"), code);
    desk.rows("r/summary.csv", "verdict").concat()
}

#[test]
fn a_compiler_time_out_is_not_kept_once_build_seconds_is_raised() {
    let desk = Desk::with_samples();
    desk.write("a.sh", SAMPLE_SOLVER);
    // A program that only waits is stopped at three times its limit.
    write_language(&desk, "build = 'sleep 5'\nbuild_seconds = 1");
    assert_eq!(resumed_verdict(&desk, 1), "CE");
    write_language(&desk, "build = 'sleep 5'\nbuild_seconds = 60");
    assert_eq!(resumed_verdict(&desk, 0), "AC");
}

#[test]
fn a_crash_is_not_kept_once_out_of_memory_names_its_text() {
    let desk = Desk::with_samples();
    desk.write("a.sh", "echo no room >&2; echo giving up >&2; exit 1");
    write_language(&desk, "");
    assert_eq!(resumed_verdict(&desk, 1), "RE");
    write_language(&desk, "out_of_memory = ['no room']");
    assert_eq!(resumed_verdict(&desk, 1), "MLE");
}

#[test]
fn shards_whose_language_files_differ_are_not_merged() {
    let desk = Desk::with_samples();
    desk.write("a.sh", "echo no room >&2; exit 1");
    write_language(&desk, "");
    desk.baem(&format!("{GRADE} --shard 1/2 --report p1"), 1);
    for keys in ["out_of_memory = ['no room']", "variables = { A = '1' }"] {
        write_language(&desk, keys);
        desk.baem(&format!("{GRADE} --shard 2/2 --report p2"), 1);
        desk.baem("merge p1 p2 --report r", 2)
            .complains("their limits, languages or flags differ");
    }
    write_language(&desk, "install = 'a shell'");
    desk.baem(&format!("{GRADE} --shard 2/2 --report p2"), 1);
    desk.baem("merge p1 p2 --report r", 1);
}

#[test]
fn warm_runs_of_a_stress_shard_do_not_count_after_a_mismatch_in_another() {
    if !have("python") {
        return;
    }
    let desk = Desk::new();
    // Wrong in a host on the second sample alone, which is in the second shard.
    let ending = "print(0 if second == 21 and __import__('sys')._getframe().f_back else second)";
    let right = include_str!("../../examples/solvers/accepted/scan.py");
    desk.write("a.py", right.replace("print(second)", ending));
    let stress = "stress a.py --seed 1 --runs 6";
    desk.baem(&format!("{stress} --shard 1/2 --report p1"), 0);
    desk.baem(&format!("{stress} --shard 2/2 --report p2"), 0);
    desk.baem("merge p1 p2 --report r", 2)
        .complains("p1: warm and fresh runs of a.py disagreed in another shard");
    desk.baem(&format!("{stress} --shard 1/2 --report p1 --fresh"), 0);
    desk.baem("merge p1 p2 --report r", 0);
    assert_eq!(
        desk.rows("r/stress.csv", "verdict note"),
        ["AC a warm run and a fresh one disagreed, so all runs are fresh"]
    );
}

#[test]
fn a_merged_report_has_the_sandbox_gaps_of_any_shard() {
    if !have("sandbox") {
        return;
    }
    let desk = Desk::with_samples();
    desk.script("right", SAMPLE_SOLVER);
    desk.baem("grade right --cases s --shard 1/2 --report p1", 0);
    let mut on_an_old_kernel = desk.command("grade right --cases s --shard 2/2 --report p2");
    on_an_old_kernel.env("BAEM_LANDLOCK_ABI", "0");
    desk.run(on_an_old_kernel, "", 0);
    desk.baem("merge p1 p2 --report r", 0);
    assert_eq!(
        desk.rows("r/about.csv", "key value")[1..3],
        [
            "sandbox partial",
            "solvers_could read your files, write outside its folder, see your environment"
        ]
    );
}

#[test]
fn a_failure_of_baem_makes_a_stress_report_partial() {
    let desk = Desk::new();
    // The solver's parent is the launcher that this job started.
    desk.script("a", "kill -9 $PPID");
    let stress = "stress a --no-sandbox --seed 1 --runs 4";
    desk.baem(&format!("{stress} --report r"), 2)
        .complains("baem could not run the program");
    assert_eq!(desk.rows("r/about.csv", "key value")[0], "status partial");
    desk.baem(&format!("{stress} --shard 1/1 --report p"), 2);
    desk.baem("merge p --report merged", 2)
        .complains("p: shard 1/1 is partial");
}
