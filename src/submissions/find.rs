//! Turning the paths, commands and globs that a user gives into a list of submissions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};

use super::Submission;
use super::generated::{holds_dependencies, is_project_source};
use super::ungraded::{Searched, link_stays_inside};
use crate::files::archive::Archive;
use crate::files::encoding::{composed, make_unique, path_text};
use crate::files::storage::Storage;
use crate::files::{FileError, sort_by_name};
use crate::judge::Languages;
use crate::text::messages;

messages! {
    enum EmptyFolder {
        NoKnownLanguage,
        NoneSelected,
    }
}

/// What the user asked to grade.
pub struct Selection<'a> {
    pub paths: &'a [PathBuf],
    pub commands: &'a [String],
    pub include: &'a [Glob],
    pub exclude: &'a [Glob],
    pub languages: &'a Languages,
}

#[derive(Default)]
pub struct Found {
    /// In the order given, and in natural order within a folder.
    pub submissions: Vec<Submission>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// Dependencies, build output and project files.
    pub passed_over: Vec<PathBuf>,
    /// The files and command lines so far. One that is named twice is graded once.
    seen: HashSet<PathBuf>,
}

impl Found {
    fn add(&mut self, named: &Path, submission: Result<Submission, FileError>) {
        match submission {
            _ if !self.seen.insert(named.to_owned()) => {}
            Ok(submission) => self.submissions.push(submission),
            Err(error) => self.errors.push(error),
        }
    }
}

impl Selection<'_> {
    pub fn find(&self) -> Found {
        let mut found = Found::default();
        for path in self.paths {
            if path.is_dir() {
                self.search(path, &Storage::Disk, &mut found);
            } else if Archive::is_at(path) {
                let archive = Storage::Disk.list_zip(path);
                match archive.and_then(|it| it.check_size().map(|()| it)) {
                    Ok(archive) => self.search(path, &Storage::Zip(archive.into()), &mut found),
                    Err(error) => found.errors.push(error),
                }
            } else {
                found.add(path, Submission::from_file(path, self.languages));
            }
        }
        for line in self.commands {
            found.add(line.as_ref(), Submission::from_command(line));
        }
        make_unique(found.submissions.iter_mut().map(|it| &mut it.name));
        found
    }

    /// Whether the globs select a file, by its path in the folder searched.
    pub(super) fn filter(&self) -> impl Fn(&Path) -> bool + use<> {
        let [include, exclude] = [self.include, self.exclude]
            .map(|globs| globs.iter().map(Glob::compile_matcher).collect::<Vec<_>>());
        move |file| {
            (include.is_empty() || matches_any(&include, file)) && !matches_any(&exclude, file)
        }
    }

    fn search(&self, root: &Path, storage: &Storage, found: &mut Found) {
        let is_selected = &self.filter();
        let mut tree = storage.tree(root, |folder| !holds_dependencies(folder, storage));
        found.errors.append(&mut tree.errors);
        let is_own_file =
            |link: &mut PathBuf| link_stays_inside(root, link) && root.join(link).is_file();
        tree.files.extend(tree.others.extract_if(.., is_own_file));
        tree.files.sort();

        let is_source =
            |file: &&PathBuf| self.languages.name_for(file).is_some() && !is_project_source(file);
        let sources: Vec<_> = tree.files.iter().filter(is_source).collect();
        let selected = sources.iter().filter(|file| is_selected(file));
        let mut inside: Vec<_> = selected.map(|file| root.join(file)).collect();
        sort_by_name(&mut inside, |path| composed(&path_text(path)));
        if inside.is_empty() {
            let why = match self.include.is_empty() && self.exclude.is_empty() {
                true => EmptyFolder::NoKnownLanguage,
                false => EmptyFolder::NoneSelected,
            };
            found.warnings.push(FileError::new(root, why));
        }
        for path in inside {
            let submission = Submission::from_source(&path, storage, self.languages);
            (submission.into_iter()).for_each(|it| found.add(&path, it));
        }

        let searched = Searched {
            root,
            storage,
            tree: &tree,
            sources: &sources,
            languages: self.languages,
            is_selected,
        };
        let rest = searched.account();
        for (path, cause) in rest.warnings {
            let path = root.join(path);
            if !self.paths.contains(&path) {
                let name = composed(&path_text(&path));
                found.warnings.push(FileError::new(name.as_ref(), cause));
            }
        }
        found.passed_over.extend(rest.passed_over);
    }
}

/// A glob may name the file, a folder above it, or its path in the folder searched.
fn matches_any(globs: &[GlobMatcher], file: &Path) -> bool {
    let path = path_text(file);
    let spellings = [composed(&path), path];
    let mut candidates = spellings.iter().flat_map(|it| it.split('/').chain([it.as_str()]));
    candidates.any(|candidate| globs.iter().any(|glob| glob.is_match(candidate)))
}
