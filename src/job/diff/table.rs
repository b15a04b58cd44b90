//! Reading saved outputs for `diff` from a CSV of `case,output` or `solver,case,output`.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::collector::{Collector, OutputError};
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, path_text};
use crate::files::table::{Row, Table};
use crate::files::{FileError, LineError};
use crate::judge::{RunResult, Verdict};
use crate::submissions::Expected;
use crate::text::{Message, quoted};

/// The first row of one solver for one case.
struct FirstRow {
    case: u32,
    line: u32,
    result: Arc<RunResult>,
}

/// Solvers come in the order of their first rows.
pub fn read_table(text: String, path: &Path, collector: &mut Collector) -> Result<(), FileError> {
    let table = Table::parse(text, &["case", "output"]).map_err(|it| it.in_file(path))?;
    let (file_name, has_solvers) = (path_text(path), table.has_column("solver"));
    let (mut indices, mut solvers) = (HashMap::new(), Vec::new());
    for row in table.rows() {
        let name = composed(if has_solvers { row.cell("solver") } else { &file_name });
        if row.cell("case").is_empty() {
            collector.warn(|| at(&row, path, OutputError::RowWithoutCase));
        } else if name.is_empty() {
            collector.error(at(&row, path, OutputError::RowWithoutSolver));
        } else {
            let index = *indices.entry(name).or_insert_with_key(|name| {
                solvers.push((name.clone(), Vec::new()));
                solvers.len() - 1
            });
            collector.check_room(solvers.len())?;
            grade_row(&row, path, &mut solvers[index].1, collector);
        }
    }
    if solvers.is_empty() {
        return Err(FileError::new(path, OutputError::NoRows));
    }
    drop(table);
    let expected = Expected::in_folder(folder_of(path));
    for (name, rows) in solvers {
        let outputs = rows.into_iter().map(|it| (it.case as usize, it.result));
        collector.add_solver(name, expected, outputs.collect());
    }
    Ok(())
}

/// `earlier` is sorted by case.
fn grade_row(row: &Row, path: &Path, earlier: &mut Vec<FirstRow>, collector: &mut Collector) {
    let (name, names) = (row.cell("case"), &collector.names);
    let as_number = || names.as_typed(&row.numeral("case").ok()?);
    let Some(case) = names.as_typed(name).or_else(as_number) else {
        return collector.warn(|| at(row, path, OutputError::RowMatchesNoCase(quoted(name))));
    };
    let output = row.numeral("output").map_err(|cause| at(row, path, cause));
    let (result, line) = (collector.judge(case, output), row.line as u32);
    match earlier.binary_search_by_key(&(case as u32), |it| it.case) {
        Err(index) => {
            let case = case as u32;
            earlier.insert(index, FirstRow { case, line, result });
        }
        Ok(index) if earlier[index].result == result => {}
        Ok(index) if result.verdict == Verdict::Skipped => earlier[index].result = result,
        Ok(index) => {
            let (name, line) = (quoted(name), earlier[index].line as usize);
            let error = at(row, path, OutputError::SecondRow { case: name, line });
            earlier[index].result = collector.judge(case, Err(error));
        }
    }
}

fn at(row: &Row, path: &Path, cause: impl Into<Message>) -> FileError {
    LineError::new(row.line, cause).in_file(path)
}
