//! Tests interrupting `grade`, and continuing it with `--resume`.
//!
//! `grade` appends each finished run to the *journal*, `resume.journal` in the report folder.
//! `--resume` reuses the results in the journal.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{SAMPLE_SOLVER, Started, TestEnv, is_running, wait_for};

const CASES: usize = 12;
/// The command that most tests here run. It turns off the sandbox, so that the solvers can write to
/// their log.
const GRADE: &str =
    "grade first second --cases s --trust-answers --no-sandbox --jobs 1 --time-limit 10m";

/// Writes a suite in which the input and the answer of case N are both N, and two solvers that log
/// their runs in the file `runs`. `first` is correct. `second` is wrong on case 2, and hangs on
/// case 5 if the file `hang` exists.
fn env_with_solvers() -> TestEnv {
    let env = TestEnv::new();
    for case in 1..=CASES {
        env.write(&format!("s/{case}.in"), format!("{case}\n"));
        env.write(&format!("s/{case}.ans"), format!("{case}\n"));
    }
    let start = format!("cd {:?}; read n; echo \"${{0##*/}} $n\" >> runs", env.path(""));
    env.script("first", &format!("{start}; echo $n"));
    let hang = "if [ $n = 5 -a -e hang ]; then echo $$ > pid; exec sleep 600; fi";
    env.script("second", &format!("{start}; {hang}; echo $((n == 2 ? 0 : n))"));
    env
}

/// Sends `signal` to baem while `second` hangs. Checks that the solver ends too, and returns the
/// exit code of baem.
fn interrupt(env: &TestEnv, flags: &str, signal: Signal) -> Option<i32> {
    env.write("hang", "");
    env.write("pid", "");
    let mut baem = Started::quietly(&mut env.command(&format!("{GRADE} {flags}")));
    wait_for(|| env.read("pid").ends_with('\n'));
    kill_process(Pid::from_child(&baem.0), signal).unwrap();
    let code = baem.0.wait().unwrap().code();
    match signal {
        Signal::KILL => wait_for(|| !is_running(&env.read("pid"))),
        _ => assert!(!is_running(&env.read("pid"))),
    }
    env.remove("hang");
    code
}

/// Resumes the job, and returns its `graded_runs`.
fn resume(env: &TestEnv, flags: &str) -> Vec<String> {
    env.write("runs", "");
    env.baem(&format!("{GRADE} --resume {flags}"), 1);
    graded_runs(env)
}

/// Returns the logged runs whose results count, each as `SOLVER CASE`. After those, the diagnosis
/// runs each wrong solver twice more on a case that it failed, to see whether its output varies.
fn graded_runs(env: &TestEnv) -> Vec<String> {
    let mut runs: Vec<String> = env.read("runs").lines().map(str::to_owned).collect();
    while matches!(&runs[..], [.., repeat, second_repeat] if repeat == second_repeat) {
        runs.truncate(runs.len() - 2);
    }
    runs
}

/// Returns the lines that `solver` logs when it runs on `cases`.
fn runs_of(solver: &str, cases: std::ops::RangeInclusive<usize>) -> Vec<String> {
    cases.map(|case| format!("{solver} {case}")).collect()
}

#[track_caller]
fn assert_matches_uninterrupted_run(env: &TestEnv, report: &str) {
    env.baem(&format!("{GRADE} --report unbroken"), 1);
    env.assert_same_results(report, "unbroken");
}

#[test]
fn an_interrupt_writes_a_partial_report_and_resume_completes_it() {
    let env = env_with_solvers();
    assert_eq!(interrupt(&env, "--report r", Signal::INT), Some(130));
    env.assert_no_temporary_file();
    assert_eq!(env.rows("r/about.csv", "key value")[0], "status partial");
    let summary = env.rows("r/summary.csv", "verdict passed note");
    assert_eq!(summary[0], "AC 12");
    assert!(summary[1].starts_with("WA 3 partial report"), "{summary:?}");
    let finished = env.rows("r/runs.csv", "verdict wall_ms memory_kib");
    // All runs of `first` and four runs of `second` finished before the interrupt.
    assert_eq!(finished[CASES + 4..], ["SKIP"; 8]);

    assert_eq!(resume(&env, "--report r"), runs_of("second", 5..=CASES));
    let resumed = env.rows("r/runs.csv", "verdict wall_ms memory_kib");
    assert_eq!(resumed[..CASES + 4], finished[..CASES + 4]);
    assert_matches_uninterrupted_run(&env, "r");
}

#[test]
fn killed_job_leaves_no_process_and_resumes_from_the_newest_dated_report() {
    let env = env_with_solvers();
    assert_eq!(interrupt(&env, "", Signal::KILL), None);
    // The helper `resume` also checks that the killed job's temporary folder has been removed.
    assert_eq!(resume(&env, ""), runs_of("second", 5..=CASES));
    // The entries are one dated folder, `latest` and `.gitignore`.
    assert_eq!(fs::read_dir(env.path("reports")).unwrap().count(), 3);
    assert_matches_uninterrupted_run(&env, "reports/latest");
}

#[test]
fn a_full_disk_stops_the_job_and_loses_no_result_that_was_stored() {
    let env = env_with_solvers();
    // Imitate a full disk with a file size limit of 1 KiB, which truncates a line of the journal.
    let size_limited_command = env.in_shell("ulimit -f 2", &format!("{GRADE} --report r"));
    env.run(size_limited_command, "", 2)
        .stderr_has("r/resume.journal: File too large")
        .stderr_has("`--resume --report r` runs the rest");
    let runs_started = env.read("runs").lines().count();
    assert!((2..CASES).contains(&runs_started), "{runs_started}");
    let rest = [runs_of("first", runs_started..=CASES), runs_of("second", 1..=CASES)];
    assert_eq!(resume(&env, "--report r"), rest.concat());
    assert_matches_uninterrupted_run(&env, "r");
    assert_eq!(resume(&env, "--report r"), [""; 0]);
}

#[test]
fn only_what_has_changed_is_run_again() {
    let env = env_with_solvers();
    assert_eq!(resume(&env, "--report r --first-failure").len(), CASES + 2);
    assert_eq!(resume(&env, "--report r"), runs_of("second", 3..=CASES));
    env.write("s/3.in", "33\n");
    env.write("s/4.ans", "44\n");
    assert_eq!(resume(&env, "--report r"), ["first 33", "first 4", "second 33", "second 4"]);
    env.write("first", env.read("first") + "# fixed");
    assert_eq!(resume(&env, "--report r").len(), CASES);
    assert_matches_uninterrupted_run(&env, "r");
    for flag in ["--memory-limit 64M", "--input-file input.txt"] {
        assert_eq!(resume(&env, &format!("--report r {flag}")).len(), 2 * CASES);
    }
    env.write("runs", "");
    env.baem(&format!("{GRADE} --report r"), 1);
    assert_eq!(graded_runs(&env).len(), 2 * CASES);
}

#[test]
fn a_report_that_is_being_written_is_refused_to_another_job() {
    let env = env_with_solvers();
    env.write("hang", "");
    let _first = Started::quietly(&mut env.command(&format!("{GRADE} --report r")));
    wait_for(|| env.path("pid").exists());
    let second = env.command(&format!("{GRADE} --report r")).output().unwrap();
    assert_eq!(second.status.code(), Some(2));
    assert_eq!(second.stderr, b"r: another baem is writing to this folder\n");
}

#[test]
fn journals_of_each_released_format_are_read_and_a_later_one_is_refused() {
    let env = TestEnv::with_samples();
    env.script("right", SAMPLE_SOLVER);
    let grade = "grade right --cases s --no-sandbox --resume --report r";
    for journal in
        [include_str!("../fixtures/format-1.journal"), include_str!("../fixtures/format-2.journal")]
    {
        env.write("r/resume.journal", journal);
        env.baem(grade, 0).stderr_has("resumed: 3 earlier results kept");
        assert_eq!(env.rows("r/summary.csv", "max_cpu_ms max_memory_kib"), ["777 4242"]);
    }
    env.write("r/resume.journal", "{\"format\":99}\n");
    env.baem(grade, 2).stderr_has("r/resume.journal:1: format 99 is not known");
    assert_eq!(env.read("r/resume.journal"), "{\"format\":99}\n");
}
