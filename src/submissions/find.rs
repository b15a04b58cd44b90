//! Turning the paths, commands and globs that a user gives into a list of submissions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobMatcher};

use super::Submission;
use crate::files::encoding::{composed, path_text};
use crate::files::walk::files_under;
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
}

impl Found {
    fn add(&mut self, submission: Result<Submission, FileError>) {
        match submission {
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
                false => found.add(Submission::from_file(path, self.languages)),
            }
        }
        for line in self.commands {
            found.add(Submission::from_command(line));
        }
        let mut names = HashSet::new();
        (found.submissions).retain(|it| names.insert(it.solver.name.clone()));
        found
    }

    fn search(&self, folder: &Path, found: &mut Found) {
        let [include, exclude] = [self.include, self.exclude]
            .map(|globs| globs.iter().map(Glob::compile_matcher).collect::<Vec<_>>());
        let wanted = |file: &Path| {
            self.languages.name_for(file).is_some()
                && (include.is_empty() || matches_any(&include, file))
                && !matches_any(&exclude, file)
        };
        let files = files_under(folder, wanted, &mut found.errors).into_iter();
        let inside =
            files.filter_map(|it| Submission::from_source(&folder.join(it), self.languages));
        let mut inside: Vec<_> = inside.collect();
        inside.sort_by(|a, b| natural_order(&a.solver.name, &b.solver.name));
        if inside.is_empty() {
            let why = match include.is_empty() && exclude.is_empty() {
                true => EmptyFolder::NoKnownLanguage,
                false => EmptyFolder::NoneSelected,
            };
            found.warnings.push(FileError::new(folder, why));
        }
        found.submissions.extend(inside);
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
