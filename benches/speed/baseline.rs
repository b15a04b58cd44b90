//! Compares the speed of this build with that of a *baseline*: another baem binary, such as a
//! release. The variable `BAEM_BASELINE` gives the path of the baseline.

use std::fs;

use crate::class::write_class;
use crate::env::{BenchEnv, BenchResult, median, seconds};
use crate::grading::languages;

const WRONG_SOLVER: &str =
    include_str!("../../examples/solvers/wrong_answer/stops_at_last_turn.py");

/// The workloads, as (name, arguments, number of rounds). `OUT` is replaced with a new folder for
/// each run.
#[rustfmt::skip]
const WORKLOADS: [(&str, &str, usize); 8] = [
    ("c++, 2,000 cases", "grade main.cpp --cases some --report OUT", 9),
    ("python, 2,000 cases", "grade main.py --cases some --report OUT", 9),
    ("java, 2,000 cases", "grade LastVisit.java --cases some --report OUT", 9),
    ("the class, with builds", "grade class --no-cache --report OUT", 3),
    ("solve, 20,000 cases", "solve many", 21),
    ("gen, 20,000 cases", "gen --family random --count 20000 --out OUT", 5),
    ("gen contest", "gen --out OUT", 15),
    ("stress, a wrong solver", "stress wrong_answer --seed 0 --report OUT", 15),
];

/// Runs each workload with both binaries, and prints the median times and their ratio.
pub fn compare() -> BenchResult {
    let Some(baseline) = std::env::var_os("BAEM_BASELINE") else {
        println!("skipped: BAEM_BASELINE names no binary");
        return Ok(());
    };
    let env = BenchEnv::new()?;
    fs::copy(baseline, env.path("baseline"))?;
    write_class(&env)?;
    for language in languages()? {
        env.write(language.file, language.source)?;
    }
    env.write("wrong_answer/a.py", WRONG_SOLVER)?;
    env.run("baem gen --family random --count 2000 --out some")?;
    env.run("baem gen --family random --count 20000 --out many")?;

    // The baseline runs twice per round. The ratio between its two times estimates the noise.
    let baseline = env.path("baseline").display().to_string();
    let binaries = ["baem", &baseline, &baseline];
    println!("median seconds            this  baseline   ratio   noise");
    for (number, (name, arguments, rounds)) in WORKLOADS.into_iter().enumerate() {
        let mut times = [const { Vec::new() }; 3];
        for round in 0..rounds {
            // Rotate the order each round, so that no binary always runs first.
            for index in (round..round + 3).map(|turn| turn % 3) {
                let arguments = arguments.replace("OUT", &format!("{number}-{round}-{index}"));
                let line = format!("{} {arguments}", binaries[index]);
                times[index].push(seconds(|| env.run_allowing_findings(&line))?);
            }
        }
        let [current_time, baseline_time, baseline_repeat_time] = times.map(median);
        let ratio = current_time / baseline_time;
        let noise = baseline_repeat_time / baseline_time;
        println!("{name:<22} {current_time:>7.3} {baseline_time:>9.3} {ratio:>7.2} {noise:>7.2}");
    }
    Ok(())
}
