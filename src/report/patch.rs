//! A solver's patch in a report, with its file under `patches/`.

use std::path::{Path, PathBuf};

use super::names::{PATCHES, solver_file_stem};
use crate::patch::Patch;

pub struct PatchRecord {
    /// The path, within the report, of the file that holds the diff.
    pub file: PathBuf,
    pub patch: Patch,
}

impl PatchRecord {
    /// Makes the record for the solver named `solver`, which is at `index` in its job.
    pub fn new(index: usize, solver: &str, patch: &Patch) -> Self {
        let file = Path::new(PATCHES).join(solver_file_stem(index, solver) + ".diff");
        Self { file, patch: patch.clone() }
    }
}
