//! Recognising the files of an earlier report, so that only those are replaced and never the user's
//! own.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::names::{
    ABOUT, CASES, COUNTEREXAMPLES, COVERAGE, INPUTS, MISTAKE_COLUMNS, MISTAKES, PAGE, RUNS, STRESS,
    STRESS_COLUMNS, SUMMARY, SUMMARY_COLUMNS, kept_input,
};
use crate::files::FileError;
use crate::files::atomic::remove_if_present;
use crate::files::read::read_text;
use crate::files::table::{Row, Table};
use crate::job::grade::Journal;
use crate::job::shard::SHARD_FILE;
use crate::suite::Suite;

/// A kind of report, recognised by the header of its first file.
struct Kind {
    files: &'static [&'static str],
    /// The columns that every release writes.
    columns: &'static [&'static str],
    /// The folder in which it keeps cases, and the files there that a row names.
    kept: Option<(&'static str, NamedFiles)>,
}

type NamedFiles = fn(Row) -> Vec<PathBuf>;

const KINDS: [Kind; 3] = [
    Kind {
        files: &[SUMMARY, RUNS, CASES, ABOUT, PAGE, SHARD_FILE],
        columns: SUMMARY_COLUMNS.split_at(10).0,
        kept: Some((INPUTS, |row| {
            vec![kept_input(row.cell("first_failed_case"))]
        })),
    },
    Kind {
        files: &[STRESS, ABOUT, PAGE, SHARD_FILE],
        columns: STRESS_COLUMNS.split_at(9).0,
        kept: Some((COUNTEREXAMPLES, |row| {
            let input = Path::new(row.cell("counterexample"));
            vec![input.into(), input.with_extension("ans")]
        })),
    },
    Kind {
        files: &[MISTAKES, COVERAGE],
        columns: MISTAKE_COLUMNS.split_at(3).0,
        kept: None,
    },
];

impl Kind {
    fn table_in(&self, folder: &Path) -> Option<Table> {
        let text = read_text(&folder.join(self.files[0])).ok()?;
        Table::find(&text, self.columns).ok()?
    }
}

/// The files of the reports in `folder`, except the cases that they keep.
pub fn earlier_files(folder: &Path) -> Vec<&'static str> {
    let present = KINDS.iter().filter(|kind| kind.table_in(folder).is_some());
    // A job that was killed leaves only its journal.
    let journal = Some(Journal::FILE_NAME).filter(|name| folder.join(name).exists());
    let files = present.flat_map(|kind| kind.files).copied();
    files.chain(journal).collect()
}

/// Removes the cases that an earlier report kept, unless they are the suite of this one.
pub fn remove_kept_cases(folder: &Path, suite: Option<&Suite>) -> Result<(), FileError> {
    let cases = suite.iter().flat_map(|suite| &suite.cases);
    let files = cases.filter_map(|case| case.file.as_ref()?.canonicalize().ok());
    let in_use: HashSet<_> = files.collect();
    let is_in_use = |file: &Path| {
        let input = file.with_extension("in").canonicalize();
        input.is_ok_and(|real| in_use.contains(&real))
    };
    for kind in &KINDS {
        let Some(((subfolder, named_by), table)) = kind.kept.zip(kind.table_in(folder)) else {
            continue;
        };
        let named = table.rows().flat_map(named_by);
        let named: HashSet<_> = named.map(|file| folder.join(file)).collect();
        // The folder's entries are listed, so that no row can name a file outside it.
        let entries = fs::read_dir(folder.join(subfolder)).into_iter().flatten();
        for file in entries.flatten().map(|entry| entry.path()) {
            if named.contains(&file) && !is_in_use(&file) {
                remove_if_present(&file)?;
            }
        }
        // This fails, as intended, if the folder is not empty.
        fs::remove_dir(folder.join(subfolder)).ok();
    }
    Ok(())
}
