//! Outputs as a CSV of `case,output`, or of `solver,case,output`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::Collector;
use crate::files::atomic::folder_of;
use crate::files::printable::quoted;
use crate::files::table::{Row, Table};
use crate::files::text::path_text;
use crate::files::{FileError, LineError};
use crate::judge::{RunResult, Verdict};

impl Collector<'_> {
    /// Solvers come in the order of their first rows.
    pub(super) fn read_table(&mut self, text: &str, path: &Path) -> Result<(), FileError> {
        let table = Table::parse(text, &["case", "output"]).map_err(|it| it.in_file(path))?;
        let file_name = path_text(path);
        let mut names = Vec::new();
        let mut rows_by_solver: HashMap<&str, Vec<Row>> = HashMap::new();
        for row in table.rows() {
            let name = match table.has_column("solver") {
                true => row.cell("solver"),
                false => &file_name,
            };
            if row.cell("case").is_empty() {
                self.warn(
                    LineError::new(row.line, "passed over: the row names no case").in_file(path),
                );
                continue;
            }
            if name.is_empty() {
                let error = LineError::new(row.line, "the row names no solver");
                self.grading.diagnostics.errors.push(error.in_file(path));
                continue;
            }
            let rows = rows_by_solver.entry(name).or_insert_with(|| {
                names.push(name);
                Vec::new()
            });
            rows.push(row);
        }
        if names.is_empty() {
            return Err(FileError::new(path, "holds no output under its header"));
        }
        let expected = Verdict::expected_in(folder_of(path));
        for name in names {
            let runs = self.grade_rows(&rows_by_solver[name], path);
            self.add_solver(name.to_owned(), expected, runs);
        }
        Ok(())
    }

    fn grade_rows(&mut self, rows: &[Row], path: &Path) -> HashMap<usize, RunResult> {
        let mut first_rows = HashMap::new();
        let mut runs = HashMap::new();
        for row in rows {
            let at_row = |cause: String| LineError::new(row.line, cause).in_file(path);
            let name = row.cell("case");
            let as_number = || self.names.as_typed(&row.numeral("case").ok()?);
            let Some(case) = self.names.as_typed(name).or_else(as_number) else {
                self.warn(at_row(format!("{} matches no case", quoted(name))));
                continue;
            };
            let output = row.numeral("output");
            let run = match first_rows.entry(case) {
                Entry::Vacant(first) => {
                    first.insert((row.line, output.clone()));
                    output.map(|output| self.compare(case, &output))
                }
                Entry::Occupied(first) if first.get().1 == output => continue,
                Entry::Occupied(first) => Err(format!(
                    "case {} has another output on line {}",
                    quoted(name),
                    first.get().0
                )),
            };
            runs.insert(case, run.unwrap_or_else(|cause| self.unread(at_row(cause))));
        }
        runs
    }
}
