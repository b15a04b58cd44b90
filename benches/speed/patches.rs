//! Times `baem stress` from its start to a patch, on solvers with learners' slips, and the same
//! without the search. `BAEM_WRONG_SOLVERS` may name a folder of further solvers.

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

/// The times of the solvers of one group of languages that got a patch.
#[derive(Default)]
struct Timings {
    to_cause: Vec<f64>,
    to_patch: Vec<f64>,
}

pub fn time_to_patch() -> BenchResult {
    let env = BenchEnv::new()?;
    let mut solvers = write_drafts(&env)?;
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

/// Writes a solver for each slip of the tests, each in a folder of its own.
fn write_drafts(env: &BenchEnv) -> BenchResult<Vec<PathBuf>> {
    let by_solver: BTreeMap<PathBuf, Vec<Slip>> =
        toml::from_str(include_str!("../../tests/fixtures/slips.toml"))?;
    let mut drafts = Vec::new();
    for (path, slips) in by_solver {
        let right = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path))?;
        let extension = path.extension().unwrap_or_default().display();
        for slip in slips {
            let name = format!("{}/{}.{extension}", drafts.len(), slip.name);
            env.write(&name, &right.replacen(&slip.right, &slip.wrong, 1))?;
            drafts.push(env.path(&name));
        }
    }
    Ok(drafts)
}
