//! Writing a generated suite into a folder, without overwriting the user's own files there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::manifest::{self, COLUMNS, ManifestRow};
use super::{Planned, plan_of};
use crate::files::atomic::{Owner, RenameWarning, keep_beside, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::walk::is_empty_folder;
use crate::files::written::{Written, sha256};
use crate::files::{AtPath, FileError};
use crate::progress::{Progress, WorkError};
use crate::snake::game::{canonical_answer, solve_twice};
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

pub(super) struct GeneratedCase {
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
    /// Generates and solves a case. Errors refer to the path that its input would have in `folder`.
    pub fn of(planned: &Planned, folder: &Path) -> Result<Self, FileError> {
        let spec = &planned.spec;
        let [input_file, answer_file] = [INPUT_EXTENSION, ANSWER_EXTENSION]
            .map(|extension| PathBuf::from(format!("{}.{extension}", spec.name)));
        let destination = folder.join(&input_file);
        let case = spec.case().at(&destination)?;
        let outcome = solve_twice(&case).at(&destination)?;
        let input = case.to_string();
        let hash = sha256(input.as_bytes());
        if let Some(pinned) = &planned.pinned
            && !pinned.sha256.eq_ignore_ascii_case(&hash)
        {
            return Err(pinned.mismatch.clone());
        }
        Ok(Self {
            files: [
                GeneratedFile { path: input_file, text: input },
                GeneratedFile { path: answer_file, text: canonical_answer(outcome.answer) },
            ],
            row: manifest::row(spec, &case, outcome, hash),
        })
    }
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

    /// Generates the suite in a draft folder, and then moves it into place. `subtasks` is the
    /// contents of the subtasks file, if the suite has subtasks.
    pub fn store(
        &self,
        plan: impl Iterator<Item = Planned>,
        subtasks: Option<Vec<u8>>,
        progress: &dyn Progress,
    ) -> Result<Vec<RenameWarning>, WorkError> {
        let draft = self.draft.path();
        let manifest_file = File::create(draft.join(Manifest::FILE_NAME)).at(&self.path)?;
        let write_files = |files: &[GeneratedFile]| {
            for GeneratedFile { path, text } in files {
                self.check_not_user_file(path)?;
                write_with_folders(&draft.join(path), text).at(&self.path.join(path))?;
            }
            progress.advance(1);
            Ok(())
        };
        self.generate_all(plan, manifest_file, progress, write_files, drop)?;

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
        let plan = plan_of(manifest)?.into_iter();
        let mut manifest_text = Vec::new();
        let compare = |files: &[GeneratedFile]| Ok(self.compare_with_disk(files));
        let mut unchanged = Written::default();
        let mut edited = Vec::new();
        self.generate_all(plan, &mut manifest_text, progress, compare, |case| match case {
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

    fn compare_with_disk(&self, files: &[GeneratedFile]) -> EarlierCase {
        let mut written = Written::default();
        for GeneratedFile { path, text } in files {
            written.add(path, sha256(text.as_bytes()));
        }
        let is_edited = |file: &&Path| {
            self.path.join(file).exists() && written.owner_of(&self.path, file) == Owner::User
        };
        let edited = written.files().find(is_edited).map(Path::to_owned);
        edited.map_or(EarlierCase::Unchanged(written), EarlierCase::Edited)
    }

    /// Generates the cases on all threads, and writes their manifest to `manifest`. `process_files`
    /// is called on those threads with the files of each case, and its results go to
    /// `collect_result` in order.
    fn generate_all<Processed: Send>(
        &self,
        mut plan: impl Iterator<Item = Planned>,
        manifest: impl Write,
        progress: &dyn Progress,
        process_files: impl Fn(&[GeneratedFile]) -> Result<Processed, FileError> + Sync,
        mut collect_result: impl FnMut(Processed),
    ) -> Result<(), WorkError> {
        let path = self.path.join(Manifest::FILE_NAME);
        let mut rows = csv::Writer::from_writer(manifest);
        rows.write_record(COLUMNS).map_err(io::Error::other).at(&path)?;

        let generate = |planned: &Planned| -> Result<_, WorkError> {
            progress.check_interrupt()?;
            let case = GeneratedCase::of(planned, &self.path)?;
            Ok((case.row, process_files(&case.files)?))
        };
        loop {
            let batch: Vec<Planned> = plan.by_ref().take(BATCH_SIZE).collect();
            if batch.is_empty() {
                return Ok(rows.flush().at(&path)?);
            }
            for result in batch.par_iter().map(generate).collect::<Vec<_>>() {
                let (row, processed) = result?;
                rows.write_record(row).map_err(io::Error::other).at(&path)?;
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
