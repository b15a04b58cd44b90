//! Listing the case files under the paths that a user names, each with the limits that hold for it.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::layout::{Source, SuiteLayout, limits_of_folder, read_layout, unpack_fps};
use super::{ANSWER_EXTENSION, CaseFile, Manifest, SuiteError};
use crate::files::archive::Archive;
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, make_unique, path_text};
use crate::files::storage::Storage;
use crate::files::walk::{files_through_links, has_extension};
use crate::files::written::sha256;
use crate::files::{FileError, natural_order};
use crate::game::Limits;
use crate::subtask::{Subtask, Subtasks, Terms};

/// The cases found, in suite order, and the errors that occurred while listing.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<CaseFile>,
    /// Those of the last suite, by the indices of `cases`.
    pub subtasks: Subtasks,
    /// Whether a judge's settings say which cases the last suite has.
    pub is_package: bool,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// Limits that override those of the manifests.
    limits: Option<Limits>,
    /// What the manifest in each folder says, if it has one.
    manifest_limits: HashMap<PathBuf, Option<Limits>>,
}

impl Listing {
    /// Lists files as they are, and folders, zips and FPS files as suites. Among several paths, a
    /// name keeps the path as typed, so that no two are alike.
    pub fn of(paths: &[PathBuf], limits: Option<Limits>) -> Self {
        let mut listing = Self { limits, ..Self::default() };
        for path in paths {
            let prefix = if paths.len() > 1 { path } else { Path::new("") };
            let error = listing.add(path, prefix).err();
            listing.errors.extend(error);
        }
        make_unique(listing.cases.iter_mut().map(|case| &mut case.name));
        listing
    }

    /// Whether `path` is read as a suite, and not as one case.
    pub fn is_suite(path: &Path) -> bool {
        path.is_dir() || Archive::is_at(path) || has_extension(path, "xml")
    }

    /// Fails if saving the answers would overwrite a case, or the answer of another.
    pub fn check_answer_paths(&self) -> Result<(), FileError> {
        let mut owners = HashMap::new();
        for file in &self.cases {
            let answer = file.answer_path();
            let owner = *owners.entry(answer.clone()).or_insert(&file.path);
            if has_extension(&file.path, ANSWER_EXTENSION) || *owner != file.path {
                return Err(FileError::new(&file.path, SuiteError::AnswerPathTaken(answer)));
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, prefix: &Path) -> Result<(), FileError> {
        let inside = |files: &mut dyn Iterator<Item = &Path>| {
            let files = files.flat_map(|file| file.strip_prefix(path));
            files.filter(|it| Source::may_be_input(it)).map(Path::to_owned).collect()
        };
        let (mut files, storage, stated): (Vec<_>, _, _) = if !Self::is_suite(path) {
            let (folder, storage) = (folder_of(path), Storage::Disk);
            let limits = (self.limits.or_else(|| limits_of_folder(folder)))
                .or_else(|| self.own_limits(path, folder, &storage));
            self.push(path.to_owned(), path, limits, &storage);
            return Ok(());
        } else if path.is_dir() {
            let (errors, warnings) = (&mut self.errors, &mut self.warnings);
            let files = files_through_links(path, Source::may_be_input, errors, warnings);
            (files, Storage::Disk, limits_of_folder(path))
        } else if Archive::is_at(path) {
            let archive = Archive::open(path)?;
            let files = inside(&mut archive.files());
            (files, Storage::Zip(Arc::new(archive)), None)
        } else {
            let fps = unpack_fps(path)?;
            let files = inside(&mut fps.files.keys().map(PathBuf::as_path));
            (files, Storage::Memory(Arc::new(fps.files)), fps.limits)
        };
        sort_as_named(&mut files);
        let source = Source { root: path, storage: &storage, files: &files, limits: self.limits };
        let mut layout = read_layout(&source)?;
        layout.limits = layout.limits.or(stated);
        self.is_package = !layout.cases.is_empty() || storage.holds(&path.join("problem.yaml"));
        self.warnings.append(&mut layout.warnings);
        self.add_suite(&source, layout, prefix)
    }

    /// The cases outside all subtasks come first, and then each subtask's.
    fn add_suite(
        &mut self,
        source: &Source,
        layout: SuiteLayout,
        prefix: &Path,
    ) -> Result<(), FileError> {
        let (root, storage) = (source.root, source.storage);
        let answers: HashMap<_, _> = layout.cases.into_iter().collect();
        let leads_out =
            |file: &&PathBuf| !file.components().all(|it| matches!(it, Component::Normal(_)));
        if let Some(file) = answers.keys().chain(answers.values().flatten()).filter(leads_out).min()
        {
            return Err(FileError::new(root, SuiteError::LeadsOut(file.clone())));
        }
        let scored: Vec<_> = layout.subtasks.iter().flat_map(|it| &it.inputs).collect();
        let is_scored: HashSet<_> = scored.iter().copied().collect();
        let others = source.inputs().chain(answers.keys()).filter(|it| !is_scored.contains(it));
        let mut others: Vec<_> = others.cloned().collect();
        sort_as_named(&mut others);
        let widest = layout.subtasks.iter().filter_map(|it| it.limits).reduce(Limits::union);
        let (first, mut indices, mut contents) = (self.cases.len(), HashMap::new(), HashMap::new());
        for input in others.iter().chain(scored) {
            let (path, next) = (root.join(input), self.cases.len());
            let content = layout.has_copies.then(|| storage.read(&path).ok()).flatten();
            let index = content.map_or(next, |it| *contents.entry(sha256(&it)).or_insert(next));
            if *indices.entry(input).or_insert(index) == next {
                let limits = (self.limits.or(layout.limits))
                    .or_else(|| self.own_limits(&path, root, storage));
                let limits = limits.into_iter().chain(widest).reduce(Limits::union);
                let case = self.push(path, &prefix.join(input), limits, storage);
                case.answer = answers.get(input).cloned().flatten().map(|it| root.join(it));
            }
        }
        let whole = self.cases[first..].iter().map(|it| it.limits).reduce(Limits::union);
        let whole = whole.ok_or_else(|| FileError::new(root, SuiteError::NoCase))?;
        let subtasks = layout.subtasks.iter().map(|stated| {
            let limits = stated.limits.unwrap_or(whole);
            let limits = self.limits.map_or(limits, |asked| asked.intersection(limits));
            let mut cases: Vec<_> = stated.inputs.iter().map(|it| indices[it]).collect();
            cases.sort_unstable();
            cases.dedup();
            for &case in &cases {
                self.cases[case].limits = self.cases[case].limits.intersection(limits);
            }
            let (name, points) = (stated.name.clone(), stated.points);
            Subtask {
                terms: Terms { name, points, limits },
                cases,
                includes: stated.includes.clone(),
            }
        });
        self.subtasks = Subtasks(subtasks.collect());
        Ok(())
    }

    fn push(
        &mut self,
        path: PathBuf,
        named: &Path,
        limits: Option<Limits>,
        storage: &Storage,
    ) -> &mut CaseFile {
        let (spelling, index) = (path_text(&named.with_extension("")), self.cases.len());
        self.cases.push(CaseFile {
            name: composed(&spelling),
            spelling,
            path,
            answer: None,
            limits: limits.unwrap_or(Limits::BOJ),
            storage: storage.clone(),
        });
        &mut self.cases[index]
    }

    /// The limits in the nearest manifest, from the file's folder up to `root`.
    fn own_limits(&mut self, file: &Path, root: &Path, storage: &Storage) -> Option<Limits> {
        let mut folders = folder_of(file).ancestors().take_while(|folder| folder.starts_with(root));
        folders.find_map(|folder| {
            *self.manifest_limits.entry(folder.to_owned()).or_insert_with(|| {
                Manifest::limits_in(folder, storage).unwrap_or_else(|error| {
                    self.errors.push(error);
                    None
                })
            })
        })
    }
}

/// In the natural order of the names that they give their cases.
fn sort_as_named(files: &mut Vec<PathBuf>) {
    let named = files.drain(..).map(|it| (composed(&path_text(&it.with_extension(""))), it));
    let mut named: Vec<_> = named.collect();
    named.sort_by(|a, b| natural_order(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    files.extend(named.into_iter().map(|(_, file)| file));
}
