//! Turning the paths, commands and globs that a user gives into a list of submissions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};

use super::Submission;
use super::generated::{holds_dependencies, is_project_source};
use super::ungraded::{Searched, link_stays_inside};
use crate::files::encoding::{composed, make_unique, path_text};
use crate::files::walk::Tree;
use crate::files::{FileError, natural_order};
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
            match path.is_dir() {
                true => self.search(path, &mut found),
                false => found.add(path, Submission::from_file(path, self.languages)),
            }
        }
        for line in self.commands {
            found.add(line.as_ref(), Submission::from_command(line));
        }
        make_unique(found.submissions.iter_mut().map(|it| &mut it.name));
        found
    }

    fn search(&self, root: &Path, found: &mut Found) {
        let [include, exclude] = [self.include, self.exclude]
            .map(|globs| globs.iter().map(Glob::compile_matcher).collect::<Vec<_>>());
        let is_selected = &|file: &Path| {
            (include.is_empty() || matches_any(&include, file)) && !matches_any(&exclude, file)
        };
        let mut tree = Tree::of(root, |folder| !holds_dependencies(folder));
        found.errors.append(&mut tree.errors);
        let is_own_file =
            |link: &mut PathBuf| link_stays_inside(root, link) && root.join(link).is_file();
        tree.files.extend(tree.others.extract_if(.., is_own_file));
        tree.files.sort();

        let is_source =
            |file: &&PathBuf| self.languages.name_for(file).is_some() && !is_project_source(file);
        let sources: Vec<_> = tree.files.iter().filter(is_source).collect();
        let selected = sources.iter().filter(|file| is_selected(file));
        let inside = selected
            .map(|file| root.join(file))
            .filter_map(|path| Submission::from_source(&path, self.languages).map(|it| (path, it)));
        let mut inside: Vec<_> = inside.collect();
        inside.sort_by(|(_, a), (_, b)| natural_order(&a.name, &b.name));
        if inside.is_empty() {
            let why = match include.is_empty() && exclude.is_empty() {
                true => EmptyFolder::NoKnownLanguage,
                false => EmptyFolder::NoneSelected,
            };
            found.warnings.push(FileError::new(root, why));
        }
        (inside.into_iter()).for_each(|(path, submission)| found.add(&path, Ok(submission)));

        let searched = Searched {
            root,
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
    let mut candidates = spellings
        .iter()
        .flat_map(|it| it.split('/').chain([it.as_str()]));
    candidates.any(|candidate| globs.iter().any(|glob| glob.is_match(candidate)))
}
