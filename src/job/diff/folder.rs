//! Reading saved outputs for `diff` from a folder per solver, holding `NAME.out` files.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::case_names::OUTPUT_EXTENSIONS;
use super::collector::{Collector, OutputError};
use super::own_answers::is_suites_answer;
use crate::files::encoding::path_text;
use crate::files::read::read_text;
use crate::files::walk::{Tree, WalkError, has_extension, subfolders};
use crate::files::{FileError, natural_order};
use crate::submissions::Expected;

/// What one folder holds. Paths are joined to it.
struct OutputFolder {
    path: PathBuf,
    /// The output files, preferred extensions first, each with its case if it has one.
    files: Vec<(PathBuf, Option<usize>)>,
    /// Links that lead out of the folder, and pipes.
    refused: Vec<PathBuf>,
    errors: Vec<FileError>,
}

/// A folder that has no output of its own may hold the folders of several solvers.
pub fn read_folder(folder: &Path, collector: &mut Collector) -> Result<(), FileError> {
    let own = OutputFolder::list(folder, collector);
    let mut nested = Vec::new();
    if !own.has_outputs(collector) {
        let inner = subfolders(folder).into_iter();
        nested.extend(inner.map(|inner| OutputFolder::list(&inner, collector)));
    }
    if !nested.iter().any(|inner| inner.has_outputs(collector)) {
        return own.grade(collector);
    }
    let is_at_top = |file: &&PathBuf| file.parent() == Some(folder);
    for file in own.files.iter().map(|(file, _)| file).filter(is_at_top) {
        collector.warn(|| FileError::new(file, OutputError::FileMatchesNoCase));
    }
    let at_top = Tree::of(folder, |_| false).others;
    for link in at_top.iter().map(|link| folder.join(link)) {
        collector.diagnostics.warn(refusal(&link));
    }
    nested.into_iter().try_for_each(|inner| inner.grade(collector))
}

impl OutputFolder {
    fn list(folder: &Path, collector: &Collector) -> Self {
        let (tree, real) = (Tree::of(folder, |_| true), folder.canonicalize().ok());
        let target_of = |link: &Path| {
            let target = folder.join(link).canonicalize().ok();
            target.filter(|it| real.as_ref().is_some_and(|real| it.starts_with(real)))
        };
        let (mut files, mut refused) = (tree.files, Vec::new());
        for link in tree.others {
            match target_of(&link) {
                Some(target) if target.is_file() => files.push(link),
                // What it leads to is listed under its own name.
                Some(target) if target.is_dir() => {}
                _ if preference(&link).is_none() && !folder.join(&link).is_dir() => {}
                _ => refused.push(folder.join(link)),
            }
        }
        refused.sort();
        let ranked =
            (files.into_iter()).filter_map(|it| Some((preference(&it)?, path_text(&it), it)));
        let mut files: Vec<_> = ranked.collect();
        files.sort_by(|(a_rank, a_name, _), (b_rank, b_name, _)| {
            (a_rank.cmp(b_rank)).then_with(|| natural_order(a_name, b_name))
        });
        let files =
            (files.into_iter()).map(|(.., file)| (folder.join(&file), case_of(&file, collector)));
        Self { path: folder.to_owned(), files: files.collect(), refused, errors: tree.errors }
    }

    fn has_outputs(&self, collector: &Collector) -> bool {
        let mut refused = self.refused.iter().flat_map(|it| it.strip_prefix(&self.path));
        self.files.iter().any(|(_, case)| case.is_some())
            || refused.any(|link| preference(link).and(case_of(link, collector)).is_some())
    }

    fn grade(self, collector: &mut Collector) -> Result<(), FileError> {
        collector.turn_to(&self.path);
        collector.check_room(1)?;
        (self.errors.into_iter()).for_each(|error| drop(collector.error(error)));
        (self.refused.iter()).for_each(|link| collector.warn(|| refusal(link)));
        let matching = self.files.iter().filter(|(_, case)| case.is_some());
        let has_text_outputs = matching.into_iter().any(|(it, _)| has_extension(it, "txt"));
        let (mut runs, mut own_answers) = (HashMap::new(), Vec::new());
        for (file, case) in &self.files {
            let Some(case) = *case else {
                collector.warn(|| FileError::new(file, OutputError::FileMatchesNoCase));
                continue;
            };
            let is_own = is_suites_answer(file, &collector.suite.cases[case], has_text_outputs);
            if let Entry::Vacant(slot) = runs.entry(case) {
                match collector.judge(case, read_text(file)) {
                    // A wrong answer was put there by the solver's author.
                    run if is_own && run.passed() => own_answers.push(case),
                    run => drop(slot.insert(run)),
                }
            } else if !is_own {
                collector.warn(|| FileError::new(file, OutputError::SecondFile));
            }
        }
        own_answers.retain(|case| !runs.contains_key(case));
        if let files @ 1.. = own_answers.len() {
            let cause = OutputError::SuitesOwnAnswers { files };
            collector.diagnostics.warn(FileError::new(&self.path, cause));
        }
        let (name, expected) = (path_text(&self.path), Expected::in_folder(&self.path));
        collector.add_solver(name, expected, runs.into_iter().collect());
        Ok(())
    }
}

fn refusal(file: &Path) -> FileError {
    match file.is_symlink() {
        true => FileError::new(file, WalkError::LinkNotFollowed),
        false => FileError::new(file, WalkError::NotAFile),
    }
}

fn case_of(file: &Path, collector: &Collector) -> Option<usize> {
    collector.names.exact(&path_text(&file.with_extension("")))
}

fn preference(file: &Path) -> Option<usize> {
    OUTPUT_EXTENSIONS.iter().position(|extension| has_extension(file, extension))
}
