//! Reading saved outputs for `diff` from a folder per solver, holding `NAME.out` files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::case_names::OUTPUT_EXTENSIONS;
use super::collector::{Collector, OutputError};
use crate::files::encoding::path_text;
use crate::files::read::read_text;
use crate::files::walk::{files_under, has_extension, subfolders};
use crate::files::{FileError, natural_order};
use crate::submissions::expected_verdict;

/// The output files in one folder, preferred extensions first, each with its case if it has one.
type Outputs = Vec<(PathBuf, Option<usize>)>;

/// A folder that has no output of its own may hold the folders of several solvers.
pub fn read_folder(folder: &Path, collector: &mut Collector) {
    let mut errors = Vec::new();
    let own = outputs_in(folder, collector, &mut errors);
    errors
        .drain(..)
        .for_each(|it| collector.diagnostics.error(it));
    if !any_matches(&own) {
        // A folder that cannot be listed has already been reported.
        let nested = subfolders(folder).into_iter();
        let nested: Vec<_> = nested
            .map(|inner| (outputs_in(&inner, collector, &mut errors), inner))
            .collect();
        if nested.iter().any(|(outputs, _)| any_matches(outputs)) {
            for (file, _) in own.iter().filter(|(file, _)| file.parent() == Some(folder)) {
                (collector.diagnostics).warn(FileError::new(file, OutputError::FileMatchesNoCase));
            }
            for (outputs, inner) in nested {
                grade_folder(&inner, outputs, collector);
            }
            return;
        }
    }
    grade_folder(folder, own, collector);
}

fn outputs_in(folder: &Path, collector: &Collector, errors: &mut Vec<FileError>) -> Outputs {
    let mut files: Vec<_> = files_under(folder, |file| preference(file).is_some(), errors)
        .into_iter()
        .map(|file| (preference(&file), path_text(&file), file))
        .collect();
    files.sort_by(|(a_rank, a_name, _), (b_rank, b_name, _)| {
        a_rank
            .cmp(b_rank)
            .then_with(|| natural_order(a_name, b_name))
    });
    let outputs = files.into_iter().map(|(_, _, file)| {
        let case = collector.names.exact(&path_text(&file.with_extension("")));
        (folder.join(file), case)
    });
    without_stored_answers(outputs.collect())
}

fn grade_folder(folder: &Path, outputs: Outputs, collector: &mut Collector) {
    let mut runs = HashMap::new();
    for (file, case) in outputs {
        let warning = match case {
            None => OutputError::FileMatchesNoCase,
            Some(case) if runs.contains_key(&case) => OutputError::SecondFile,
            Some(case) => {
                runs.insert(case, collector.judge(case, read_text(&file)));
                continue;
            }
        };
        collector.diagnostics.warn(FileError::new(&file, warning));
    }
    collector.add_solver(path_text(folder), expected_verdict(folder), runs);
}

fn preference(file: &Path) -> Option<usize> {
    OUTPUT_EXTENSIONS
        .iter()
        .position(|extension| has_extension(file, extension))
}

fn any_matches(outputs: &Outputs) -> bool {
    outputs.iter().any(|(_, case)| case.is_some())
}

/// Where outputs were saved into a copy of the suite, its answers must not count as outputs.
fn without_stored_answers(outputs: Outputs) -> Outputs {
    let is_stored = |file: &Path| has_extension(file, "ans") && file.with_extension("in").is_file();
    let mut own = outputs.clone();
    own.retain(|(file, _)| !is_stored(file));
    if any_matches(&own) { own } else { outputs }
}
