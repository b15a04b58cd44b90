//! Outputs as files: a folder for each solver, holding `NAME.out`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Collector, OUTPUT_EXTENSIONS};
use crate::files::text::{path_text, read_text};
use crate::files::walk::{files_under, has_extension, subfolders};
use crate::files::{FileError, natural_order};
use crate::judge::{RunResult, Verdict};

/// The output files in one folder, the preferred endings first, each with its case if it has one.
type Outputs = Vec<(PathBuf, Option<usize>)>;

impl Collector<'_> {
    /// A folder that has no output of its own may hold the folders of several solvers.
    pub(super) fn read_folder(&mut self, folder: &Path) {
        let mut errors = Vec::new();
        let own = self.outputs_in(folder, &mut errors);
        self.grading.diagnostics.errors.append(&mut errors);
        if !any_matches(&own) {
            // Whatever cannot be listed is among the faults already.
            let nested: Vec<_> = subfolders(folder)
                .into_iter()
                .map(|inner| (self.outputs_in(&inner, &mut errors), inner))
                .collect();
            if nested.iter().any(|(outputs, _)| any_matches(outputs)) {
                let beside = own.iter().filter(|(file, _)| file.parent() == Some(folder));
                beside.for_each(|(file, _)| self.warn_unmatched(file));
                for (outputs, inner) in nested {
                    self.grade_folder(&inner, outputs);
                }
                return;
            }
        }
        self.grade_folder(folder, own);
    }

    fn outputs_in(&self, folder: &Path, errors: &mut Vec<FileError>) -> Outputs {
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
            let case = self.names.exact(&path_text(&file.with_extension("")));
            (folder.join(file), case)
        });
        without_stored_answers(outputs.collect())
    }

    fn grade_folder(&mut self, folder: &Path, outputs: Outputs) {
        let mut runs = HashMap::new();
        for (file, case) in outputs {
            match case {
                None => self.warn_unmatched(&file),
                Some(case) if runs.contains_key(&case) => {
                    let cause = "passed over: its case has another output; .out counts before .txt and .ans";
                    self.warn(FileError::new(&file, cause));
                }
                Some(case) => drop(runs.insert(case, self.grade_file(case, &file))),
            }
        }
        self.add_solver(path_text(folder), Verdict::expected_in(folder), runs);
    }

    fn grade_file(&mut self, case: usize, file: &Path) -> RunResult {
        match read_text(file) {
            Ok(text) => self.compare(case, &text),
            Err(error) => self.unread(error),
        }
    }

    fn warn_unmatched(&mut self, file: &Path) {
        self.warn(FileError::new(file, "matches no case"));
    }
}

fn preference(file: &Path) -> Option<usize> {
    OUTPUT_EXTENSIONS
        .iter()
        .position(|ending| has_extension(file, ending))
}

fn any_matches(outputs: &Outputs) -> bool {
    outputs.iter().any(|(_, case)| case.is_some())
}

/// Where outputs were saved into a copy of the suite, its answers must not stand in for missing ones.
fn without_stored_answers(outputs: Outputs) -> Outputs {
    let is_stored = |file: &Path| has_extension(file, "ans") && file.with_extension("in").is_file();
    let mut own = outputs.clone();
    own.retain(|(file, _)| !is_stored(file));
    if any_matches(&own) { own } else { outputs }
}
