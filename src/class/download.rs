//! Listing the hand-ins in a download.
//!
//! The *download* is the folder or zip with the work of the whole class, often exported from a
//! learning management system (LMS). A *hand-in* is a file, folder or zip in the download that
//! belongs to one student or team. A *wrapper* is a folder or zip that only groups hand-ins, such
//! as the folder of one section of the course. A *filler* is a common word that identifies nobody,
//! such as `hw` or `final`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::hand_in::HandIn;
use super::identify::counts;
use super::lateness::mentions_missed_deadline;
use super::naming::is_named_by_lms;
use super::words::{is_filler, is_section_word, is_student_number, looks_like_korean_name, words};
use crate::files::FileError;
use crate::files::encoding::{make_unique, name_text};
use crate::files::numeral::is_digits;
use crate::submissions::Entry;

/// Maximum nesting depth of the folders and zips that wrap the hand-ins, as in
/// `all.zip/section 1/`.
const MAX_WRAPPERS: usize = 3;

#[derive(Default)]
pub struct Download {
    pub hand_ins: Vec<HandIn>,
    /// Skipped paths: earlier reports and dependency folders.
    pub skipped: Vec<PathBuf>,
    /// The `HandIn::folder_id` of each folder or zip that contains hand-ins.
    folder_ids: BTreeMap<PathBuf, usize>,
}

impl Download {
    /// Lists the hand-ins in `paths`, but skips the `teacher_files`, such as the roster (the list
    /// of students). `names_a_student` returns whether a file name contains the name or id of a
    /// student on the roster.
    pub fn list(
        paths: &[PathBuf],
        teacher_files: &[PathBuf],
        names_a_student: &dyn Fn(&str) -> bool,
    ) -> Result<Self, FileError> {
        let mut download = Self::default();
        for path in paths {
            let entry = Entry::open(path)?;
            let first_new = download.hand_ins.len();
            let top_folder = if entry.is_folder() || entry.is_zip() {
                download.add_children(&entry, &[], names_a_student)?;
                entry.name()
            } else {
                let parent = path.parent().unwrap_or(path);
                download.add(entry, &[], parent);
                name_text(parent)
            };
            for hand_in in &mut download.hand_ins[first_new..] {
                hand_in.folders.insert(0, top_folder.clone());
            }
        }

        let real_path = |path: &Path| path.canonicalize().ok();
        let teacher_files: Vec<_> =
            teacher_files.iter().filter_map(|file| real_path(file)).collect();
        download.hand_ins.retain(|hand_in| {
            real_path(&hand_in.entry.path).is_none_or(|path| !teacher_files.contains(&path))
        });

        // Include parent folders in the displayed name only if the file name is not unique.
        let name_counts = counts(download.hand_ins.iter().map(|hand_in| hand_in.name.clone()));
        for hand_in in
            download.hand_ins.iter_mut().filter(|hand_in| name_counts[&hand_in.name] == 1)
        {
            hand_in.display_name.clone_from(&hand_in.name);
        }
        make_unique(download.hand_ins.iter_mut().map(|hand_in| &mut hand_in.display_name));
        Ok(download)
    }

    /// Adds the hand-ins in `parent`, and descends into wrappers. `wrappers` has the names of the
    /// wrappers from the download down to `parent`.
    ///
    /// Fails if any entry cannot be listed, since that entry could be any student's work.
    fn add_children(
        &mut self,
        parent: &Entry,
        wrappers: &[String],
        names_a_student: &dyn Fn(&str) -> bool,
    ) -> Result<(), FileError> {
        let listing = parent.children();
        if let Some(error) = listing.errors.into_iter().next() {
            return Err(error);
        }

        let is_only_child = listing.entries.len() == 1;
        for entry in listing.entries {
            let is_top_of_zip = is_only_child && parent.is_zip() && entry.is_folder();
            if wrappers.len() < MAX_WRAPPERS && is_wrapper(&entry, is_top_of_zip, names_a_student) {
                self.add_children(&entry, &[wrappers, &[entry.name()]].concat(), names_a_student)?;
            } else {
                self.add(entry, wrappers, &parent.path);
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: Entry, wrappers: &[String], parent: &Path) {
        if entry.is_tool_output() {
            self.skipped.push(entry.path);
        } else {
            let name = entry.name();
            let display_name = [wrappers, &[entry.name()]].concat().join("/");
            let next_id = self.folder_ids.len();
            let folder_id = *self.folder_ids.entry(parent.to_owned()).or_insert(next_id);
            let folders = wrappers.to_vec();
            self.hand_ins.push(HandIn { entry, name, display_name, folder_id, folders });
        }
    }
}

/// Whether a folder or a zip is a wrapper, and not one student's work. `is_top_of_zip` is true for
/// a folder that is the only entry of a zip.
fn is_wrapper(entry: &Entry, is_top_of_zip: bool, names_a_student: &dyn Fn(&str) -> bool) -> bool {
    let name = entry.name();
    if is_named_by_lms(&name) || entry.is_tool_output() {
        return false;
    }
    let entries = entry.children().entries;
    // Google Drive puts a folder into another one of the same name plus a time stamp, which would
    // be taken for a student number.
    if let [inner] = &entries[..]
        && name.starts_with(&inner.name())
        && is_wrapper(inner, false, names_a_student)
    {
        return true;
    }

    let children: Vec<String> = entries.iter().map(Entry::name).collect();
    let name_words = words(name.trim_end_matches(".zip"));
    let has_student_number = name_words.iter().any(|word| is_student_number(word));
    if is_top_of_zip && !has_student_number {
        return children.len() > 1 || children.iter().any(|child| is_named_by_lms(child));
    }
    // If an LMS named most of the children, this is a wrapper. The exception is a folder that is
    // named after a student number and has only one child.
    if children.iter().filter(|child| is_named_by_lms(child)).count() * 2 > children.len() {
        return !has_student_number || children.len() > 1;
    }

    // A folder with a generic name is a wrapper if its children have different student numbers.
    let is_generic = |word: &String| is_filler(word) || is_digits(word) || word.len() == 1;
    let first_student_number =
        |child: &String| words(child).into_iter().find(|word| is_student_number(word));
    let numbers: BTreeSet<String> = children.iter().filter_map(first_student_number).collect();
    let has_generic_name = !has_student_number
        && (name_words.iter().all(is_generic)
            || (mentions_missed_deadline(&name) && !names_a_student(&name)));
    if (has_generic_name || is_top_of_zip) && numbers.len() > 1 {
        return true;
    }

    // The folder of a section or of late work may contain a single hand-in, or hand-ins without
    // student numbers. Recognise that case by the folder's own name and by the names of its files.
    let has_name_or_id = |child: &&String| {
        first_student_number(child).is_some()
            || names_a_student(child)
            || words(child).iter().any(|word| looks_like_korean_name(word))
    };
    let most_children_have_name_or_id =
        children.iter().filter(has_name_or_id).count() * 2 > children.len();
    let has_filler_word = name_words.iter().any(|word| is_filler(word) && word.len() > 1);
    let has_section_word = name_words.iter().any(|word| is_section_word(word));
    has_generic_name
        && !children.is_empty()
        && !names_a_student(&name)
        && (has_section_word || (has_filler_word && most_children_have_name_or_id))
}
