//! Writing a generated suite into a folder, without overwriting the user's own files there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::manifest::{self, COLUMNS};
use super::{Planned, plan_of};
use crate::files::atomic::{Kept, Owner, keep_beside, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::walk::is_empty_folder;
use crate::files::written::{Written, sha256};
use crate::files::{AtPath, FileError};
use crate::progress::{Progress, WorkError};
use crate::snake::game::{canonical_answer, solve_twice};
use crate::suite::{ANSWER_EXTENSION, INPUT_EXTENSION, Manifest, SUBTASKS_FILE, SuiteError};

/// How many cases are generated between two writes to the manifest.
const BATCH: usize = 512;

/// A folder that is claimed for a new suite. A failure leaves it as it was.
pub struct SuiteFolder {
    pub path: PathBuf,
    draft: Draft,
    /// The files of an earlier `gen` that may be replaced.
    earlier: Written,
    /// The files of its cases that were edited since.
    edited: Vec<PathBuf>,
    had_subtasks: bool,
}

/// The files of one case, each with its text, and the case's row in the manifest.
pub(super) struct Generated {
    pub files: [(PathBuf, String); 2],
    pub row: [String; COLUMNS.len()],
}

impl Generated {
    /// Errors name its file in `folder`.
    pub fn of(planned: &Planned, folder: &Path) -> Result<Self, FileError> {
        let spec = &planned.spec;
        let [input_file, answer_file] = [INPUT_EXTENSION, ANSWER_EXTENSION]
            .map(|extension| PathBuf::from(format!("{}.{extension}", spec.name)));
        let destination = folder.join(&input_file);
        let case = spec.case().at(&destination)?;
        let outcome = solve_twice(&case).at(&destination)?;
        let input = case.to_string();
        let hash = sha256(input.as_bytes());
        if let Some((pinned, mismatch)) = &planned.pinned
            && !pinned.eq_ignore_ascii_case(&hash)
        {
            return Err(mismatch.clone());
        }
        Ok(Self {
            files: [(input_file, input), (answer_file, canonical_answer(outcome.answer))],
            row: manifest::row(spec, &case, outcome, hash),
        })
    }
}

impl SuiteFolder {
    pub fn claim(path: &Path, force: bool, progress: &dyn Progress) -> Result<Self, WorkError> {
        let mut folder = Self {
            path: path.to_owned(),
            draft: Draft::exclusive(path)?,
            earlier: Written::default(),
            edited: Vec::new(),
            had_subtasks: false,
        };
        if !force && !is_empty_folder(path)? {
            return Err(FileError::new(path, SuiteError::NotEmpty).into());
        }
        if let Some(manifest) = Manifest::find_in(path, &Storage::Disk)? {
            folder.list_earlier(&manifest, progress)?;
        }
        folder.check_free(Manifest::FILE_NAME.as_ref())?;
        Ok(folder)
    }

    /// `subtasks` is the text of the table of subtasks, if there are any.
    pub fn store(
        &self,
        plan: impl Iterator<Item = Planned>,
        subtasks: Option<Vec<u8>>,
        progress: &dyn Progress,
    ) -> Result<Vec<Kept>, WorkError> {
        let draft = self.draft.path();
        let listing = File::create(draft.join(Manifest::FILE_NAME)).at(&self.path)?;
        let write_case = |planned: &Planned| {
            progress.check_interrupt()?;
            let case = Generated::of(planned, &self.path)?;
            for (file, text) in &case.files {
                self.check_free(file)?;
                write_with_folders(&draft.join(file), text).at(&self.path.join(file))?;
            }
            progress.advance(1);
            Ok((case.row, ()))
        };
        self.write_manifest(plan, listing, write_case, drop)?;
        // An earlier table may have been edited, and would not fit a suite without subtasks.
        let table = self.path.join(SUBTASKS_FILE);
        let mut kept = Vec::new();
        match subtasks {
            Some(text) => fs::write(draft.join(SUBTASKS_FILE), text).at(&table)?,
            None if self.had_subtasks && table.exists() => kept.push(keep_beside(&table)?),
            None => {}
        }
        kept.extend(self.draft.commit(&self.earlier, Some(Manifest::FILE_NAME))?);
        Ok(kept)
    }

    /// Makes the earlier suite again, since only that shows whether its manifest was edited. A case
    /// with an edited file is the user's now, with both its files.
    fn list_earlier(
        &mut self,
        manifest: &Manifest,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let (mut text, mut earlier, mut edited) = (Vec::new(), Written::default(), Vec::new());
        let hash_case = |planned: &Planned| {
            progress.check_interrupt()?;
            let case = Generated::of(planned, &self.path)?;
            let files = case.files.map(|(file, text)| (file, sha256(text.as_bytes())));
            let mut own = Written::default();
            (files.iter().cloned()).for_each(|(file, hash)| own.add(file, hash));
            let changed = (own.files()).find(|file| {
                self.path.join(file).exists() && own.owner_of(&self.path, file) == Owner::User
            });
            let changed = changed.map(Path::to_owned);
            Ok((case.row, changed.map_or(Ok(files), Err)))
        };
        let plan = plan_of(manifest)?.into_iter();
        self.write_manifest(plan, &mut text, hash_case, |case| match case {
            Ok(files) => (files.into_iter()).for_each(|(file, hash)| earlier.add(file, hash)),
            Err(file) => edited.push(file),
        })?;
        earlier.add(Manifest::FILE_NAME, sha256(&text));
        if earlier.owner_of(&self.path, Manifest::FILE_NAME.as_ref()) == Owner::User {
            let path = self.path.join(Manifest::FILE_NAME);
            return Err(FileError::new(&path, SuiteError::ManifestEdited).into());
        }
        self.had_subtasks = earlier.files().any(|it| it.components().count() > 1);
        (self.earlier, self.edited) = (earlier, edited);
        Ok(())
    }

    /// `work` gives the row of a case, on all threads. What else it gives goes to `take`, in order.
    fn write_manifest<Done: Send>(
        &self,
        mut plan: impl Iterator<Item = Planned>,
        out: impl Write,
        work: impl Fn(&Planned) -> Result<([String; COLUMNS.len()], Done), WorkError> + Sync,
        mut take: impl FnMut(Done),
    ) -> Result<(), WorkError> {
        let (path, mut rows) = (self.path.join(Manifest::FILE_NAME), csv::Writer::from_writer(out));
        rows.write_record(COLUMNS).map_err(io::Error::other).at(&path)?;
        loop {
            let batch: Vec<Planned> = plan.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                return Ok(rows.flush().at(&path)?);
            }
            for done in batch.par_iter().map(&work).collect::<Vec<_>>() {
                let (row, done) = done?;
                rows.write_record(row).map_err(io::Error::other).at(&path)?;
                take(done);
            }
        }
    }

    fn check_free(&self, file: &Path) -> Result<(), FileError> {
        if self.earlier.lists(file) || self.path.join(file).symlink_metadata().is_err() {
            return Ok(());
        }
        let edited =
            (self.edited.iter()).find(|it| it.with_extension("") == file.with_extension(""));
        let path = self.path.join(edited.map_or(file, |it| it));
        Err(FileError::new(&path, SuiteError::InTheWay))
    }
}
