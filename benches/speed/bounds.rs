//! What bounds a job on large input: the cost of diagnosis, and the time from Ctrl-C to the exit.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::env::{BenchEnv, BenchResult, median_seconds, seconds};

const INTERRUPTS: u32 = 6;
/// A longer command is interrupted within this time.
const LATEST_SIGNAL: Duration = Duration::from_secs(6);
const TABLE_ROWS: usize = 1_000_000;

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

/// The builds are cached, and the solver's own runs count.
pub fn wrong_solvers_on_large_cases() -> BenchResult {
    let env = large_env()?;
    env.run("baem gen --family max-n --limits large --count 1 --out one")?;
    println!("share of 2 s + 10 x solve   grade  solve");
    for suite in ["one", "large"] {
        let solve = median_seconds(3, |_| env.run(&format!("baem solve {suite}")))?;
        for solver in ["one.c", "short.cpp", "late.cpp"] {
            let line = format!("baem grade {solver} --cases {suite} --report r");
            let grade = median_seconds(3, |_| env.run_to_any_verdict(&line))?;
            let share = grade / (2.0 + 10.0 * solve);
            println!("{share:>25.2} {grade:>6.2}s {solve:>5.2}s  {solver} on {suite}");
        }
    }
    Ok(())
}

/// The moments are spread over the time that the command takes.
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
    let largest = env.inputs("large")?.into_iter();
    let largest = largest.max_by_key(|it| it.metadata().map_or(0, |it| it.len()));
    fs::copy(largest.ok_or("no case")?, env.path("largest.in"))?;
    env.run_to_any_verdict("baem grade one.c --cases large --shard 1/1 --report shard")?;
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
        let (mut slowest, mut signals) = (0.0f64, 0);
        let mut span = LATEST_SIGNAL;
        for round in 0..INTERRUPTS {
            fs::remove_dir_all(env.path("out")).ok();
            // Multiples of the golden ratio spread evenly, whatever their number.
            let moment = span.mul_f64((f64::from(round + 1) * 0.618).fract());
            let (start, mut baem) = (Instant::now(), env.command(line).spawn()?);
            while start.elapsed() < moment && baem.try_wait()?.is_none() {
                sleep(Duration::from_millis(1));
            }
            if baem.try_wait()?.is_some() {
                span = start.elapsed();
                continue;
            }
            kill_process(Pid::from_child(&baem), Signal::INT)?;
            let mut code = None;
            let waited = seconds(|| Ok(baem.wait().map(|it| code = it.code())?))?;
            // One that was about to end may have ended by itself.
            if code != Some(130) && waited > 0.01 {
                return Err(format!("{line} ended with {code:?}").into());
            }
            if line.contains(" grade ") && !env.path("out/summary.csv").exists() {
                println!("no report yet after {moment:.1?}");
            }
            (slowest, signals) = (slowest.max(waited), signals + 1);
        }
        println!("{slowest:>11.2}s {signals:>8}  {line}");
    }
    Ok(())
}
