//! Compares the time that `baem stress` takes on a wrong Python solver with the time to run an
//! empty Python program 200 times. Also measures how much time diagnosis adds to grading a class.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::class::write_class;
use crate::env::{BenchEnv, BenchResult, median_seconds, real_python, run_checked};

const EMPTY_STARTS: u32 = 200;
const ROUNDS: usize = 3;
const WRONG_SOLVER_FOLDERS: [&str; 3] =
    ["examples/solvers/wrong_answer", "tests/fixtures/mistakes", "tests/fixtures/faults"];

pub fn wrong_python_solvers() -> BenchResult {
    let python = real_python()?;
    let empty_starts_time = median_seconds(ROUNDS, |_| {
        for _ in 0..EMPTY_STARTS {
            run_checked(Command::new(&python).args(["-c", "pass"]))?;
        }
        Ok(())
    })?;
    println!("{EMPTY_STARTS} plain starts take {empty_starts_time:.2} s\n\nratio  solver");
    for folder in WRONG_SOLVER_FOLDERS {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))?;
        let mut solvers: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        solvers.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
        solvers.sort();
        for solver in solvers {
            let ratio = median_seconds(ROUNDS, |_| stress(&solver))? / empty_starts_time;
            let name = solver.file_name().unwrap_or_default().display();
            println!("{ratio:>5.2}  {folder}/{name}");
        }
    }
    Ok(())
}

/// Grades the class together with the wrong solvers of the tests, and prints the time that
/// diagnosis and the sanitizers add.
pub fn class_with_wrong_solvers() -> BenchResult {
    let env = BenchEnv::new()?;
    write_class(&env)?;
    let mut grade = env.command("baem grade class --report report --verbose");
    grade.args(
        WRONG_SOLVER_FOLDERS.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)),
    );
    let log = String::from_utf8(grade.stderr(Stdio::piped()).output()?.stderr)?;

    let seconds_of = |name: &str| {
        let mut times = log.lines().filter_map(|line| line.split_once(&format!("] {name} took ")));
        times.next().map_or(Ok(0.0), |(_, time)| time.trim_end_matches(" s").parse::<f64>())
    };
    let grading = seconds_of("grading")?;
    let diagnosing = seconds_of("diagnosing")?;
    let sanitizing = seconds_of("running sanitizers")?;
    println!(
        "grading {grading:.1} s; diagnosis adds {:.3} of that, and sanitizers {:.3}",
        diagnosing / grading,
        sanitizing / grading
    );
    Ok(())
}

fn stress(solver: &Path) -> BenchResult {
    let env = tempfile::tempdir()?;
    Command::new(env!("CARGO_BIN_EXE_baem"))
        .args(["stress", "--seed", "0", "--no-cache", "--no-patch", "--report", "report"])
        .arg(solver)
        .current_dir(&env)
        .stdout(Stdio::null())
        .status()?;
    assert!(env.path().join("report/counterexamples").is_dir());
    Ok(())
}
