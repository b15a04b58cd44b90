//! Reading saved outputs for `diff` from a folder per solver, holding `NAME.out` files.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::case_names::OUTPUT_EXTENSIONS;
use super::collector::{Collector, OutputError};
use crate::files::encoding::path_text;
use crate::files::read::read_text;
use crate::files::walk::{Tree, WalkError, has_extension, subfolders};
use crate::files::{FileError, natural_order};
use crate::submissions::Expected;
use crate::suite::SuiteCase;

/// What one folder holds. Paths are joined to it.
struct OutputFolder {
    path: PathBuf,
    /// Those with a preferred extension come first.
    files: Vec<OutputFile>,
    /// The links that lead out of the folder, and the pipes.
    refused: Vec<PathBuf>,
    errors: Vec<FileError>,
}

struct OutputFile {
    path: PathBuf,
    /// The index of the case that it is named after.
    case: Option<usize>,
}

/// Grades the outputs in a folder. One that has no output of its own may hold the folders of
/// several solvers.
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
    for file in own.files.iter().map(|file| &file.path).filter(is_at_top) {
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
        let tree = Tree::of(folder, |_| true);
        let real_folder = folder.canonicalize().ok();
        let target_inside = |link: &Path| {
            let target = folder.join(link).canonicalize().ok()?;
            target.starts_with(real_folder.as_ref()?).then_some(target)
        };

        let mut files = tree.files;
        let mut refused = Vec::new();
        for link in tree.others {
            match target_inside(&link) {
                Some(target) if target.is_file() => files.push(link),
                // What it leads to is listed under its own name.
                Some(target) if target.is_dir() => {}
                _ if extension_rank(&link).is_none() && !folder.join(&link).is_dir() => {}
                _ => refused.push(folder.join(link)),
            }
        }
        refused.sort();

        let files = outputs_in_order(files)
            .map(|file| OutputFile { path: folder.join(&file), case: case_of(&file, collector) })
            .collect();
        Self { path: folder.to_owned(), files, refused, errors: tree.errors }
    }

    /// Whether a file, or a refused link, is named as the output of some case.
    fn has_outputs(&self, collector: &Collector) -> bool {
        let mut refused = self.refused.iter().flat_map(|link| link.strip_prefix(&self.path));
        self.files.iter().any(|file| file.case.is_some())
            || refused
                .any(|link| extension_rank(link).is_some() && case_of(link, collector).is_some())
    }

    /// Adds the folder to `collector` as one solver.
    fn grade(self, collector: &mut Collector) -> Result<(), FileError> {
        collector.begin_path(&self.path);
        collector.check_room(1)?;
        for error in self.errors {
            collector.error(error);
        }
        for link in &self.refused {
            collector.warn(|| refusal(link));
        }

        let has_text_outputs =
            self.files.iter().any(|file| file.case.is_some() && has_extension(&file.path, "txt"));
        let mut runs = HashMap::new();
        let mut suites_answers = Vec::new();
        for OutputFile { path, case } in &self.files {
            let Some(case) = *case else {
                collector.warn(|| FileError::new(path, OutputError::FileMatchesNoCase));
                continue;
            };
            let may_be_suites =
                is_suites_answer(path, &collector.suite.cases[case], has_text_outputs);
            if let Entry::Vacant(slot) = runs.entry(case) {
                let run = collector.judge(case, read_text(path));
                // A wrong answer cannot have come with the suite.
                if may_be_suites && run.passed() {
                    suites_answers.push(case);
                } else {
                    slot.insert(run);
                }
            } else if !may_be_suites {
                collector.warn(|| FileError::new(path, OutputError::SecondFile));
            }
        }

        suites_answers.retain(|case| !runs.contains_key(case));
        if !suites_answers.is_empty() {
            let cause = OutputError::SuitesOwnAnswers { files: suites_answers.len() };
            collector.diagnostics.warn(FileError::new(&self.path, cause));
        }
        let expected = Expected::in_folder(&self.path);
        collector.add_solver(path_text(&self.path), expected, runs.into_iter().collect());
        Ok(())
    }
}

/// Returns the files that have the extension of an output, by that extension and then by name.
fn outputs_in_order(files: Vec<PathBuf>) -> impl Iterator<Item = PathBuf> {
    let mut ranked: Vec<_> = files
        .into_iter()
        .filter_map(|file| Some((extension_rank(&file)?, path_text(&file), file)))
        .collect();
    ranked.sort_by(|(rank, name, _), (other_rank, other_name, _)| {
        rank.cmp(other_rank).then_with(|| natural_order(name, other_name))
    });
    ranked.into_iter().map(|(_, _, file)| file)
}

/// Whether `file` may have come with the suite, in a folder that is a copy of it. A right output has
/// the same bytes, so only its name and what lies beside it can tell.
///
/// `has_text_outputs` says that the folder has outputs named `NAME.txt`.
fn is_suites_answer(file: &Path, case: &SuiteCase, has_text_outputs: bool) -> bool {
    // A link stands for what it leads to.
    let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let has_beside = |extension: &str| {
        let spellings = [extension.to_owned(), extension.to_uppercase()];
        spellings.iter().any(|spelling| file.with_extension(spelling).exists())
    };
    if has_extension(&file, "ans") {
        return has_beside("in") || file.with_file_name("manifest.csv").exists();
    }
    // `NAME.out` is also the usual name for an output beside its input.
    has_extension(&file, "out")
        && has_beside("in")
        && (case.has_out_file || (has_text_outputs && !has_beside("ans")))
}

fn refusal(file: &Path) -> FileError {
    let cause = if file.is_symlink() { WalkError::LinkNotFollowed } else { WalkError::NotAFile };
    FileError::new(file, cause)
}

fn case_of(file: &Path, collector: &Collector) -> Option<usize> {
    collector.names.exact(&path_text(&file.with_extension("")))
}

fn extension_rank(file: &Path) -> Option<usize> {
    OUTPUT_EXTENSIONS.iter().position(|extension| has_extension(file, extension))
}
