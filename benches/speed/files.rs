//! Compares the time of `baem solve` with that of `cat`, and the time of `baem gen` with that of
//! `cp -r`, on the same files.

use crate::env::{BenchEnv, BenchResult, median_seconds, run_checked};

const CASES: usize = 20_000;
const ROUNDS: usize = 7;

pub fn solve_and_gen() -> BenchResult {
    let env = BenchEnv::new()?;
    // Each round writes a suite into a folder that is named after the round number. The later steps
    // use the first of these folders, `0`.
    let generate =
        |round| env.run(&format!("baem gen --family random --count {CASES} --out {round}"));
    let generating = median_seconds(ROUNDS, generate)?;
    let copying = median_seconds(ROUNDS, |round| env.run(&format!("cp -r 0 copy-{round}")))?;

    let inputs = env.inputs("0")?;
    let names: Vec<_> = inputs.iter().filter_map(|input| input.file_name()).collect();
    let solving = median_seconds(ROUNDS, |_| env.run("baem solve 0"))?;
    let reading = median_seconds(ROUNDS, |_| {
        run_checked(env.command("cat").current_dir(env.path("0")).args(&names))
    })?;

    for (subcommand, seconds, system_tool, tool_seconds) in
        [("solve", solving, "cat", reading), ("gen", generating, "cp -r", copying)]
    {
        let ratio = seconds / tool_seconds;
        println!(
            "{CASES} cases: {subcommand} {seconds:.3} s, {system_tool} {tool_seconds:.3} s, ratio {ratio:.2}"
        );
    }
    Ok(())
}
