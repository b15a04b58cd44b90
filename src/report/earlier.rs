//! Recognises what an earlier run left in a report's folder, so that baem replaces only its own
//! files.

use std::collections::HashSet;
use std::path::Path;

use super::names::{
    ABOUT, CASES, COVERAGE, MISTAKE_COLUMNS, MISTAKES, PAGE, RUNS, STRESS, STRESS_COLUMNS, SUMMARY,
    SUMMARY_COLUMNS,
};
use crate::files::encoding::to_nfc;
use crate::files::read::read_text;
use crate::files::table::Table;
use crate::files::written::WrittenFiles;
use crate::job::grade::Journal;
use crate::job::shard::SHARD_FILE;
use crate::suite::Suite;

/// Identifies a kind of report by the CSV header of the first of its `files`.
struct ReportSignature {
    files: &'static [&'static str],
    /// The leading columns of that header, which are the same in every release.
    columns: &'static [&'static str],
}

const GRADE_REPORT: ReportSignature = ReportSignature {
    files: &[SUMMARY, RUNS, CASES, ABOUT, PAGE, SHARD_FILE],
    columns: SUMMARY_COLUMNS.split_at(10).0,
};
const STRESS_REPORT: ReportSignature = ReportSignature {
    files: &[STRESS, ABOUT, PAGE, SHARD_FILE],
    columns: STRESS_COLUMNS.split_at(9).0,
};
const AUDIT_REPORT: ReportSignature =
    ReportSignature { files: &[MISTAKES, COVERAGE], columns: MISTAKE_COLUMNS.split_at(3).0 };

impl ReportSignature {
    /// Reads the first file of this kind of report, if `folder` has it with the right header.
    fn table_in(&self, folder: &Path) -> Option<Table> {
        let text = read_text(&folder.join(self.files[0])).ok()?;
        Table::find(text, self.columns).ok()?
    }
}

pub fn contains_report(folder: &Path) -> bool {
    // The journal (the file of finished runs) also identifies a report's folder, because a killed
    // job leaves nothing else.
    let marker_files = [WrittenFiles::FILE_NAME, Journal::FILE_NAME];
    let has_marker = marker_files.iter().any(|name| folder.join(name).exists());
    has_marker || !recognised_files(folder).is_empty()
}

/// Returns the names of the tables and pages of the reports in `folder`. The user may have edited
/// or removed some of them.
pub fn recognised_files(folder: &Path) -> Vec<&'static str> {
    [GRADE_REPORT, STRESS_REPORT, AUDIT_REPORT]
        .iter()
        .filter(|signature| signature.table_in(folder).is_some())
        .flat_map(|signature| signature.files)
        .copied()
        .collect()
}

/// Returns the names of the solvers that have a row in the earlier `summary.csv`.
pub fn graded_solvers(folder: &Path) -> Vec<String> {
    let table = GRADE_REPORT.table_in(folder);
    let rows = table.iter().flat_map(Table::rows);
    rows.map(|row| to_nfc(row.cell("solver"))).collect()
}

/// Removes the cases of `suite` from the list of an earlier report's files, so that they are not
/// deleted. This matters when the user grades on that report's counterexamples.
pub fn exclude_suite_files(earlier: &mut WrittenFiles, folder: &Path, suite: &Suite) {
    let inputs_in_use: HashSet<_> =
        suite.cases.iter().filter_map(|case| case.file.as_ref()?.canonicalize().ok()).collect();
    earlier.retain(|file| {
        let input = folder.join(file).with_extension("in").canonicalize();
        !input.is_ok_and(|input| inputs_in_use.contains(&input))
    });
}
