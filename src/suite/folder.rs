//! Writing a generated suite into a folder, without overwriting the user's own files there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{ANSWER_EXTENSION, INPUT_EXTENSION, Manifest, ProblemMark, SUBTASKS_FILE, SuiteError};
use crate::files::atomic::{Owner, RenameWarning, rename_as_backup, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::walk::is_empty_folder;
use crate::files::written::{WrittenFiles, sha256};
use crate::files::{AtPath, FileError};
use crate::judge::ProblemIdentity;
use crate::progress::{Progress, WorkError};

/// How many cases are generated between two writes to the manifest.
const BATCH_SIZE: usize = 512;

/// A folder that is locked for writing a new suite. A failure leaves the folder unchanged.
pub struct SuiteFolder {
    pub path: PathBuf,
    draft: Draft,
    /// The user's own problem that the new suite belongs to, or `None` for Snake.
    problem: Option<ProblemIdentity>,
    /// The files of an earlier `gen` that may be replaced.
    replaceable: WrittenFiles,
    /// The case files of the earlier suite that the user has edited since it was generated.
    edited: Vec<PathBuf>,
    had_subtasks: bool,
}

/// A case that has been generated and solved.
pub struct GeneratedCase {
    /// The path within the suite, without an extension.
    pub name: String,
    pub input: Vec<u8>,
    /// The content of the answer's file.
    pub answer: String,
    /// The cells of the case's row in the manifest. Cells past the last column are not written.
    pub row: Vec<String>,
}

/// What an earlier `gen` wrote for one case.
pub struct EarlierCase {
    pub name: String,
    pub input_sha256: String,
    pub answer_sha256: String,
    /// The case's row in the manifest, as `gen` wrote it.
    pub row: Vec<String>,
}

/// The state on disk of a case that an earlier `gen` wrote.
enum CaseOnDisk {
    /// Each of the case's files is either unmodified or missing.
    Unchanged(WrittenFiles),
    /// The user has edited this file of the case.
    Edited(PathBuf),
}

impl GeneratedCase {
    /// Returns the path within the suite and the content of the input, and then of the answer.
    pub fn files(&self) -> [(PathBuf, &[u8]); 2] {
        let [input_file, answer_file] = files_of_case(&self.name);
        [(input_file, &self.input), (answer_file, self.answer.as_bytes())]
    }
}

impl From<GeneratedCase> for EarlierCase {
    fn from(case: GeneratedCase) -> Self {
        Self {
            input_sha256: sha256(&case.input),
            answer_sha256: sha256(case.answer.as_bytes()),
            name: case.name,
            row: case.row,
        }
    }
}

/// Returns the paths of the input and the answer of the case with this name.
pub fn files_of_case(name: &str) -> [PathBuf; 2] {
    [INPUT_EXTENSION, ANSWER_EXTENSION].map(|extension| format!("{name}.{extension}").into())
}

impl SuiteFolder {
    /// Locks the folder against other writers. The folder must be empty, unless `force` allows an
    /// earlier suite in it to be replaced. The earlier suite must not be recorded as belonging to
    /// another problem, since any cases that the user added to it would end up in the new suite.
    pub fn claim(
        path: &Path,
        force: bool,
        problem: Option<&ProblemIdentity>,
    ) -> Result<Self, FileError> {
        let folder = Self {
            path: path.to_owned(),
            draft: Draft::exclusive(path)?,
            problem: problem.cloned(),
            replaceable: WrittenFiles::default(),
            edited: Vec::new(),
            had_subtasks: false,
        };
        if !force && !is_empty_folder(path)? {
            return Err(FileError::new(path, SuiteError::NotEmpty));
        }
        if let Some(mark) = ProblemMark::find_in(path, &Storage::Disk)? {
            mark.require(problem)?;
        }
        if folder.earlier_manifest()?.is_none() {
            folder.check_not_user_file(Manifest::FILE_NAME.as_ref())?;
        }
        Ok(folder)
    }

    /// Returns the manifest of the suite that is in the folder already, if there is one.
    pub fn earlier_manifest(&self) -> Result<Option<Manifest>, FileError> {
        Manifest::find_in(&self.path, &Storage::Disk)
    }

    /// Lets the new suite replace the earlier one, whose manifest has these `columns`.
    /// `earlier_case` says what was written for each of `cases`.
    ///
    /// Fails if the manifest was edited. If either file of a case was edited, both are treated as
    /// the user's and are never replaced.
    pub fn allow_replacing<Case: Sync>(
        &mut self,
        columns: &[&str],
        cases: impl Iterator<Item = Case>,
        earlier_case: impl Fn(&Case) -> Result<EarlierCase, FileError> + Sync,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let mut manifest_text = Vec::new();
        let compare = |case: &Case| {
            let earlier = earlier_case(case)?;
            let on_disk = self.compare_with_disk(&earlier);
            Ok((earlier.row, on_disk))
        };
        let mut unchanged = WrittenFiles::default();
        let mut edited = Vec::new();
        self.process_all(
            columns,
            cases,
            &mut manifest_text,
            progress,
            compare,
            |case| match case {
                CaseOnDisk::Unchanged(files) => unchanged.extend(files),
                CaseOnDisk::Edited(file) => edited.push(file),
            },
        )?;
        self.replaceable = unchanged;
        self.edited = edited;

        self.replaceable.add(Manifest::FILE_NAME, sha256(&manifest_text));
        if self.replaceable.owner_of(&self.path, Manifest::FILE_NAME.as_ref()) == Owner::User {
            let path = self.path.join(Manifest::FILE_NAME);
            return Err(FileError::new(&path, SuiteError::ManifestEdited).into());
        }
        self.had_subtasks = self.replaceable.files().any(|file| file.components().count() > 1);
        self.replaceable.add_with_current_hash(&self.path, ProblemMark::FILE_NAME.as_ref());
        Ok(())
    }

    /// Calls `generate` for each of `cases`, writes the results and a manifest with these `columns`
    /// to a draft folder, and then moves them into place. `subtasks` is the content of the subtasks
    /// file, if the suite has subtasks.
    pub fn store<Case: Sync>(
        &self,
        columns: &[&str],
        cases: impl Iterator<Item = Case>,
        generate: impl Fn(&Case) -> Result<GeneratedCase, FileError> + Sync,
        subtasks: Option<Vec<u8>>,
        progress: &dyn Progress,
    ) -> Result<Vec<RenameWarning>, WorkError> {
        let draft = self.draft.path();
        let manifest = File::create(draft.join(Manifest::FILE_NAME)).at(&self.path)?;
        let write_case = |case: &Case| {
            let generated = generate(case)?;
            for (path, content) in generated.files() {
                self.check_not_user_file(&path)?;
                write_with_folders(&draft.join(&path), content).at(&self.path.join(&path))?;
            }
            progress.advance(1);
            Ok((generated.row, ()))
        };
        self.process_all(columns, cases, manifest, progress, write_case, drop)?;
        if let Some(problem) = &self.problem {
            ProblemMark::write(draft, problem)?;
        }

        // If the new suite has no subtasks, an old subtasks file no longer applies. Rename it
        // instead of deleting it, because the user may have edited it.
        let subtasks_path = self.path.join(SUBTASKS_FILE);
        let mut warnings = Vec::new();
        match subtasks {
            Some(text) => fs::write(draft.join(SUBTASKS_FILE), text).at(&subtasks_path)?,
            None if self.had_subtasks && subtasks_path.exists() => {
                warnings.push(rename_as_backup(&subtasks_path)?)
            }
            None => {}
        }
        warnings.extend(self.draft.commit(&self.replaceable, Some(Manifest::FILE_NAME))?);
        Ok(warnings)
    }

    fn compare_with_disk(&self, case: &EarlierCase) -> CaseOnDisk {
        let [input_file, answer_file] = files_of_case(&case.name);
        let mut written = WrittenFiles::default();
        written.add(input_file, case.input_sha256.clone());
        written.add(answer_file, case.answer_sha256.clone());

        let is_edited = |file: &&Path| {
            self.path.join(file).exists() && written.owner_of(&self.path, file) == Owner::User
        };
        let edited = written.files().find(is_edited).map(Path::to_owned);
        edited.map_or(CaseOnDisk::Unchanged(written), CaseOnDisk::Edited)
    }

    /// Calls `process` for each of `cases`, on all threads. `process` returns a row, which is added
    /// to `manifest`, and a result, which goes to `collect_result`. Both keep the order of `cases`.
    fn process_all<Case: Sync, Processed: Send>(
        &self,
        columns: &[&str],
        mut cases: impl Iterator<Item = Case>,
        manifest: impl Write,
        progress: &dyn Progress,
        process: impl Fn(&Case) -> Result<(Vec<String>, Processed), FileError> + Sync,
        mut collect_result: impl FnMut(Processed),
    ) -> Result<(), WorkError> {
        let path = self.path.join(Manifest::FILE_NAME);
        let mut rows = csv::Writer::from_writer(manifest);
        rows.write_record(columns).map_err(io::Error::other).at(&path)?;

        let process_unless_interrupted = |case: &Case| -> Result<_, WorkError> {
            progress.check_interrupt()?;
            Ok(process(case)?)
        };
        loop {
            let batch: Vec<Case> = cases.by_ref().take(BATCH_SIZE).collect();
            if batch.is_empty() {
                return Ok(rows.flush().at(&path)?);
            }
            for result in batch.par_iter().map(process_unless_interrupted).collect::<Vec<_>>() {
                let (row, processed) = result?;
                rows.write_record(&row[..columns.len()]).map_err(io::Error::other).at(&path)?;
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
        Err(FileError::new(&path, SuiteError::WouldOverwriteUserFile))
    }
}
