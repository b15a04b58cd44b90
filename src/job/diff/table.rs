//! Reading saved outputs for `diff` from a CSV file with the columns `case,output` or
//! `solver,case,output`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::collector::{Collector, OutputError};
use crate::files::atomic::folder_of;
use crate::files::encoding::{path_text, to_nfc};
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::judge::{RunResult, Verdict};
use crate::submissions::Expected;
use crate::text::{Message, quoted};

/// The first CSV row seen for a solver and case, kept to detect conflicting duplicates.
struct FirstRow {
    case: u32,
    line: u32,
    result: Arc<RunResult>,
}

struct SolverRows {
    name: String,
    /// Sorted by case index, for binary search.
    rows: Vec<FirstRow>,
}

/// Grades the outputs in a CSV. Its solvers are added in the order of their first rows.
pub fn read_table(text: String, path: &Path, collector: &mut Collector) -> Result<(), FileError> {
    let table = Table::parse(text, &["case", "output"]).map_err(|error| error.in_file(path))?;
    let file_name = path_text(path);
    let has_solver_column = table.has_column("solver");
    let mut solver_indices = HashMap::new();
    let mut solvers = Vec::new();
    for row in table.rows() {
        let name = to_nfc(if has_solver_column { row.cell("solver") } else { &file_name });
        if row.cell("case").is_empty() {
            collector.warn(|| error_at(&row, path, OutputError::RowWithoutCase));
        } else if name.is_empty() {
            collector.error(error_at(&row, path, OutputError::RowWithoutSolver));
        } else {
            let index = *solver_indices.entry(name).or_insert_with_key(|name| {
                solvers.push(SolverRows { name: name.clone(), rows: Vec::new() });
                solvers.len() - 1
            });
            collector.check_capacity(solvers.len())?;
            grade_row(&row, path, &mut solvers[index].rows, collector);
        }
    }
    if solvers.is_empty() {
        return Err(FileError::new(path, OutputError::NoRows));
    }
    // Free the CSV text now to lower peak memory: `add_solver` allocates a result for every case.
    drop(table);
    let expected = Expected::in_folder(folder_of(path));
    for SolverRows { name, rows } in solvers {
        let outputs = rows.into_iter().map(|row| (row.case as usize, row.result));
        collector.add_solver(name, expected, outputs.collect());
    }
    Ok(())
}

/// Grades a row, and adds it to its solver's `first_rows`. If the solver already has a row for the
/// case and the results differ, the conflict is reported and the case gets the verdict `SKIP`.
fn grade_row(row: &Row, path: &Path, first_rows: &mut Vec<FirstRow>, collector: &mut Collector) {
    let name = row.cell("case");
    let names = &collector.names;
    let find_by_number = || names.find_by_cell(&row.numeral("case").ok()?);
    let Some(case) = names.find_by_cell(name).or_else(find_by_number) else {
        return collector.warn(|| error_at(row, path, OutputError::RowMatchesNoCase(quoted(name))));
    };
    let result = judge_output(row, path, case, collector);
    match first_rows.binary_search_by_key(&(case as u32), |first| first.case) {
        Err(index) => {
            first_rows.insert(index, FirstRow { case: case as u32, line: row.line as u32, result });
        }
        Ok(index) if first_rows[index].result == result => {}
        // This row's output is unreadable, which `judge` has already reported as an error.
        Ok(index) if result.verdict == Verdict::Skipped => first_rows[index].result = result,
        Ok(index) => {
            let line = first_rows[index].line as usize;
            let error = error_at(row, path, OutputError::SecondRow { case: quoted(name), line });
            first_rows[index].result = collector.judge(case, Err(error));
        }
    }
}

/// Judges the output in `row`. A spreadsheet may have saved 2770 as `2,770`, so a number is judged
/// in plain digits, unless the answer is written just as the cell is.
fn judge_output(row: &Row, path: &Path, case: usize, collector: &mut Collector) -> Arc<RunResult> {
    let as_saved = row.cell("output");
    let in_plain_digits = row.numeral("output").map_err(|cause| error_at(row, path, cause));
    if in_plain_digits.as_deref().ok() != Some(as_saved) {
        let result = collector.judge(case, Ok(as_saved.to_owned()));
        if result.passed() {
            return result;
        }
    }
    collector.judge(case, in_plain_digits)
}

fn error_at(row: &Row, path: &Path, cause: impl Into<Message>) -> FileError {
    LineError::new(row.line, cause).in_file(path)
}
