//! Adding counterexamples to an existing suite, for `stress --add-to`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{ANSWER_EXTENSION, INPUT_EXTENSION, Listing, Manifest, SuiteError};
use crate::files::atomic::{self, Owner};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::written::sha256;
use crate::files::{AtPath, FileError};
use crate::game::{Case, Limits, canonical_answer, solve};

const NAME_PREFIX: &str = "stress-";
const HASH_DIGITS: usize = 8;

pub struct Addition {
    folder: PathBuf,
    /// The limits in the suite's manifest, if it has one.
    pub limits: Option<Limits>,
}

impl Addition {
    /// Checks that the suite is writable. A missing folder is made only when a case is added.
    pub fn to(folder: &Path) -> Result<Self, FileError> {
        Draft::shared(folder)?;
        Ok(Self { folder: folder.to_owned(), limits: Manifest::limits_in(folder, &Storage::Disk)? })
    }

    /// Returns the file of each case that the suite did not have yet. No file is replaced.
    pub fn add<'a>(
        &self,
        cases: impl Iterator<Item = &'a Case>,
    ) -> Result<Vec<PathBuf>, FileError> {
        let listing = Listing::of(std::slice::from_ref(&self.folder), Some(Limits::LARGE));
        let present = listing.cases.iter().flat_map(|file| file.read());
        let mut hashes: HashSet<_> = present.map(|case| hash_of(&case)).collect();
        let new = cases.filter(|case| hashes.insert(hash_of(case)));
        new.map(|case| self.write(case)).collect()
    }

    fn write(&self, case: &Case) -> Result<PathBuf, FileError> {
        fs::create_dir_all(&self.folder).at(&self.folder)?;
        let hash = hash_of(case);
        let mut names = (HASH_DIGITS..=hash.len()).map(|digits| {
            let name = format!("{NAME_PREFIX}{}", &hash[..digits]);
            [INPUT_EXTENSION, ANSWER_EXTENSION].map(|end| self.folder.join(format!("{name}.{end}")))
        });
        let vacant = names.find(|files| files.iter().all(|it| it.symlink_metadata().is_err()));
        let [input, answer] = vacant.ok_or(SuiteError::NoFreeName).at(&self.folder)?;
        // The answer is written first, so that no case is ever without one.
        let answer_text = canonical_answer(solve(case).answer);
        atomic::write(&answer, answer_text.as_bytes(), Owner::User)?;
        atomic::write(&input, case.to_string().as_bytes(), Owner::User)?;
        Ok(input)
    }
}

fn hash_of(case: &Case) -> String {
    sha256(case.to_string().as_bytes())
}
