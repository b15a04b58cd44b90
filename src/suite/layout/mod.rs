//! Reading what a suite's own files say of it: where its cases are, its limits and its subtasks.
//! That is a `subtasks.csv`, or the settings of a judge's package.

mod cms;
mod dmoj;
mod fps;
mod hydro;
mod kattis;
mod notes;
mod polygon;
mod source;
mod table;

use std::path::Path;

use crate::files::FileError;
pub use fps::unpack_fps;
pub use notes::{limits_note, subtask_note};
pub use source::{LayoutError, Source, SuiteLayout};
pub use table::{SUBTASKS_FILE, limits_of_folder, subtasks_table};

type LayoutReader = fn(&Source, &Path) -> Result<SuiteLayout, FileError>;

/// The file that marks each kind of package.
const PACKAGES: [(&str, LayoutReader); 6] = [
    ("init.yml", dmoj::read),
    ("config.yaml", hydro::read),
    ("testdata/config.yaml", hydro::read),
    ("task.yaml", cms::read),
    ("problem.yaml", kattis::read),
    ("problem.xml", polygon::read),
];

/// Fails only for a bad `subtasks.csv`. Another tool's file may have the name of a judge's.
pub fn read_layout(source: &Source) -> Result<SuiteLayout, FileError> {
    let found = |name: &str| Some(source.root.join(name)).filter(|it| source.storage.holds(it));
    if let Some(file) = found(SUBTASKS_FILE) {
        return table::read(source, &file);
    }
    let package = (PACKAGES.iter()).find_map(|(name, read)| Some(read(source, &found(name)?)));
    let mut layout = package.transpose().unwrap_or_else(|mut error| {
        error.cause = LayoutError::Ignored(error.cause).into();
        let warnings = vec![error];
        Some(SuiteLayout { warnings, ..SuiteLayout::default() })
    });
    let layout = layout.get_or_insert_default();
    if layout.cases.is_empty() && source.inputs().next().is_none() {
        layout.cases = [cms::cases(source), polygon::cases(source)].concat();
    }
    Ok(std::mem::take(layout))
}
