//! Measures how long `baem stress` takes to find a *patch*, a small change that repairs a wrong
//! solver. Compares that with the time to find only the cause of the failure. Each solver has one
//! *slip*, a small mistake that is typical of learners. `BAEM_WRONG_SOLVERS` may name a folder of
//! further solvers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::env::{BenchEnv, BenchResult, median, seconds};

#[derive(Deserialize)]
struct Slip {
    name: String,
    right: String,
    wrong: String,
}

/// The seconds that `stress` took for each patched solver in one group of languages.
#[derive(Default)]
struct Timings {
    to_cause: Vec<f64>,
    to_patch: Vec<f64>,
}

pub fn time_to_patch() -> BenchResult {
    let env = BenchEnv::new()?;
    let mut solvers = write_wrong_solvers(&env)?;
    if let Some(folder) = std::env::var_os("BAEM_WRONG_SOLVERS") {
        for entry in fs::read_dir(fs::canonicalize(folder)?)? {
            solvers.push(entry?.path());
        }
    }

    println!("cause (s)  patch (s)  solver");
    let mut timings: BTreeMap<&str, Timings> = BTreeMap::new();
    for solver in &solvers {
        let stress = |flag: &str| {
            seconds(|| {
                let mut command = env.command("baem stress --seed 0 --no-cache --report report");
                command.arg(flag).arg(solver).status()?;
                Ok(())
            })
        };
        let to_cause = stress("--no-patch")?;
        let to_patch = stress("--patch")?;
        let name = solver.file_name().unwrap_or_default().to_string_lossy();
        if !env.path("report/patches").is_dir() {
            println!("{to_cause:>9.1}  {:>9}  {name}", "none");
            continue;
        }
        println!("{to_cause:>9.1}  {to_patch:>9.1}  {name}");
        let is_script = name.ends_with(".py") || name.ends_with(".js");
        let group = timings
            .entry(if is_script { "Python, JavaScript" } else { "C, C++, Java" })
            .or_default();
        group.to_cause.push(to_cause);
        group.to_patch.push(to_patch);
        fs::remove_dir_all(env.path("report"))?;
    }

    for (languages, Timings { to_cause, to_patch }) in timings {
        let count = to_patch.len();
        let to_cause = median(to_cause);
        let to_patch = median(to_patch);
        println!(
            "{languages}: {count} patches; medians {to_cause:.1} s to the cause and {to_patch:.1} s to the patch, a ratio of {:.1}",
            to_patch / to_cause
        );
    }
    Ok(())
}

/// Writes a wrong solver for each slip in `slips.toml`, each in a folder of its own.
fn write_wrong_solvers(env: &BenchEnv) -> BenchResult<Vec<PathBuf>> {
    let by_solver: BTreeMap<PathBuf, Vec<Slip>> =
        toml::from_str(include_str!("../../tests/fixtures/slips.toml"))?;
    let mut solver_paths = Vec::new();
    for (path, slips) in by_solver {
        let right = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path))?;
        let extension = path.extension().unwrap_or_default().display();
        for slip in slips {
            let name = format!("{}/{}.{extension}", solver_paths.len(), slip.name);
            env.write(&name, &right.replacen(&slip.right, &slip.wrong, 1))?;
            solver_paths.push(env.path(&name));
        }
    }
    Ok(solver_paths)
}
