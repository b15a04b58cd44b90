//! Times `baem stress` on wrong Python solvers, from its start to the finished report, against
//! 200 starts of the same Python that do nothing.
//!
//!     cargo bench --bench explain

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PLAIN_STARTS: u32 = 200;
const ROUNDS: usize = 3;
const FOLDERS: [&str; 3] = [
    "examples/solvers/wrong_answer",
    "tests/fixtures/mistakes",
    "tests/fixtures/faults",
];

fn main() -> Result<(), Box<dyn Error>> {
    // Not a version manager's shim, which would flatter baem.
    let asked = ["-c", "import sys; print(sys.executable, end='')"];
    let python = String::from_utf8(Command::new("python3").args(asked).output()?.stdout)?;
    let plain = median_seconds(|| {
        for _ in 0..PLAIN_STARTS {
            assert!(
                Command::new(&python)
                    .args(["-c", "pass"])
                    .status()?
                    .success()
            );
        }
        Ok(())
    })?;
    println!("{PLAIN_STARTS} plain starts take {plain:.2} s\n\nratio  solver");
    for folder in FOLDERS {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))?;
        let mut solvers: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        solvers.retain(|path| path.extension().is_some_and(|ending| ending == "py"));
        solvers.sort();
        for solver in solvers {
            let ratio = median_seconds(|| stress(&solver))? / plain;
            let name = solver.file_name().unwrap_or_default().display();
            println!("{ratio:>5.2}  {folder}/{name}");
        }
    }
    Ok(())
}

fn stress(solver: &Path) -> Result<(), Box<dyn Error>> {
    let desk = tempfile::tempdir()?;
    Command::new(env!("CARGO_BIN_EXE_baem"))
        .args(["stress", "--seed", "0", "--no-cache", "--report", "report"])
        .arg(solver)
        .current_dir(&desk)
        .stdout(Stdio::null())
        .status()?;
    assert!(desk.path().join("report/counterexamples").is_dir());
    Ok(())
}

fn median_seconds(work: impl Fn() -> Result<(), Box<dyn Error>>) -> Result<f64, Box<dyn Error>> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok(times[ROUNDS / 2].as_secs_f64())
}
