//! Listing the case files under the paths that a user names, and reading their cases and answers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::storage::Storage;
use super::{Manifest, SuiteError};
use crate::files::archive::Archive;
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, decode, make_unique, path_text};
use crate::files::walk::{files_through_links, has_extension};
use crate::files::{FileError, natural_order, pasted};
use crate::game::{Case, Limits, Second, canonical_answer, read_case};
use crate::text::quoted;

pub(super) const INPUT_EXTENSION: &str = "in";
pub(super) const ANSWER_EXTENSION: &str = "ans";

pub struct CaseFile {
    /// Composed, and unique in its listing.
    pub name: String,
    /// The name as the file system spells it, by which journals know the case.
    pub spelling: String,
    pub path: PathBuf,
    pub limits: Limits,
    pub storage: Storage,
}

impl CaseFile {
    pub fn read(&self) -> Result<Case, FileError> {
        self.parse(&self.storage.read(&self.path)?)
    }

    pub fn parse(&self, bytes: &[u8]) -> Result<Case, FileError> {
        read_case(bytes, self.limits).map_err(|error| error.in_file(&self.path))
    }

    /// Where the answer is written.
    pub fn answer_path(&self) -> PathBuf {
        self.path.with_extension(ANSWER_EXTENSION)
    }

    /// Writes the answer. Returns a warning if the file held anything else.
    pub fn save_answer(&self, answer: Second) -> Result<Option<FileError>, FileError> {
        let (path, text) = (self.answer_path(), canonical_answer(answer));
        let earlier = self.storage.holds(&path).then(|| self.storage.read(&path));
        let earlier = earlier.and_then(Result::ok).unwrap_or_default();
        if earlier == text.as_bytes() {
            return Ok(None);
        }
        let (kept, earlier) = (
            self.storage.write(&path, &text)?,
            pasted::tidy(&decode(&earlier)),
        );
        if earlier.is_empty() || earlier == text.trim_end() {
            return Ok(kept);
        }
        let (earlier, kept) = (
            quoted(&earlier),
            kept.map(|it| it.cause).unwrap_or_default(),
        );
        let cause = SuiteError::AnswerReplaced {
            earlier,
            answer,
            kept,
        };
        Ok(Some(FileError::new(&path, cause)))
    }

    pub(super) fn has_out_file(&self) -> bool {
        self.stored_answer()
            .is_some_and(|it| has_extension(&it, "out"))
    }

    /// Where an answer is stored, if one is.
    pub fn stored_answer(&self) -> Option<PathBuf> {
        let extensions = [ANSWER_EXTENSION, "out", "ANS", "OUT"].into_iter();
        extensions
            .map(|extension| self.path.with_extension(extension))
            .find(|path| self.storage.holds(path))
    }
}

/// The cases found, in suite order, and the errors that occurred while listing.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<CaseFile>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// Limits that override those of the manifests.
    limits: Option<Limits>,
    /// What the manifest in each folder says, if it has one.
    manifest_limits: HashMap<PathBuf, Option<Limits>>,
}

impl Listing {
    /// Lists files as they are, and folders and zips as suites. Among several paths, a name keeps the path
    /// as typed, so that no two are alike.
    pub fn of(paths: &[PathBuf], limits: Option<Limits>) -> Self {
        let mut listing = Self {
            limits,
            ..Self::default()
        };
        for path in paths {
            let prefix = if paths.len() > 1 { path } else { Path::new("") };
            let is_input = |file: &Path| has_extension(file, INPUT_EXTENSION);
            if path.is_dir() {
                let inputs =
                    files_through_links(path, is_input, &mut listing.errors, &mut listing.warnings);
                listing.add_suite(path, inputs, prefix, &Storage::Disk);
            } else if Archive::is_at(path) {
                match Archive::open(path) {
                    Ok(archive) => {
                        let files = archive.files().flat_map(|file| file.strip_prefix(path));
                        let inputs = files
                            .filter(|it| is_input(it))
                            .map(Path::to_owned)
                            .collect();
                        listing.add_suite(path, inputs, prefix, &Storage::Zip(Arc::new(archive)));
                    }
                    Err(error) => listing.errors.push(error),
                }
            } else {
                listing.add_file(path.clone(), path, folder_of(path), &Storage::Disk);
            }
        }
        make_unique(listing.cases.iter_mut().map(|case| &mut case.name));
        listing
    }

    /// Fails if saving the answers would overwrite a case, or the answer of another.
    pub fn check_answer_paths(&self) -> Result<(), FileError> {
        let mut owners = HashMap::new();
        for file in &self.cases {
            let answer = file.answer_path();
            let owner = *owners.entry(answer.clone()).or_insert(&file.path);
            if has_extension(&file.path, ANSWER_EXTENSION) || *owner != file.path {
                return Err(FileError::new(
                    &file.path,
                    SuiteError::AnswerPathTaken(answer),
                ));
            }
        }
        Ok(())
    }

    /// `inputs` are relative to `root`.
    fn add_suite(&mut self, root: &Path, inputs: Vec<PathBuf>, prefix: &Path, storage: &Storage) {
        let first = self.cases.len();
        if inputs.is_empty() {
            self.errors.push(FileError::new(root, SuiteError::NoCase));
        }
        for input in inputs {
            self.add_file(root.join(&input), &prefix.join(input), root, storage);
        }
        self.cases[first..]
            .sort_by(|a, b| natural_order(&a.name, &b.name).then(a.path.cmp(&b.path)));
    }

    fn add_file(&mut self, path: PathBuf, named: &Path, root: &Path, storage: &Storage) {
        let limits = (self.limits).or_else(|| self.own_limits(&path, root, storage));
        let spelling = path_text(&named.with_extension(""));
        self.cases.push(CaseFile {
            name: composed(&spelling),
            spelling,
            path,
            limits: limits.unwrap_or(Limits::BOJ),
            storage: storage.clone(),
        });
    }

    /// The limits in the nearest manifest, from the file's folder up to `root`.
    fn own_limits(&mut self, file: &Path, root: &Path, storage: &Storage) -> Option<Limits> {
        let mut folders = folder_of(file)
            .ancestors()
            .take_while(|folder| folder.starts_with(root));
        folders.find_map(|folder| {
            *self
                .manifest_limits
                .entry(folder.to_owned())
                .or_insert_with(|| {
                    Manifest::limits_in(folder, storage).unwrap_or_else(|error| {
                        self.errors.push(error);
                        None
                    })
                })
        })
    }
}
