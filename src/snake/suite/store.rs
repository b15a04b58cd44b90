//! Writing a generated suite into a folder, without overwriting the user's own files there.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::manifest::{CaseOrigin, ManifestRow, ManifestWriter, has_own_cases, stored_row};
use super::own_input::{RunGenerator, own_input};
use super::{Planned, plan_of};
use crate::files::atomic::{Owner, RenameWarning, keep_beside, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::table::Row;
use crate::files::walk::is_empty_folder;
use crate::files::written::{Written, sha256};
use crate::files::{AtPath, FileError};
use crate::progress::{Progress, WorkError};
use crate::snake::game::{Case, canonical_answer, solve_twice};
use crate::snake::generate::{CaseSpec, PlannedCase};
use crate::suite::{ANSWER_EXTENSION, INPUT_EXTENSION, Manifest, SUBTASKS_FILE, SuiteError};

/// How many cases are generated between two writes to the manifest.
const BATCH_SIZE: usize = 512;

/// A folder that is locked for writing a new suite. A failure leaves the folder unchanged.
pub struct SuiteFolder {
    pub path: PathBuf,
    draft: Draft,
    /// The files of an earlier `gen` that may be replaced.
    replaceable: Written,
    /// The case files of the earlier suite that the user has edited since it was generated.
    edited: Vec<PathBuf>,
    had_subtasks: bool,
}

/// A suite that is about to be written.
pub struct NewSuite<'a> {
    /// The cases in order. The list is lazy, because a suite can have a million of them.
    pub cases: Box<dyn Iterator<Item = Planned> + 'a>,
    pub count: u64,
    /// Whether any of `cases` is a setter's own, so that the manifest needs the column `source`.
    pub has_own_cases: bool,
    /// The contents of the subtasks file, if the suite has subtasks.
    pub subtasks: Option<Vec<u8>>,
}

pub(super) struct GeneratedCase {
    /// The SHA-256 of the input.
    sha256: String,
    /// The input and the answer.
    pub files: [GeneratedFile; 2],
    pub row: ManifestRow,
}

pub(super) struct GeneratedFile {
    /// The path within the suite.
    pub path: PathBuf,
    pub text: String,
}

/// The state on disk of a case that an earlier `gen` wrote.
enum EarlierCase {
    /// Each of the case's files is either unmodified or missing.
    Unchanged(Written),
    /// The user has edited this file of the case.
    Edited(PathBuf),
}

impl GeneratedCase {
    /// Makes a planned case for the suite in `folder`. Fails if its hash is pinned and differs.
    fn of(
        planned: &Planned,
        folder: &Path,
        run_generator: RunGenerator,
    ) -> Result<Self, FileError> {
        let generated = match &planned.case {
            PlannedCase::OfFamily(spec) => Self::of_family(spec, folder)?,
            PlannedCase::Own(own) => {
                let case = own_input(own, run_generator)?;
                Self::solved(&case, &own.name, CaseOrigin::of_own_case(own, folder)?, folder)?
            }
        };
        generated.checked_against(planned)
    }

    /// Generates and solves a case. Errors refer to the path that its input would have in `folder`.
    pub fn of_family(spec: &CaseSpec, folder: &Path) -> Result<Self, FileError> {
        let case = spec.case().at(&folder.join(input_file(&spec.name)))?;
        Self::solved(&case, &spec.name, CaseOrigin::of_family(spec), folder)
    }

    fn solved(
        case: &Case,
        name: &str,
        origin: CaseOrigin,
        folder: &Path,
    ) -> Result<Self, FileError> {
        let outcome = solve_twice(case).at(&folder.join(input_file(name)))?;
        let input = case.to_string();
        let hash = sha256(input.as_bytes());
        Ok(Self {
            files: [
                GeneratedFile { path: input_file(name), text: input },
                GeneratedFile { path: answer_file(name), text: canonical_answer(outcome.answer) },
            ],
            row: origin.into_row(case, outcome, hash.clone()),
            sha256: hash,
        })
    }

    fn checked_against(self, planned: &Planned) -> Result<Self, FileError> {
        match &planned.pinned {
            Some(pinned) if !pinned.sha256.eq_ignore_ascii_case(&self.sha256) => {
                Err(pinned.mismatch.clone())
            }
            _ => Ok(self),
        }
    }
}

fn input_file(case_name: &str) -> PathBuf {
    format!("{case_name}.{INPUT_EXTENSION}").into()
}

fn answer_file(case_name: &str) -> PathBuf {
    format!("{case_name}.{ANSWER_EXTENSION}").into()
}

impl SuiteFolder {
    /// Locks the folder against other writers. It must be empty, unless `force` allows an earlier
    /// suite in it to be replaced.
    pub fn claim(path: &Path, force: bool, progress: &dyn Progress) -> Result<Self, WorkError> {
        let mut folder = Self {
            path: path.to_owned(),
            draft: Draft::exclusive(path)?,
            replaceable: Written::default(),
            edited: Vec::new(),
            had_subtasks: false,
        };
        if !force && !is_empty_folder(path)? {
            return Err(FileError::new(path, SuiteError::NotEmpty).into());
        }
        if let Some(manifest) = Manifest::find_in(path, &Storage::Disk)? {
            folder.find_replaceable_files(&manifest, progress)?;
        }
        folder.check_not_user_file(Manifest::FILE_NAME.as_ref())?;
        Ok(folder)
    }

    /// Generates the suite in a draft folder, and then moves it into place.
    pub fn store(
        &self,
        suite: NewSuite,
        run_generator: RunGenerator,
        progress: &dyn Progress,
    ) -> Result<Vec<RenameWarning>, WorkError> {
        let NewSuite { cases, has_own_cases, subtasks, .. } = suite;
        let draft = self.draft.path();
        let manifest_file = File::create(draft.join(Manifest::FILE_NAME)).at(&self.path)?;
        let manifest = ManifestWriter::new(manifest_file, has_own_cases).at(&self.path)?;
        let write_case = |planned: &Planned| {
            let case = GeneratedCase::of(planned, &self.path, run_generator)?;
            for GeneratedFile { path, text } in &case.files {
                self.check_not_user_file(path)?;
                write_with_folders(&draft.join(path), text).at(&self.path.join(path))?;
            }
            progress.advance(1);
            Ok((case.row, ()))
        };
        self.process_all(cases, manifest, progress, write_case, drop)?;

        // If the new suite has no subtasks, an old subtasks file no longer applies. Rename it
        // instead of deleting it, because the user may have edited it.
        let subtasks_path = self.path.join(SUBTASKS_FILE);
        let mut warnings = Vec::new();
        match subtasks {
            Some(text) => fs::write(draft.join(SUBTASKS_FILE), text).at(&subtasks_path)?,
            None if self.had_subtasks && subtasks_path.exists() => {
                warnings.push(keep_beside(&subtasks_path)?)
            }
            None => {}
        }
        warnings.extend(self.draft.commit(&self.replaceable, Some(Manifest::FILE_NAME))?);
        Ok(warnings)
    }

    /// Determines which files of the earlier suite may be replaced. This regenerates that suite,
    /// which is the only way to tell whether its manifest was edited. If either file of a case was
    /// edited, both are treated as the user's and are never replaced.
    fn find_replaceable_files(
        &mut self,
        manifest: &Manifest,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let cases = plan_of(manifest)?.into_iter().zip(manifest.rows());
        let mut manifest_text = Vec::new();
        let writer =
            ManifestWriter::new(&mut manifest_text, has_own_cases(manifest)).at(&self.path)?;
        let compare = |(planned, row): &(Planned, Row)| self.compare_with_disk(planned, row);
        let mut unchanged = Written::default();
        let mut edited = Vec::new();
        self.process_all(cases, writer, progress, compare, |case| match case {
            EarlierCase::Unchanged(files) => unchanged.extend(files),
            EarlierCase::Edited(file) => edited.push(file),
        })?;
        self.replaceable = unchanged;
        self.edited = edited;

        self.replaceable.add(Manifest::FILE_NAME, sha256(&manifest_text));
        if self.replaceable.owner_of(&self.path, Manifest::FILE_NAME.as_ref()) == Owner::User {
            let path = self.path.join(Manifest::FILE_NAME);
            return Err(FileError::new(&path, SuiteError::ManifestEdited).into());
        }
        self.had_subtasks = self.replaceable.files().any(|file| file.components().count() > 1);
        Ok(())
    }

    /// Finds out whether the files of an earlier case are unchanged, and returns the row that the
    /// manifest should have for it.
    fn compare_with_disk(
        &self,
        planned: &Planned,
        stored: &Row,
    ) -> Result<(ManifestRow, EarlierCase), FileError> {
        let mut written = Written::default();
        let row = match &planned.case {
            PlannedCase::OfFamily(spec) => {
                let case = GeneratedCase::of_family(spec, &self.path)?.checked_against(planned)?;
                for GeneratedFile { path, text } in &case.files {
                    written.add(path, sha256(text.as_bytes()));
                }
                case.row
            }
            // A setter's own case is not made again, since its file or its generator may have
            // changed on purpose. The stored row says what was written.
            PlannedCase::Own(own) => {
                let answer = format!("{}\n", stored.cell("answer"));
                written.add(input_file(&own.name), stored.cell("sha256").to_owned());
                written.add(answer_file(&own.name), sha256(answer.as_bytes()));
                stored_row(stored)
            }
        };

        let is_edited = |file: &&Path| {
            self.path.join(file).exists() && written.owner_of(&self.path, file) == Owner::User
        };
        let edited = written.files().find(is_edited).map(Path::to_owned);
        Ok((row, edited.map_or(EarlierCase::Unchanged(written), EarlierCase::Edited)))
    }

    /// Calls `process` for each of `cases`, on all threads. It returns a row, which is added to
    /// `manifest`, and a result, which goes to `collect_result`. Both keep the order of `cases`.
    fn process_all<Item: Sync, Processed: Send>(
        &self,
        mut cases: impl Iterator<Item = Item>,
        mut manifest: ManifestWriter<impl Write>,
        progress: &dyn Progress,
        process: impl Fn(&Item) -> Result<(ManifestRow, Processed), FileError> + Sync,
        mut collect_result: impl FnMut(Processed),
    ) -> Result<(), WorkError> {
        let path = self.path.join(Manifest::FILE_NAME);
        let process_unless_interrupted = |case: &Item| -> Result<_, WorkError> {
            progress.check_interrupt()?;
            Ok(process(case)?)
        };
        loop {
            let batch: Vec<Item> = cases.by_ref().take(BATCH_SIZE).collect();
            if batch.is_empty() {
                return Ok(manifest.finish().at(&path)?);
            }
            for result in batch.par_iter().map(process_unless_interrupted).collect::<Vec<_>>() {
                let (row, processed) = result?;
                manifest.add(&row).at(&path)?;
                collect_result(processed);
            }
        }
    }

    /// Fails if writing `file` would overwrite a user's file. If `file` belongs to an edited case,
    /// the error names the file that was edited.
    fn check_not_user_file(&self, file: &Path) -> Result<(), FileError> {
        if self.replaceable.lists(file) || self.path.join(file).symlink_metadata().is_err() {
            return Ok(());
        }
        let stem = file.with_extension("");
        let edited = self.edited.iter().find(|edited| edited.with_extension("") == stem);
        let path = self.path.join(edited.map_or(file, PathBuf::as_path));
        Err(FileError::new(&path, SuiteError::InTheWay))
    }
}
