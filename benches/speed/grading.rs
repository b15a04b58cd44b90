//! Compares the speed of `baem grade` with that of `oj test`, from online-judge-tools. Also
//! measures the *floor*, which is the time just to start the solver on each case and wait for it,
//! without checking its output.

use std::fs::{self, File};
use std::process::Command;

use rayon::prelude::*;

use crate::env::{BenchEnv, BenchResult, median_seconds, real_python, run_checked, seconds};

const CASES: usize = 2000;

/// A correct solver, with build and run commands that use the same flags as baem. `NAME` in a
/// command is replaced with the solver's folder.
pub struct Language {
    pub file: &'static str,
    pub source: &'static str,
    build: Option<&'static str>,
    run: String,
}

pub fn languages() -> BenchResult<[Language; 4]> {
    let python = real_python()?;
    Ok([
        Language {
            file: "main.cpp",
            source: include_str!("../../examples/solvers/accepted/sparse.cpp"),
            build: Some("g++ -O2 -std=gnu++17 -static -o NAME/main NAME/main.cpp"),
            run: "NAME/main".into(),
        },
        Language {
            file: "main.py",
            source: include_str!("../../examples/solvers/accepted/scan.py"),
            build: None,
            run: format!("{python} NAME/main.py"),
        },
        Language {
            file: "LastVisit.java",
            source: include_str!("../../examples/solvers/accepted/LastVisit.java"),
            build: Some(
                "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -d NAME NAME/LastVisit.java",
            ),
            run: "java -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -cp NAME LastVisit".into(),
        },
        Language {
            file: "main.js",
            source: include_str!("class/solver.js"),
            build: None,
            run: "node NAME/main.js".into(),
        },
    ])
}

impl Language {
    /// Builds the solver in `folder`, and returns the command that runs it.
    fn build_in(&self, env: &BenchEnv, folder: &str) -> BenchResult<String> {
        let folder = env.path(folder).display().to_string();
        if let Some(build) = self.build {
            env.run(&build.replace("NAME", &folder))?;
        }
        Ok(self.run.replace("NAME", &folder))
    }
}

/// Times the solver named `file` under baem, under `oj` and alone, and prints the runs per second.
pub fn one_solver_on_many_cases(file: &str) -> BenchResult {
    let env = env_with_suite(&format!("--family random --count {CASES}"))?;
    let inputs = env.inputs("cases")?;
    println!("runs a second on {CASES} cases     baem       oj    floor  baem/oj  baem/floor");
    for language in languages()?.iter().filter(|language| language.file == file) {
        let source = format!("solver/{}", language.file);
        env.write(&source, language.source)?;
        let run = language.build_in(&env, "solver")?;
        // Only the first round compiles the solver. Taking the median discards that slow round.
        let grade = format!("baem grade {source} --cases cases --report report");
        let baem = median_seconds(5, |_| env.run(&grade))?;
        let oj = seconds(|| run_checked(&mut oj_test(&env, &run)))?;
        let floor = seconds(|| {
            let started = inputs.par_iter().try_for_each(|input| {
                let start = || run_checked(env.command(&run).stdin(File::open(input)?));
                start().map_err(|error| error.to_string())
            });
            Ok(started?)
        })?;
        let [baem, oj, floor] = [baem, oj, floor].map(|seconds| CASES as f64 / seconds);
        println!(
            "{:<28}{baem:>8.0} {oj:>8.0} {floor:>8.0} {:>8.1} {:>11.2}",
            language.file,
            baem / oj,
            baem / floor
        );
    }
    Ok(())
}

/// Makes a scratch folder with the suite `cases`, which `baem gen` writes from the arguments in
/// `recipe`. The answer files are renamed to `*.out`, as `oj` requires.
pub fn env_with_suite(recipe: &str) -> BenchResult<BenchEnv> {
    let env = BenchEnv::new()?;
    env.run(&format!("baem gen {recipe} --out cases"))?;
    fs::remove_file(env.path("cases/manifest.csv"))?;
    for input in env.inputs("cases")? {
        fs::rename(input.with_extension("ans"), input.with_extension("out"))?;
    }
    Ok(env)
}

/// Returns an `oj test` command that runs the command line `run` on the suite `cases`, in parallel.
pub fn oj_test(env: &BenchEnv, run: &str) -> Command {
    let jobs = rayon::current_num_threads();
    let mut command = env.command(&format!("oj test -d cases -j {jobs} -c"));
    command.arg(run);
    command
}
