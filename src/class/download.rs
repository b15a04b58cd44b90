//! Listing the files and folders of a download that each belong to one student or team.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::hand_in::HandIn;
use super::naming::is_named_by_lms;
use super::words::{is_filler, is_student_number, words};
use crate::files::FileError;
use crate::files::encoding::make_unique;
use crate::files::numeral::is_digits;
use crate::submissions::Entry;

/// How many folders and zips may lie around the hand-ins, as in `all.zip/section 1/`.
const MAX_WRAPPERS: usize = 3;

#[derive(Default)]
pub struct Download {
    pub hand_ins: Vec<HandIn>,
    /// Earlier reports, and folders of dependencies.
    pub passed_over: Vec<PathBuf>,
}

impl Download {
    /// Lists the hand-ins in `paths`. The teacher's `own_files`, such as the roster, may lie among them.
    pub fn list(paths: &[PathBuf], own_files: &[PathBuf]) -> Result<Self, FileError> {
        let mut download = Self::default();
        for path in paths {
            let entry = Entry::open(path)?;
            if entry.is_folder() || entry.is_zip() {
                download.add_children(&entry, 0)?;
            } else {
                download.add(entry, 0);
            }
        }

        let real_path = |path: &Path| path.canonicalize().ok();
        let own_files: Vec<_> = own_files.iter().filter_map(|file| real_path(file)).collect();
        download.hand_ins.retain(|hand_in| {
            real_path(&hand_in.entry.path).is_none_or(|path| !own_files.contains(&path))
        });
        make_unique(download.hand_ins.iter_mut().map(|hand_in| &mut hand_in.shown));
        Ok(download)
    }

    /// Fails if a part cannot be listed, since that part could be anybody's work.
    fn add_children(&mut self, parent: &Entry, depth: usize) -> Result<(), FileError> {
        let listing = parent.children();
        if let Some(error) = listing.errors.into_iter().next() {
            return Err(error);
        }

        let section = self.hand_ins.len() + 1;
        let is_only_child = listing.entries.len() == 1;
        for entry in listing.entries {
            let is_top_of_zip = is_only_child && parent.is_zip() && entry.is_folder();
            if depth < MAX_WRAPPERS && holds_several_students(&entry, is_top_of_zip) {
                self.add_children(&entry, depth + 1)?;
            } else {
                self.add(entry, section);
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: Entry, section: usize) {
        if entry.is_tool_output() {
            self.passed_over.push(entry.path);
        } else {
            let name = entry.name();
            self.hand_ins.push(HandIn { entry, shown: name.clone(), name, section });
        }
    }
}

/// Whether a folder or a zip is a section or a wrapper of the download, and not one student's work.
fn holds_several_students(entry: &Entry, is_top_of_zip: bool) -> bool {
    let name = entry.name();
    if is_named_by_lms(&name) || entry.is_tool_output() {
        return false;
    }
    let children: Vec<String> = entry.children().entries.iter().map(Entry::name).collect();
    let own_words = words(name.trim_end_matches(".zip"));
    let has_student_number = own_words.iter().any(|word| is_student_number(word));
    if is_top_of_zip && !has_student_number {
        return children.len() > 1 || children.iter().any(|child| is_named_by_lms(child));
    }
    if children.iter().filter(|child| is_named_by_lms(child)).count() * 2 > children.len() {
        return !has_student_number || children.len() > 1;
    }

    let is_impersonal = |word: &String| is_filler(word) || is_digits(word) || word.len() == 1;
    let first_number =
        |child: &String| words(child).into_iter().find(|word| is_student_number(word));
    let numbers: BTreeSet<String> = children.iter().filter_map(first_number).collect();
    let is_section = !has_student_number && own_words.iter().all(is_impersonal);
    (is_section || is_top_of_zip) && numbers.len() > 1
}
