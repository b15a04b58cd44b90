//! Reading saved outputs for `diff` from a CSV of `case,output` or `solver,case,output`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::collector::{Collector, OutputError};
use crate::files::atomic::folder_of;
use crate::files::encoding::path_text;
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::judge::RunResult;
use crate::submissions::expected_verdict;
use crate::text::{Message, quoted};

/// Solvers come in the order of their first rows.
pub fn read_table(text: &str, path: &Path, collector: &mut Collector) -> Result<(), FileError> {
    let table = Table::parse(text, &["case", "output"]).map_err(|it| it.in_file(path))?;
    let (file_name, mut names) = (path_text(path), Vec::new());
    let mut rows_by_solver: HashMap<&str, Vec<Row>> = HashMap::new();
    for row in table.rows() {
        let name = match table.has_column("solver") {
            true => row.cell("solver"),
            false => &file_name,
        };
        if row.cell("case").is_empty() {
            (collector.diagnostics).warn(at(row, path, OutputError::RowWithoutCase));
        } else if name.is_empty() {
            (collector.diagnostics).error(at(row, path, OutputError::RowWithoutSolver));
        } else {
            let rows = rows_by_solver.entry(name).or_default();
            names.extend(rows.is_empty().then_some(name));
            rows.push(row);
        }
    }
    if names.is_empty() {
        return Err(FileError::new(path, OutputError::NoRows));
    }
    let expected = expected_verdict(folder_of(path));
    for name in names {
        let runs = grade_rows(&rows_by_solver[name], path, collector);
        collector.add_solver(name.to_owned(), expected, runs);
    }
    Ok(())
}

fn grade_rows(rows: &[Row], path: &Path, collector: &mut Collector) -> HashMap<usize, RunResult> {
    let (mut first_rows, mut runs) = (HashMap::new(), HashMap::new());
    for &row in rows {
        let (name, names) = (row.cell("case"), &collector.names);
        let as_number = || names.as_typed(&row.numeral("case").ok()?);
        let Some(case) = names.as_typed(name).or_else(as_number) else {
            (collector.diagnostics).warn(at(
                row,
                path,
                OutputError::RowMatchesNoCase(quoted(name)),
            ));
            continue;
        };
        let output = row.numeral("output");
        let saved = match first_rows.entry(case) {
            Entry::Vacant(first) => {
                first.insert((row.line, output.clone()));
                output.map_err(|cause| at(row, path, cause))
            }
            Entry::Occupied(first) if first.get().1 == output => continue,
            Entry::Occupied(first) => {
                let (case, line) = (quoted(name), first.get().0);
                Err(at(row, path, OutputError::SecondRow { case, line }))
            }
        };
        runs.insert(case, collector.judge(case, saved));
    }
    runs
}

fn at(row: Row, path: &Path, cause: impl Into<Message>) -> FileError {
    LineError::new(row.line, cause).in_file(path)
}
