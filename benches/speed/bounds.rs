//! Measures the cost of diagnosis on large input, and the time from Ctrl-C to the exit.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::env::{BenchEnv, BenchResult, median_seconds};

const INTERRUPTS_PER_COMMAND: u32 = 6;
/// Upper bound on the delay before the interrupt is sent.
const MAX_SIGNAL_DELAY: Duration = Duration::from_secs(6);
const TABLE_ROWS: usize = 1_000_000;

/// Makes a scratch folder with the suite `large`, one right solver and three wrong ones.
pub fn large_env() -> BenchResult<BenchEnv> {
    let env = BenchEnv::new()?;
    env.run("baem gen large --out large")?;
    let sparse = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/large/accepted/sparse.cpp");
    let sparse = fs::read_to_string(sparse)?;
    env.write("right.cpp", &sparse)?;
    env.write("short.cpp", &sparse.replace("<< second", "<< second - 1"))?;
    env.write("late.cpp", &sparse.replace("!= due", "!= due + 1"))?;
    env.write("one.c", "int main() { getchar(); puts(\"1\"); }")?;
    Ok(env)
}

/// Prints the time to grade a wrong solver as a fraction of its budget, which is two seconds plus
/// ten times the time of `solve`. Builds are cached. The solver's own run time is included.
pub fn wrong_solvers_on_large_cases() -> BenchResult {
    let env = large_env()?;
    env.run("baem gen --family max-n --limits large --count 1 --out one")?;
    println!("share of 2 s + 10 x solve   grade  solve");
    for suite in ["one", "large"] {
        let solve = median_seconds(3, |_| env.run(&format!("baem solve {suite}")))?;
        for solver in ["one.c", "short.cpp", "late.cpp"] {
            let line = format!("baem grade {solver} --cases {suite} --report r");
            let grade = median_seconds(3, |_| env.run_allowing_findings(&line))?;
            let share = grade / (2.0 + 10.0 * solve);
            println!("{share:>25.2} {grade:>6.2}s {solve:>5.2}s  {solver} on {suite}");
        }
    }
    Ok(())
}

/// Interrupts each command at moments spread over the time that it takes, and prints the longest
/// wait for its exit.
pub fn interrupts() -> BenchResult {
    let env = large_env()?;
    env.run("baem gen --family tiny --count 100 --out tiny")?;
    let names: Vec<_> = env.inputs("tiny")?;
    let rows = (0..TABLE_ROWS).map(|row| {
        let case = names[row % names.len()].file_stem().unwrap_or_default();
        format!("s{},{},{}\n", row / names.len(), case.display(), row % 7)
    });
    let table = "solver,case,output\n".to_owned() + &rows.collect::<String>();
    env.write("outputs.csv", &table)?;
    let size = |input: &PathBuf| input.metadata().map_or(0, |metadata| metadata.len());
    let largest = env.inputs("large")?.into_iter().max_by_key(size);
    fs::copy(largest.ok_or("no case")?, env.path("largest.in"))?;
    env.run_allowing_findings("baem grade one.c --cases large --shard 1/1 --report shard")?;

    println!("slowest exit  signals  command");
    for line in [
        "baem gen large --out out",
        "baem gen --family tiny --count 200000 --out out",
        "baem solve large",
        "baem validate large --strict",
        "baem audit large --report out",
        "baem export --cases large --format kattis --out out",
        "baem grade right.cpp short.cpp --cases large --report out",
        "baem diff outputs.csv --cases tiny --report out",
        "baem stress late.cpp --limits large --report out",
        "baem shrink late.cpp largest.in --limits large",
        "baem replay largest.in --limits large",
        "baem merge shard --report out",
        "baem doctor",
    ] {
        let mut slowest = 0.0f64;
        let mut signals = 0;
        let mut max_delay = MAX_SIGNAL_DELAY;
        for round in 0..INTERRUPTS_PER_COMMAND {
            fs::remove_dir_all(env.path("out")).ok();
            // Use multiples of the golden ratio to spread the delays evenly over the run.
            let delay = max_delay.mul_f64((f64::from(round + 1) * 0.618).fract());
            let start = Instant::now();
            let mut baem = env.command(line).spawn()?;
            while start.elapsed() < delay && baem.try_wait()?.is_none() {
                sleep(Duration::from_millis(1));
            }
            if baem.try_wait()?.is_some() {
                max_delay = start.elapsed();
                continue;
            }

            kill_process(Pid::from_child(&baem), Signal::INT)?;
            let signalled = Instant::now();
            let code = baem.wait()?.code();
            let exit_seconds = signalled.elapsed().as_secs_f64();
            // Allow another exit code if the exit was immediate, since the command may have
            // finished before it saw the signal.
            if code != Some(130) && exit_seconds > 0.01 {
                return Err(format!("{line} ended with {code:?}").into());
            }
            if line.contains(" grade ") && !env.path("out/summary.csv").exists() {
                println!("no report yet after {delay:.1?}");
            }
            slowest = slowest.max(exit_seconds);
            signals += 1;
        }
        println!("{slowest:>11.2}s {signals:>8}  {line}");
    }
    Ok(())
}
