//! The names of the files in a report, and the columns of its tables.
//!
//! Users' scripts read these tables, so a new column always goes at the end.

use std::path::{Path, PathBuf};

pub const ABOUT: &str = "about.csv";
pub const PAGE: &str = "report.html";
pub const RESULTS: &str = "results.json";

pub const SUMMARY: &str = "summary.csv";
#[rustfmt::skip]
pub const SUMMARY_COLUMNS: [&str; 16] = [
    "solver", "language", "verdict", "passed", "total", "max_cpu_ms", "max_memory_kib",
    "first_failed_case", "diagnosis", "note", "in_common", "skipped", "score", "model", "line",
    "patch",
];
pub const RUNS: &str = "runs.csv";
#[rustfmt::skip]
pub const RUN_COLUMNS: [&str; 10] = [
    "solver", "case", "verdict", "expected", "actual", "cpu_ms", "wall_ms", "memory_kib", "mode",
    "note",
];
pub const SCORES: &str = "scores.csv";
pub const SCORE_COLUMNS: [&str; 6] =
    ["solver", "subtask", "points", "score", "verdict", "first_failed_case"];
pub const GRADES: &str = "grades.csv";
#[rustfmt::skip]
pub const GRADE_COLUMNS: [&str; 16] = [
    "student", "id", "score", "verdict", "passed", "total", "graded_file", "late", "diagnosis",
    "note", "mark", "held", "same_as", "earned", "penalty", "days_late",
];
pub const REVIEW: &str = "review.csv";
pub const REVIEW_COLUMNS: [&str; 9] =
    ["student", "id", "file", "mark", "comment", "held", "suggested", "detail", "late"];
pub const GRADEBOOK: &str = "gradebook.csv";
pub const SOURCES: &str = "sources";
pub const FEEDBACK: &str = "feedback";
pub const CASES: &str = "cases.csv";
pub const CASE_COLUMNS: [&str; 3] = ["case", "answer", "solvers_failed"];
/// The folder for copies of built-in cases that are some solver's first failure. Built-in cases
/// have no file elsewhere.
pub const INPUTS: &str = "inputs";

/// The folder for the full compiler output of each compile error.
pub const COMPILE_ERRORS: &str = "compile-errors";

/// The folder for the diff of each patch.
pub const PATCHES: &str = "patches";

pub const STRESS: &str = "stress.csv";
#[rustfmt::skip]
pub const STRESS_COLUMNS: [&str; 16] = [
    "solver", "verdict", "runs", "family", "seed", "expected", "actual", "counterexample",
    "diagnosis", "in_common", "note", "found_on", "language", "model", "line", "patch",
];
pub const COUNTEREXAMPLES: &str = "counterexamples";

pub const MISTAKES: &str = "audit.csv";
pub const MISTAKE_COLUMNS: [&str; 6] =
    ["mistake", "caught_by", "first_case", "variant", "status", "subtask"];
pub const COVERAGE: &str = "coverage.csv";
pub const COVERAGE_COLUMNS: [&str; 7] =
    ["group", "goal", "met_by", "first_case", "remedy", "status", "subtask"];

/// Returns the name, without an extension, for a file about the solver at `index`. The name is safe
/// on any file system, and its number keeps solvers with similar names apart.
pub fn solver_file_stem(index: usize, solver: &str) -> String {
    const MAX_CHARACTERS: usize = 40;

    let stem = Path::new(solver).file_stem().unwrap_or_default().to_string_lossy();
    let words: Vec<&str> = stem
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let short_name: String = words.join("-").chars().take(MAX_CHARACTERS).collect();
    format!("{}-{short_name}", index + 1).trim_end_matches('-').to_owned()
}

/// Returns the file name of the report's gradebook when that is a workbook, such as
/// `gradebook.xlsx`.
pub fn workbook_name(extension: &str) -> PathBuf {
    Path::new(GRADEBOOK).with_extension(extension)
}

/// Returns the path, within a report, of the copy of a built-in case.
pub fn built_in_input_path(case_name: &str) -> PathBuf {
    Path::new(INPUTS).join(format!("{case_name}.in"))
}
