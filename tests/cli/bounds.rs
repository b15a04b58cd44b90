//! Tests that every phase of a job has bounded time and memory, and stops on Ctrl-C. The benchmarks
//! measure how quickly it stops.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{SAMPLE, Started, TestEnv, wait_for};

#[test]
fn report_is_written_even_if_a_game_is_too_long_to_diagnose() {
    let env = TestEnv::new();
    // The snake circles the edge of a 10000 x 10000 board for about 15 million seconds.
    let laps: String = (1..=1500).map(|turn| format!("{} D\n", turn * 9999)).collect();
    env.write("s/1.in", format!("10000\n1\n2 2\n1500\n{laps}"));
    let grade = "grade --cmd 'echo 1' --cases s --limits large --report r";
    env.baem(grade, 1).stdout_has("these games are too long");
    assert_eq!(env.rows("r/summary.csv", "verdict diagnosis"), ["WA not known"]);
}

#[test]
fn ctrl_c_stops_a_command_blocked_on_a_pipe() {
    for command in ["solve pipe", "validate pipe", "diff pipe.csv --report r"] {
        let env = TestEnv::new();
        let pipe = command.split(' ').nth(1).unwrap();
        assert!(env.program("mkfifo").arg(pipe).status().unwrap().success());
        let mut baem = Started::quietly(&mut env.command(command));
        // Opening the pipe blocks until baem opens it too, so the signal cannot come too early.
        let mut writer = fs::File::options().write(true).open(env.path(pipe));
        writer.as_mut().unwrap().write_all(b"6\n").unwrap();
        kill_process(Pid::from_child(&baem.0), Signal::INT).unwrap();
        wait_for(|| baem.0.try_wait().unwrap().is_some());
        assert_eq!(baem.0.wait().unwrap().code(), Some(130), "{command}");
        assert!(!env.path("r").exists());
    }
}

#[test]
fn repeated_row_errors_are_summarized() {
    let env = TestEnv::with_samples();
    let rows_of_unknown_cases: String = (0..5000).map(|row| format!("x{row},1\n")).collect();
    env.write("o.csv", format!("case,output\n1,9\n{rows_of_unknown_cases}"));
    let printed = env.baem("diff o.csv --cases s", 1);
    printed.stderr_has("4980 more of its outputs are skipped");
    assert!(printed.stderr.lines().count() < 25);
}

#[test]
fn each_folder_is_read_once_however_it_is_linked() {
    let env = TestEnv::new();
    // Each folder has two links to the next, so following every link would take exponential time.
    for level in 0..40 {
        env.write(&format!("levels/{level}/{level}.in"), SAMPLE);
        for name in ["a", "b"] {
            let link = env.path(&format!("levels/{level}/{name}"));
            symlink(format!("../{}", (level + 1) % 40), link).unwrap();
        }
    }
    let printed = env.baem("solve levels", 0);
    // The output is a header, and a row for each of the 40 cases.
    assert_eq!(printed.stdout.lines().count(), 41);
    printed.stderr_has("already read under another name");
}

#[test]
fn input_over_a_documented_limit_is_rejected_immediately() {
    let env = TestEnv::new();
    env.baem("gen --family tiny --count 1000000000 --out s", 2).stderr_has("1000000");
    let group = "[[cases]]\nfamily = \"tiny\"\ncount = 600000\n";
    env.write("r.toml", format!("format = 1\n{group}{group}"));
    env.baem("gen r.toml --out s", 2).stderr_has("1000000");
    assert_eq!(env.names(""), ["r.toml"]);
    env.write(&format!("deep/{}1.in", "d/".repeat(101)), SAMPLE);
    env.baem("solve deep", 2).stderr_has("more than 100 folders deep");
}

#[test]
fn a_long_saved_output_takes_little_more_memory_than_its_text() {
    for word in ["1\n", "1 "] {
        let env = TestEnv::new();
        env.write("s/1.in", SAMPLE);
        env.write("o/1.out", word.repeat(3_000_000));
        // The text is 6 MB. Collecting its words would take 48 MB, and collecting its lines even
        // more, which would exceed this limit.
        let diff = env.in_shell("ulimit -d 50000", "diff o --cases s --jobs 1 --report r");
        env.run(diff, "", 1);
        assert_eq!(env.rows("r/summary.csv", "verdict"), ["WA"]);
    }
}
