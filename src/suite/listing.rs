//! Listing the case files under the paths that a user names, each with the limits that it must
//! meet.
//!
//! A *mark* is the file in which a suite records the user's own problem that it belongs to. If
//! several paths are listed, the fields about "the last suite" describe the suite that was read
//! last.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{
    Judging, LayoutError, PackageReader, StatedChecker, SuiteLayout, SuiteSource, is_inside_suite,
};
use super::subtask_table::{self, SUBTASKS_FILE, limits_of_folder};
use super::{ANSWER_EXTENSION, CaseFile, Manifest, ProblemMark, SuiteError};
use crate::files::archive::Archive;
use crate::files::atomic::folder_of;
use crate::files::encoding::{make_unique, path_text, to_nfc};
use crate::files::storage::Storage;
use crate::files::walk::{files_through_links, has_extension};
use crate::files::written::sha256;
use crate::files::{AtPath, FileError, natural_order};
use crate::judge::ProblemIdentity;
use crate::problem::Limits;
use crate::subtask::{Subtask, SubtaskDefinition, Subtasks};
use crate::text::ToMessage;

/// The cases found, in suite order, and the errors that occurred while listing.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<CaseFile>,
    /// The subtasks of the last suite. They refer to cases by their indices in `cases`.
    pub subtasks: Subtasks,
    /// Whether the last suite is an online judge's package, whose settings list the cases. This is
    /// false if a `subtasks.csv` overrides those settings.
    pub is_package: bool,
    /// How the last suite's judge grades.
    pub judging: Judging,
    /// The checker of the last suite's package.
    pub checker: Option<StatedChecker>,
    /// Why the last suite cannot be graded as its judge would grade it. The reason is also in
    /// `warnings`.
    pub refusal: Option<FileError>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// Each mark that was found, or the error from reading it.
    marks: Vec<Result<ProblemMark, FileError>>,
    /// The value of `--limits`, which overrides the limits in the manifests.
    limits: Option<Limits>,
    /// A cache of the limits in each folder's manifest. `None` means that no limits were found.
    manifest_limits: HashMap<PathBuf, Option<Limits>>,
}

impl Listing {
    /// Lists plain files as single cases, and folders, zips and FPS files (a judge's package in
    /// XML) as suites. With several paths, case names are prefixed with the path as typed, to keep
    /// them unique.
    pub fn of(paths: &[PathBuf], limits: Option<Limits>, read_package: PackageReader) -> Self {
        let mut listing = Self { limits, ..Self::default() };
        for path in paths {
            let prefix = if paths.len() > 1 { path } else { Path::new("") };
            if !Self::is_suite(path) {
                listing.add_file(path);
            } else if let Err(error) = listing.add_suite(path, prefix, read_package) {
                listing.errors.push(error);
            }
        }
        make_unique(listing.cases.iter_mut().map(|case| &mut case.name));
        listing
    }

    /// Lists the one suite or case at `path`, which must exist.
    pub fn of_suite(
        path: &Path,
        limits: Option<Limits>,
        read_package: PackageReader,
    ) -> Result<Self, FileError> {
        path.metadata().at(path)?;
        Ok(Self::of(&[path.to_owned()], limits, read_package))
    }

    /// Fails if any case is marked as belonging to another problem. `None` means Snake.
    pub fn require_problem(&self, problem: Option<&ProblemIdentity>) -> Result<(), FileError> {
        self.marks.iter().try_for_each(|mark| mark.clone()?.require(problem))
    }

    /// Fails if any case is marked as belonging to a problem whose outputs are not compared word by
    /// word.
    pub fn require_comparison_by_words(&self) -> Result<(), FileError> {
        self.marks.iter().try_for_each(|mark| mark.clone()?.require_comparison_by_words())
    }

    /// Whether any case is marked as belonging to a user's own problem.
    pub(super) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// Whether `path` is read as a suite, and not as one case.
    pub fn is_suite(path: &Path) -> bool {
        path.is_dir() || Archive::is_zip_path(path) || has_extension(path, "xml")
    }

    /// Fails if saving the answers would overwrite a case, or write two answers to one file.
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

    fn add_file(&mut self, path: &Path) {
        let folder = folder_of(path);
        self.find_marks(folder, &[], &Storage::Disk);
        let limits = self.limits.or_else(|| limits_of_folder(folder));
        let limits = limits.or_else(|| self.limits_from_manifest(path, folder, &Storage::Disk));
        self.cases.push(case_file(path.to_owned(), path, limits, &Storage::Disk));
    }

    /// Adds the cases of a folder, a zip or an FPS file. Their names start with `prefix`.
    fn add_suite(
        &mut self,
        root: &Path,
        prefix: &Path,
        read_package: PackageReader,
    ) -> Result<(), FileError> {
        let mut storage = Storage::Disk;
        let mut files = Vec::new();
        let mut repeated_folders = Vec::new();
        if root.is_dir() {
            files = files_through_links(
                root,
                SuiteSource::may_be_input,
                &mut self.errors,
                &mut repeated_folders,
            );
            self.warnings.extend(repeated_folders.clone());
        } else if Archive::is_zip_path(root) {
            let archive = Archive::open(root)?;
            let inside = archive.files().flat_map(|file| file.strip_prefix(root));
            files =
                inside.filter(|file| SuiteSource::may_be_input(file)).map(Path::to_owned).collect();
            storage = Storage::Zip(Arc::new(archive));
        } else {
            root.metadata().at(root)?;
        }
        sort_by_case_name(&mut files);
        self.find_marks(root, &files, &storage);

        let source = SuiteSource { root, storage: &storage, files: &files, limits: self.limits };
        let layout = self.read_layout(&source, read_package)?;
        let first = self.cases.len();
        let indices = self.add_cases(&source, &layout, prefix)?;
        let suite_limits = self.cases[first..].iter().map(|case| case.limits).reduce(Limits::union);
        let suite_limits = suite_limits.ok_or_else(|| FileError::new(root, SuiteError::NoCase))?;
        self.set_subtasks(&layout, &indices, suite_limits);

        // A group that lost a case would give its points to solvers that fail that case.
        if self.is_package && !layout.subtasks.is_empty() && self.refusal.is_none() {
            let unreadable = |case: &CaseFile| case.storage.read_start(&case.path, 1).err();
            let lost_case =
                repeated_folders.pop().or_else(|| self.cases[first..].iter().find_map(unreadable));
            let settings_file = layout.settings_file.as_deref().unwrap_or(root);
            self.refusal = lost_case.map(|error| {
                FileError::new(settings_file, LayoutError::IncompleteSubtask(error.to_message()))
            });
        }
        Ok(())
    }

    /// Reads the marks in `root`, and in each folder below it that holds some of `files`. If `root`
    /// has neither a mark nor a manifest, it may be a subtask's folder, so its parent is tried.
    fn find_marks(&mut self, root: &Path, files: &[PathBuf], storage: &Storage) {
        let subfolders = files.iter().flat_map(|file| file.ancestors().skip(1));
        let subfolders: BTreeSet<_> = subfolders.chain([Path::new("")]).collect();
        let mut folders: Vec<_> = subfolders.iter().map(|folder| root.join(folder)).collect();

        let is_top_of_suite = [ProblemMark::FILE_NAME, Manifest::FILE_NAME]
            .iter()
            .any(|name| storage.holds(&root.join(name)));
        if !is_top_of_suite && root.is_dir() {
            folders.push(root.join(".."));
        }
        for folder in folders {
            self.marks.extend(ProblemMark::find_in(&folder, storage).transpose());
        }
    }

    /// Reads the suite's layout. If there is a `subtasks.csv`, its cases and points override those
    /// in a judge's settings.
    fn read_layout(
        &mut self,
        source: &SuiteSource,
        read_package: PackageReader,
    ) -> Result<SuiteLayout, FileError> {
        let package = read_package(source)?;
        self.is_package = package.is_some();
        let mut layout = package.unwrap_or_default();
        self.judging = layout.judging;
        self.checker = layout.checker.take();
        self.refusal = layout.refusal.take();
        if let Some(mut warning) = self.refusal.clone() {
            warning.cause = LayoutError::Ignored(warning.cause).into();
            self.warnings.push(warning);
        }

        let table = source.root.join(SUBTASKS_FILE);
        if source.storage.holds(&table) {
            self.is_package = false;
            layout = subtask_table::read(source, &table)?;
        }
        layout.limits = layout.limits.or_else(|| limits_of_folder(source.root));
        self.warnings.append(&mut layout.warnings);
        Ok(layout)
    }

    /// Adds the cases that are in no subtask, and then the cases of each subtask. Returns a map
    /// from the path of each input to the index of its case.
    fn add_cases(
        &mut self,
        source: &SuiteSource,
        layout: &SuiteLayout,
        prefix: &Path,
    ) -> Result<HashMap<PathBuf, usize>, FileError> {
        let mut stated_files =
            layout.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
        if let Some(file) = stated_files.find(|file| !is_inside_suite(file)) {
            return Err(FileError::new(source.root, SuiteError::LeadsOut(file.clone())));
        }
        let answers: HashMap<_, _> =
            layout.cases.iter().map(|case| (&case.input, &case.answer)).collect();

        let mut inputs: Vec<_> = source.inputs().cloned().collect();
        if !layout.cases.is_empty() {
            let cases = inputs.iter().filter(|input| !answers.contains_key(input)).count();
            if cases > 0 {
                self.warnings.push(FileError::new(source.root, LayoutError::NotJudged { cases }));
            }
            inputs = answers.keys().copied().cloned().collect();
        }
        let subtask_inputs = layout.subtasks.iter().flat_map(|subtask| &subtask.inputs);
        let in_subtasks: HashSet<_> = subtask_inputs.clone().collect();
        inputs.retain(|input| !in_subtasks.contains(input));
        sort_by_case_name(&mut inputs);
        inputs.extend(subtask_inputs.cloned());

        let root = layout.store.as_ref().map_or(source.root, |store| &store.root);
        let storage = layout.store.as_ref().map_or(source.storage, |store| &store.storage);
        let widest =
            layout.subtasks.iter().filter_map(|subtask| subtask.limits).reduce(Limits::union);
        let mut indices = HashMap::new();
        let mut by_content = HashMap::new();
        for input in inputs {
            if indices.contains_key(&input) {
                continue;
            }
            let path = root.join(&input);
            let limits = self.limits.or(layout.limits);
            let limits = limits.or_else(|| self.limits_from_manifest(&path, root, storage));
            let limits = limits.into_iter().chain(widest).reduce(Limits::union);
            let mut case = case_file(path, &prefix.join(&input), limits, storage);
            case.answer = answers.get(&input).and_then(|answer| Some(root.join(answer.as_ref()?)));

            let mut index = self.cases.len();
            if layout.merges_duplicates
                && let Some(hashes) = content_hashes(&case)
            {
                index = *by_content.entry(hashes).or_insert(index);
            }
            if index == self.cases.len() {
                self.cases.push(case);
            }
            indices.insert(input, index);
        }
        Ok(indices)
    }

    /// Makes the subtasks, and narrows each case's limits to the limits of its subtasks. A subtask
    /// that states no limits gets `suite_limits`. `indices` is the result of `add_cases`.
    fn set_subtasks(
        &mut self,
        layout: &SuiteLayout,
        indices: &HashMap<PathBuf, usize>,
        suite_limits: Limits,
    ) {
        let mut subtasks = Vec::new();
        for stated in &layout.subtasks {
            let limits = stated.limits.unwrap_or(suite_limits);
            let limits = self.limits.map_or(limits, |asked| asked.intersection(limits));
            let mut cases: Vec<_> = stated.inputs.iter().map(|input| indices[input]).collect();
            cases.sort_unstable();
            cases.dedup();
            for &case in &cases {
                self.cases[case].limits = self.cases[case].limits.intersection(limits);
            }
            subtasks.push(Subtask {
                definition: SubtaskDefinition {
                    name: stated.name.clone(),
                    points: stated.points,
                    limits,
                },
                cases,
                includes: stated.includes.clone(),
            });
        }
        self.subtasks = Subtasks(subtasks);
    }

    /// Returns the limits in the nearest manifest, from the file's folder up to `root`.
    fn limits_from_manifest(
        &mut self,
        file: &Path,
        root: &Path,
        storage: &Storage,
    ) -> Option<Limits> {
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

/// Makes the case at `path`, which takes its name from the path `name_path`.
fn case_file(
    path: PathBuf,
    name_path: &Path,
    limits: Option<Limits>,
    storage: &Storage,
) -> CaseFile {
    let raw_name = path_text(&name_path.with_extension(""));
    CaseFile {
        name: to_nfc(&raw_name),
        raw_name,
        path,
        answer: None,
        limits: limits.unwrap_or(Limits::BOJ),
        storage: storage.clone(),
    }
}

/// Returns the hashes of a case's input and answer, if both can be read.
fn content_hashes(case: &CaseFile) -> Option<[String; 2]> {
    let input = case.storage.read(&case.path).ok()?;
    let answer =
        case.stored_answer().map_or(Ok(Vec::new()), |path| case.storage.read(&path)).ok()?;
    Some([sha256(&input), sha256(&answer)])
}

/// Sorts files in the natural order of the names that they give their cases.
fn sort_by_case_name(files: &mut Vec<PathBuf>) {
    let with_name = |file: PathBuf| (to_nfc(&path_text(&file.with_extension(""))), file);
    let mut named: Vec<_> = files.drain(..).map(with_name).collect();
    named.sort_by(|(left_name, left_file), (right_name, right_file)| {
        natural_order(left_name, right_name).then_with(|| left_file.cmp(right_file))
    });
    files.extend(named.into_iter().map(|(_, file)| file));
}
