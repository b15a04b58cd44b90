//! Grading outputs that were made elsewhere.

mod case_names;
mod folder;
mod table;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Graded, Grading};
use crate::files::text::{path_text, read_text};
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, pasted};
use crate::judge::{RunResult, Verdict};
use crate::progress::{Progress, WorkError};
use crate::suite::Suite;
use case_names::CaseNames;

/// The endings of an output file. Where a case has several, the earlier one counts.
const OUTPUT_EXTENSIONS: [&str; 3] = ["out", "txt", "ans"];

/// Each path is a folder of outputs or a CSV file.
pub fn grade_outputs(
    paths: &[PathBuf],
    suite: &Suite,
    progress: &dyn Progress,
) -> Result<Grading, WorkError> {
    let mut collector = Collector::new(suite);
    let mut seen = HashSet::new();
    let paths: Vec<_> = paths.iter().filter(|path| seen.insert(*path)).collect();
    progress.begin("reading outputs", paths.len() as u64);
    let mut origins = Vec::new();
    for path in paths {
        progress.check_interrupt()?;
        if let Err(error) = collector.read(path) {
            collector.grading.diagnostics.errors.push(error);
        }
        origins.resize(collector.grading.solvers.len(), path.as_path());
        progress.advance(1);
    }
    tell_namesakes_apart(&mut collector.grading.solvers, &origins);
    Ok(collector.grading)
}

/// The same for a CSV file that has been read.
#[cfg(any(test, fuzzing))]
pub fn grade_table(text: &str, path: &Path, suite: &Suite) -> Grading {
    let mut collector = Collector::new(suite);
    let error = collector.read_table(text, path).err();
    collector.grading.diagnostics.errors.extend(error);
    collector.grading
}

struct Collector<'a> {
    suite: &'a Suite,
    names: CaseNames<'a>,
    grading: Grading,
}

impl<'a> Collector<'a> {
    fn new(suite: &'a Suite) -> Self {
        Self {
            suite,
            names: CaseNames::new(suite.cases.iter().map(|case| case.name.as_str())),
            grading: Grading::default(),
        }
    }

    fn read(&mut self, path: &Path) -> Result<(), FileError> {
        if path.metadata().at(path)?.is_dir() {
            self.read_folder(path);
            Ok(())
        } else if has_extension(path, "out") || has_extension(path, "ans") {
            Err(FileError::new(
                path,
                "is a single output; name the folder that holds it",
            ))
        } else {
            self.read_table(&read_text(path)?, path)
        }
    }

    /// What saving or pasting added to an output is not held against the solver.
    fn compare(&mut self, case: usize, saved: &str) -> RunResult {
        let answer = match self.suite.expected(&self.suite.cases[case]) {
            Ok(answer) => answer,
            Err(error) => return self.unread(error),
        };
        // The answer to another problem may itself look like a comment or a heading.
        match RunResult::compare(&answer, saved.as_bytes()) {
            as_saved if as_saved.passed() => as_saved,
            _ => RunResult::compare(&answer, pasted::tidy(saved).as_bytes()),
        }
    }

    /// An output that cannot be read is bad input, and neither right nor wrong.
    fn unread(&mut self, error: FileError) -> RunResult {
        let run = RunResult::without_output(Verdict::Skipped, error.to_string());
        self.grading.diagnostics.errors.push(error);
        run
    }

    fn add_solver(&mut self, name: String, expected: Verdict, mut runs: HashMap<usize, RunResult>) {
        let missing = || RunResult::without_output(Verdict::Missing, "no output for this case");
        let cases = 0..self.suite.cases.len();
        let runs = cases.map(|case| runs.remove(&case).unwrap_or_else(missing));
        let graded = Graded::new(name, String::new(), expected, runs.collect());
        self.grading.solvers.push(graded);
    }

    fn warn(&mut self, about: FileError) {
        self.grading.diagnostics.warnings.push(about.to_string());
    }
}

/// Two files may each hold a solver of the same name; those get their file in front.
fn tell_namesakes_apart(solvers: &mut [Graded], origins: &[&Path]) {
    let mut bearers = HashMap::new();
    for solver in solvers.iter() {
        *bearers.entry(solver.name.clone()).or_insert(0) += 1;
    }
    for (solver, origin) in solvers.iter_mut().zip(origins) {
        if bearers[&solver.name] > 1 {
            solver.name = format!("{}:{}", path_text(origin), solver.name);
        }
    }
}
