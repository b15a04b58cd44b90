//! Running `diff`, which grades saved outputs, on the folders and CSV files that the user names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::collector::{Collector, OutputError};
use super::folder::read_folder;
use super::table::read_table;
use crate::files::encoding::{make_unique, path_text, to_nfc};
use crate::files::read::read_text;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError};
use crate::job::grade::SuiteRuns;
use crate::job::{JobResult, SolverResult};
use crate::progress::{Phase, Progress, WorkError};
use crate::suite::Suite;

/// Grades the outputs under each path. If a path cannot be read, the error is recorded in the
/// result, and the other paths are still graded.
pub fn grade_outputs(
    paths: &[PathBuf],
    suite: Suite,
    progress: &dyn Progress,
) -> Result<JobResult<SuiteRuns>, WorkError> {
    let mut collector = Collector::new(&suite);
    let mut seen = HashSet::new();
    let paths: Vec<_> = paths.iter().filter(|path| seen.insert(*path)).collect();
    progress.begin(Phase::ReadingOutputs, paths.len() as u64);
    let mut source_paths = Vec::new();
    for path in paths {
        progress.check_interrupt()?;
        collector.begin_path(path);
        if let Err(error) = read(path, &mut collector) {
            collector.diagnostics.error(error);
        }
        // Record this path as the source of every solver that was just added.
        source_paths.resize(collector.solvers.len(), path.as_path());
        progress.advance(1);
    }
    // Starting a new path reports how many warnings and errors were omitted for the previous path.
    // Start a dummy path, so that the last real path gets this report too.
    collector.begin_path(Path::new(""));
    progress.check_interrupt()?;
    let mut solvers = collector.solvers;
    let diagnostics = collector.diagnostics;
    make_names_unique(&mut solvers, &source_paths);
    Ok(JobResult::diagnosed(suite, solvers, diagnostics, progress))
}

/// Reads one path as a folder of outputs or as a CSV file. A single output file is an error.
fn read(path: &Path, collector: &mut Collector) -> Result<(), FileError> {
    if path.metadata().at(path)?.is_dir() {
        read_folder(path, collector)
    } else if has_extension(path, "out") || has_extension(path, "ans") {
        Err(FileError::new(path, OutputError::SingleOutput))
    } else {
        read_table(read_text(path)?, path, collector)
    }
}

/// Makes solver names unique. A name that occurs more than once is prefixed with the path it came
/// from.
fn make_names_unique(solvers: &mut [SolverResult<SuiteRuns>], source_paths: &[&Path]) {
    let mut counts = HashMap::new();
    for solver in solvers.iter() {
        *counts.entry(solver.name.clone()).or_insert(0) += 1;
    }
    for (solver, source_path) in solvers.iter_mut().zip(source_paths) {
        if counts[&solver.name] > 1 {
            solver.name = format!("{}:{}", to_nfc(&path_text(source_path)), solver.name);
        }
    }
    make_unique(solvers.iter_mut().map(|solver| &mut solver.name));
}
