//! Reading saved outputs for `diff` from folders. Each solver has one folder, which contains a file
//! such as `NAME.out` for each case.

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

/// The contents of one output folder. All paths include the folder's path as a prefix.
struct OutputFolder {
    path: PathBuf,
    /// The output files, sorted by extension (`.out`, `.txt`, `.ans`) and then by name.
    files: Vec<OutputFile>,
    /// Entries that are not read: symlinks that are broken or point outside the folder, and pipes.
    refused: Vec<PathBuf>,
    errors: Vec<FileError>,
}

struct OutputFile {
    path: PathBuf,
    /// The index of the case that matches the file name, if any.
    case: Option<usize>,
}

/// Grades the outputs in a folder. If the folder has no outputs itself but its subfolders do, each
/// subfolder is graded as a separate solver.
pub fn read_folder(folder: &Path, collector: &mut Collector) -> Result<(), FileError> {
    let top_folder = OutputFolder::list(folder, collector);
    let mut nested = Vec::new();
    if !top_folder.has_outputs(collector) {
        let paths = subfolders(folder).into_iter();
        nested.extend(paths.map(|subfolder| OutputFolder::list(&subfolder, collector)));
    }
    if !nested.iter().any(|subfolder| subfolder.has_outputs(collector)) {
        return top_folder.grade(collector);
    }
    let is_at_top = |file: &&PathBuf| file.parent() == Some(folder);
    for file in top_folder.files.iter().map(|file| &file.path).filter(is_at_top) {
        collector.warn(|| FileError::new(file, OutputError::FileMatchesNoCase));
    }
    let special_files_at_top = Tree::of(folder, |_| false).others;
    for link in special_files_at_top.iter().map(|link| folder.join(link)) {
        collector.diagnostics.warn(not_read_warning(&link));
    }
    nested.into_iter().try_for_each(|subfolder| subfolder.grade(collector))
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
                // The target folder is inside the tree, so its files are already listed.
                Some(target) if target.is_dir() => {}
                // Neither a folder nor named like an output, so it needs no warning.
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

    /// Whether any entry, even one in `refused`, has the name of an output for a case of the suite.
    fn has_outputs(&self, collector: &Collector) -> bool {
        let mut refused = self.refused.iter().flat_map(|link| link.strip_prefix(&self.path));
        self.files.iter().any(|file| file.case.is_some())
            || refused
                .any(|link| extension_rank(link).is_some() && case_of(link, collector).is_some())
    }

    /// Adds the folder to `collector` as one solver.
    fn grade(self, collector: &mut Collector) -> Result<(), FileError> {
        collector.begin_path(&self.path);
        collector.check_capacity(1)?;
        for error in self.errors {
            collector.error(error);
        }
        for link in &self.refused {
            collector.warn(|| not_read_warning(link));
        }

        let has_text_outputs =
            self.files.iter().any(|file| file.case.is_some() && has_extension(&file.path, "txt"));
        let mut runs = HashMap::new();
        let mut cases_with_suite_answer = Vec::new();
        for OutputFile { path, case } in &self.files {
            let Some(case) = *case else {
                collector.warn(|| FileError::new(path, OutputError::FileMatchesNoCase));
                continue;
            };
            let may_be_suite_answer =
                looks_like_suite_answer(path, &collector.suite.cases[case], has_text_outputs);
            if let Entry::Vacant(slot) = runs.entry(case) {
                let run = collector.judge(case, read_text(path));
                // A copy of the suite's answer file always passes, and must not be credited to the
                // solver. A file that fails cannot be such a copy, so it is the solver's output.
                if may_be_suite_answer && run.passed() {
                    cases_with_suite_answer.push(case);
                } else {
                    slot.insert(run);
                }
            } else if !may_be_suite_answer {
                collector.warn(|| FileError::new(path, OutputError::SecondFile));
            }
        }

        cases_with_suite_answer.retain(|case| !runs.contains_key(case));
        if !cases_with_suite_answer.is_empty() {
            let cause = OutputError::SuitesOwnAnswers { files: cases_with_suite_answer.len() };
            collector.diagnostics.warn(FileError::new(&self.path, cause));
        }
        let expected = Expected::in_folder(&self.path);
        collector.add_solver(path_text(&self.path), expected, runs.into_iter().collect());
        Ok(())
    }
}

/// Returns the files that have an output extension, sorted by extension (`.out`, `.txt`, `.ans`)
/// and then by name.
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

/// Whether `file` may be an answer file copied from the suite rather than a solver's output. A
/// correct output has the same bytes as the answer file, so only the file's name and the files next
/// to it can tell them apart.
///
/// `has_text_outputs` is true if the folder has outputs named `NAME.txt`.
fn looks_like_suite_answer(file: &Path, case: &SuiteCase, has_text_outputs: bool) -> bool {
    // Resolve symlinks, so that the target's name and neighbours are checked.
    let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let has_sibling = |extension: &str| {
        let spellings = [extension.to_owned(), extension.to_uppercase()];
        spellings.iter().any(|spelling| file.with_extension(spelling).exists())
    };
    if has_extension(&file, "ans") {
        return has_sibling("in") || file.with_file_name("manifest.csv").exists();
    }
    // Solver outputs are often saved as `NAME.out` next to the input too, so an input file is not
    // enough evidence here. The file is suspected only if the suite also names its answer
    // `NAME.out`, or if the folder has `.txt` outputs and no `NAME.ans`, which leaves `NAME.out` as
    // the likely answer.
    has_extension(&file, "out")
        && has_sibling("in")
        && (case.has_out_file || (has_text_outputs && !has_sibling("ans")))
}

fn not_read_warning(file: &Path) -> FileError {
    let cause = if file.is_symlink() { WalkError::LinkNotFollowed } else { WalkError::NotAFile };
    FileError::new(file, cause)
}

/// Returns the index of the case whose name is `file` without its extension.
fn case_of(file: &Path, collector: &Collector) -> Option<usize> {
    collector.names.find_by_name(&path_text(&file.with_extension("")))
}

/// Returns the position of the file's extension in `OUTPUT_EXTENSIONS`, where lower is preferred.
/// Returns `None` if the file has no output extension.
fn extension_rank(file: &Path) -> Option<usize> {
    OUTPUT_EXTENSIONS.iter().position(|extension| has_extension(file, extension))
}
