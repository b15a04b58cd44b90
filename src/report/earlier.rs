//! What a report's folder holds from an earlier run.

use std::collections::HashSet;
use std::path::Path;

use super::names::{
    ABOUT, CASES, COVERAGE, MISTAKE_COLUMNS, MISTAKES, PAGE, RUNS, STRESS, STRESS_COLUMNS, SUMMARY,
    SUMMARY_COLUMNS,
};
use crate::files::encoding::composed;
use crate::files::read::read_text;
use crate::files::table::Table;
use crate::files::written::Written;
use crate::job::grade::Journal;
use crate::job::shard::SHARD_FILE;
use crate::suite::Suite;

/// A kind of report, recognised by the header of its first file.
struct Kind {
    files: &'static [&'static str],
    /// The columns that every release writes.
    columns: &'static [&'static str],
}

const KINDS: [Kind; 3] = [
    Kind {
        files: &[SUMMARY, RUNS, CASES, ABOUT, PAGE, SHARD_FILE],
        columns: SUMMARY_COLUMNS.split_at(10).0,
    },
    Kind { files: &[STRESS, ABOUT, PAGE, SHARD_FILE], columns: STRESS_COLUMNS.split_at(9).0 },
    Kind { files: &[MISTAKES, COVERAGE], columns: MISTAKE_COLUMNS.split_at(3).0 },
];

impl Kind {
    fn table_in(&self, folder: &Path) -> Option<Table> {
        let text = read_text(&folder.join(self.files[0])).ok()?;
        Table::find(text, self.columns).ok()?
    }
}

pub fn holds_a_report(folder: &Path) -> bool {
    // A job that was killed leaves only its journal.
    let own = [Written::FILE_NAME, Journal::FILE_NAME];
    own.iter().any(|name| folder.join(name).exists()) || !recognised_files(folder).is_empty()
}

/// The tables and pages of the reports in `folder`, which may have been edited.
pub fn recognised_files(folder: &Path) -> Vec<&'static str> {
    let present = KINDS.iter().filter(|kind| kind.table_in(folder).is_some());
    present.flat_map(|kind| kind.files).copied().collect()
}

/// The solvers that have a row in the earlier `summary.csv`.
pub fn graded_solvers(folder: &Path) -> Vec<String> {
    let table = KINDS[0].table_in(folder);
    let rows = table.iter().flat_map(Table::rows);
    rows.map(|row| composed(row.cell("solver"))).collect()
}

/// Takes the cases of `suite` off the list of an earlier report, so that they are not removed.
pub fn spare_suite(earlier: &mut Written, folder: &Path, suite: &Suite) {
    let files = suite.cases.iter();
    let files = files.filter_map(|case| case.file.as_ref()?.canonicalize().ok());
    let in_use: HashSet<_> = files.collect();
    earlier.retain(|file| {
        let input = folder.join(file).with_extension("in").canonicalize();
        !input.is_ok_and(|real| in_use.contains(&real))
    });
}
