//! The rows of `manifest.csv` for a user's own problem.
//!
//! baem detects edits to a suite of Snake by generating it again. That does not work for a user's
//! problem, whose solution may have been changed on purpose. So each row also has the hash of the
//! answer.

use std::path::Path;

use super::{EarlierCase, GeneratedCase, Manifest, SuiteFolder, files_of_case};
use crate::files::written::sha256;
use crate::files::{AtPath, FileError};
use crate::problem::{Input, Problem};
use crate::progress::{Progress, WorkError};

pub const OWN_COLUMNS: [&str; 9] =
    ["case", "family", "seed", "size", "sha256", "answer_sha256", "limits", "ranges", "source"];

/// The cells of a row that say how to make its case again. A cell is empty if the case has no such
/// value, such as the seed of a case copied from a file.
#[derive(Default)]
pub struct CaseOrigin {
    pub name: String,
    pub family: String,
    pub seed: String,
    pub size: String,
    pub limits: String,
    pub ranges: String,
    pub source: String,
}

impl GeneratedCase {
    /// Solves a valid `input` of a user's own problem. Errors refer to the path that the input
    /// would have in `folder`.
    pub fn of_own_problem(
        problem: &dyn Problem,
        input: &Input,
        origin: CaseOrigin,
        folder: &Path,
    ) -> Result<Self, FileError> {
        let [input_file, _] = files_of_case(&origin.name);
        let answer = problem.confirm(input).and_then(|()| problem.answer(input));
        let answer = problem.answer_file(&answer.at(&folder.join(input_file))?);
        let input = input.to_bytes();

        let CaseOrigin { name, family, seed, size, limits, ranges, source } = origin;
        let [input_hash, answer_hash] = [&input[..], answer.as_bytes()].map(sha256);
        let row =
            vec![name.clone(), family, seed, size, input_hash, answer_hash, limits, ranges, source];
        Ok(Self { name, input, answer, row })
    }
}

impl Manifest {
    pub fn is_of_own_problem(&self) -> bool {
        self.has_column("answer_sha256")
    }
}

impl SuiteFolder {
    /// Lets the new suite replace the earlier suite of a user's own problem. The hashes in the
    /// earlier `manifest` show which files the user has not edited.
    pub fn allow_replacing_own(
        &mut self,
        manifest: &Manifest,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let rows = manifest.each_case(|_, name, _| Ok(name))?.into_iter().zip(manifest.rows());
        self.allow_replacing(
            &OWN_COLUMNS,
            rows,
            |(name, row)| {
                Ok(EarlierCase {
                    name: name.clone(),
                    input_sha256: row.cell("sha256").to_owned(),
                    answer_sha256: row.cell("answer_sha256").to_owned(),
                    row: OWN_COLUMNS.map(|column| row.cell(column).to_owned()).into(),
                })
            },
            progress,
        )
    }
}
