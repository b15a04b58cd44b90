//! Adding counterexamples to an existing suite, for `stress --add-to`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::subtask_table::limits_of_folder;
use super::{
    ANSWER_EXTENSION, INPUT_EXTENSION, Listing, Manifest, PackageReader, ProblemMark,
    SUBTASKS_FILE, SuiteError,
};
use crate::files::atomic::{self, Owner};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::written::sha256;
use crate::files::{AtPath, FileError};
use crate::problem::{Input, Limits, Problem};
use crate::subtask::Subtask;
use crate::text::messages;

const NAME_PREFIX: &str = "stress-";
const HASH_DIGITS: usize = 8;

messages! {
    enum AdditionError {
        /// The suite was generated for Snake, but the new cases belong to a user's own problem.
        SuiteOfSnake,
    }
}

/// A suite that has been checked and is ready to take more cases.
pub struct Addition {
    folder: PathBuf,
    /// The limits of the suite, if its subtasks or its manifest state any.
    pub limits: Option<Limits>,
    /// What the suite held before anything was added.
    listing: Listing,
}

impl Addition {
    /// Checks that the suite in `folder` can take cases of `problem`. A missing folder is made only
    /// when a case is added. `asked` is the value of `--limits`.
    pub fn to(
        folder: &Path,
        problem: &dyn Problem,
        asked: Option<Limits>,
        read_package: PackageReader,
    ) -> Result<Self, FileError> {
        Draft::shared(folder)?;

        // Use `--limits` only to widen the suite's limits. Narrow limits select which cases to try,
        // and must not narrow the subtasks.
        let widened_limits = asked.filter(|&asked| !Limits::BOJ.allow(asked));
        let widened_limits = widened_limits.map(|asked| asked.union(Limits::BOJ));
        let listing = Listing::of(&[folder.to_owned()], widened_limits, read_package);
        listing.require_problem(problem.identity())?;
        let is_generated = Manifest::find_in(folder, &Storage::Disk)?.is_some();
        if problem.identity().is_some() && is_generated && !listing.has_marks() {
            return Err(FileError::new(folder, AdditionError::SuiteOfSnake));
        }
        let table = folder.join(SUBTASKS_FILE);
        if let Some(error) = listing.errors.first().filter(|_| table.exists()) {
            return Err(error.clone());
        }
        if listing.is_package {
            return Err(FileError::new(folder, SuiteError::CannotAddToPackage));
        }

        let subtask_limits = listing.subtasks.0.iter().map(|subtask| subtask.definition.limits);
        let subtask_limits =
            subtask_limits.reduce(Limits::union).or_else(|| limits_of_folder(folder));
        let limits = subtask_limits.or(Manifest::limits_in(folder, &Storage::Disk)?);
        Ok(Self { folder: folder.to_owned(), limits, listing })
    }

    pub fn has_cases(&self) -> bool {
        !self.listing.cases.is_empty()
    }

    /// Writes each case into the narrowest subtasks whose limits allow it, unless the subtask has
    /// the case already. Wider subtasks include the cases of narrower ones. A case that fits no
    /// subtask, or is not an input of Snake, goes into the suite's top folder. Returns the paths of
    /// the new inputs. No existing case is replaced.
    pub fn add<'a>(
        &self,
        cases: impl Iterator<Item = &'a Input>,
        problem: &dyn Problem,
    ) -> Result<Vec<PathBuf>, FileError> {
        let subtasks = &self.listing.subtasks;
        let existing_hashes = self.case_hashes(problem)?;
        let mut seen = HashSet::new();
        let mut added = Vec::new();

        for case in cases.filter(|&case| seen.insert(hash_of(case))) {
            let hash = Some(hash_of(case));
            let mut narrowest: Vec<_> = subtasks.narrowest_allowing(case).collect();
            // A subtask's limits describe Snake's inputs, so they cannot place any other input.
            narrowest.retain(|_| problem.has_snake_inputs());
            if narrowest.is_empty() && !existing_hashes.contains(&hash) {
                added.push(write(case, problem, &self.folder)?);
            }
            for subtask in narrowest {
                if subtasks
                    .required_cases(subtask)
                    .iter()
                    .all(|&index| existing_hashes[index] != hash)
                {
                    added.push(write(case, problem, &self.folder_of(subtask))?);
                }
            }
        }
        if let Some(identity) = problem.identity().filter(|_| !added.is_empty()) {
            ProblemMark::write(&self.folder, identity)?;
        }
        Ok(added)
    }

    /// Returns the hash of each case in the listing, or None for one that cannot be read.
    fn case_hashes(&self, problem: &dyn Problem) -> Result<Vec<Option<String>>, FileError> {
        let hashes = self.listing.cases.iter().map(|file| {
            let case = file.validate(problem)?.required().ok();
            Ok(case.as_ref().map(hash_of))
        });
        hashes.collect()
    }

    /// Returns a subtask's folder. The folder's name is taken from the path of one of the subtask's
    /// cases, since the disk may spell a Korean name in another Unicode form than `subtasks.csv`
    /// does.
    fn folder_of(&self, subtask: &Subtask) -> PathBuf {
        let spelling = subtask.cases.first().and_then(|&index| {
            self.listing.cases[index].path.strip_prefix(&self.folder).ok()?.iter().next()
        });
        self.folder.join(spelling.unwrap_or(subtask.definition.name.as_ref()))
    }
}

/// Writes the case and its answer under a name that is free in `folder`.
fn write(case: &Input, problem: &dyn Problem, folder: &Path) -> Result<PathBuf, FileError> {
    fs::create_dir_all(folder).at(folder)?;
    let hash = hash_of(case);
    let mut names = (HASH_DIGITS..=hash.len()).map(|digits| {
        let name = format!("{NAME_PREFIX}{}", &hash[..digits]);
        [INPUT_EXTENSION, ANSWER_EXTENSION].map(|end| folder.join(format!("{name}.{end}")))
    });
    let free_paths = names.find(|files| files.iter().all(|file| file.symlink_metadata().is_err()));
    let [input, answer] = free_paths.ok_or(SuiteError::NoFreeName).at(folder)?;

    // The answer is written first, so that no case is ever without one.
    let answer_text = problem.answer_file(&problem.answer(case).at(&input)?);
    atomic::write(&answer, answer_text.as_bytes(), Owner::User)?;
    atomic::write(&input, &case.to_bytes(), Owner::User)?;
    Ok(input)
}

fn hash_of(case: &Input) -> String {
    sha256(&case.to_bytes())
}
