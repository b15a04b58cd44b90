//! Classifying the files and folders that a search for solvers found but does not grade, so that no
//! submission is silently ignored.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::Walk;
use super::generated::{is_accessory, is_archive, is_project_source, is_tool_output};
use super::globs::Globs;
use crate::files::encoding::{lower_name, name_text, path_text, to_nfc};
use crate::files::walk::{DRAFT_PREFIX, WalkError, has_extension};
use crate::judge::Languages;
use crate::text::{Message, first_few, messages};

messages! {
    /// The reason why a file or folder is not graded.
    enum Ungraded {
        EmptyFolder,
        /// The folder has no source. The message lists the files that it does have.
        NoSource(Message),
        Archive,
        Notebook,
        /// A source with `.txt` appended to its name.
        Renamed { extension: String },
        Hidden,
        /// A file that is not a source in a known language.
        OtherFile,
    }
}

/// A folder that was searched for solvers. All paths are relative to that folder, `walk.root`.
pub struct SearchedFolder<'a> {
    pub walk: &'a Walk,
    /// All sources in the folder, including those that `globs` does not select.
    pub sources: &'a [&'a PathBuf],
    pub languages: &'a Languages,
    /// The globs of `--include` and `--exclude`.
    pub globs: &'a Globs,
}

/// The contents of a searched folder other than its solvers.
#[derive(Default)]
pub struct NotGraded {
    /// The entries that may be somebody's work, each with the reason why it is not graded.
    pub warnings: BTreeMap<PathBuf, Message>,
    /// The files and folders that tools generated. Unlike the paths in `warnings`, these paths
    /// start with the path of the searched folder.
    pub skipped: Vec<PathBuf>,
}

/// The kind of an entry that is not a solver.
enum EntryKind {
    /// The entry may contain a solver. The message says why it is not graded.
    MayContainCode(Message),
    /// A build tool or an IDE generated the entry.
    Generated,
    /// The entry is harmless, like a README, and is not reported.
    Accessory,
    /// Any other entry. It gets a warning if its folder may contain several people's work.
    Other,
}

impl SearchedFolder<'_> {
    /// Classifies every entry that is not a solver. Returns the entries that need a warning, and
    /// the entries that tools generated. The rest are not reported.
    pub fn not_graded(&self) -> NotGraded {
        // A subfolder with exactly one source is assumed to be one person's submission, so an
        // unknown file in it needs no warning. In any other folder, an unknown file could be
        // somebody else's submission.
        let mut source_counts = HashMap::new();
        for source in self.sources {
            *source_counts.entry(source.parent()).or_insert(0) += 1;
        }
        let may_have_several_owners = |folder: Option<&Path>| {
            folder == Some(Path::new("")) || source_counts.get(&folder) != Some(&1)
        };

        // Find the folders that have no source but could be somebody's submission. The next loop
        // collects the names of the files in each, for the warning.
        let mut sourceless: BTreeMap<&Path, Vec<String>> = BTreeMap::new();
        let mut generated = HashSet::new();
        for folder in self.topmost_folders_without_source() {
            if is_tool_output(&self.walk.root.join(folder), &self.walk.storage) {
                generated.insert(folder);
            } else if may_have_several_owners(folder.parent()) {
                sourceless.insert(folder, Vec::new());
            }
        }

        let mut result = NotGraded::default();
        for (path, kind) in self.selected_non_sources() {
            let sourceless_ancestor =
                path.ancestors().find(|folder| sourceless.contains_key(folder));
            let is_generated = path.ancestors().any(|folder| generated.contains(folder));
            match kind {
                EntryKind::MayContainCode(cause) => {
                    result.warnings.insert(path.clone(), cause);
                }
                _ if is_generated => {}
                EntryKind::Generated => result.skipped.push(self.walk.root.join(path)),
                EntryKind::Other
                    if sourceless_ancestor.is_none() && may_have_several_owners(path.parent()) =>
                {
                    result.warnings.insert(path.clone(), Ungraded::OtherFile.into());
                }
                EntryKind::Other | EntryKind::Accessory => {}
            }
            if let Some(names) = sourceless_ancestor.and_then(|top| sourceless.get_mut(top)) {
                names.push(to_nfc(&name_text(path)));
            }
        }

        // Warn about each folder without a source, unless a file inside it already has a warning.
        // The paths in a folder sort directly after the folder, so only the next warning has to be
        // checked.
        for (folder, mut names) in sourceless {
            let next_warning = result.warnings.range(folder.to_owned()..).next();
            let has_warning_inside = next_warning.is_some_and(|(path, _)| path.starts_with(folder));
            if has_warning_inside {
                continue;
            }
            if !names.is_empty() {
                names.sort();
                let cause = Ungraded::NoSource(first_few(&names));
                result.warnings.insert(folder.to_owned(), cause.into());
            } else if self.globs.selects(folder) && self.is_empty(folder) {
                result.warnings.insert(folder.to_owned(), Ungraded::EmptyFolder.into());
            }
        }

        for folder in generated.into_iter().filter(|folder| self.globs.selects(folder)) {
            result.skipped.push(self.walk.root.join(folder));
        }
        result.skipped.sort();
        result
    }

    /// Returns each folder that has no source anywhere under it, and whose parent either has a
    /// source under it or is the root.
    fn topmost_folders_without_source(&self) -> impl Iterator<Item = &Path> {
        let with_source: HashSet<_> = self
            .sources
            .iter()
            .flat_map(|source| source.ancestors().skip(1))
            .chain([Path::new("")])
            .collect();
        self.walk.tree.folders.iter().map(PathBuf::as_path).filter(move |folder| {
            !with_source.contains(folder)
                && folder.parent().is_some_and(|parent| with_source.contains(parent))
        })
    }

    /// Returns each entry that the globs select and that is not a source, with its kind.
    fn selected_non_sources(&self) -> impl Iterator<Item = (&PathBuf, EntryKind)> {
        let tree = &self.walk.tree;
        let sources: HashSet<_> = self.sources.iter().copied().collect();
        tree.files
            .iter()
            .filter(move |file| !sources.contains(file))
            .map(|file| (file, self.classify_file(file)))
            .chain(tree.others.iter().map(|link| (link, self.classify_link(link))))
            .chain(tree.skipped.iter().map(|hidden| (hidden, self.classify_hidden(hidden))))
            .filter(|(path, _)| self.globs.selects(path))
    }

    /// Whether there is nothing but folders under `folder`.
    fn is_empty(&self, folder: &Path) -> bool {
        let tree = &self.walk.tree;
        let mut entries = tree.files.iter().chain(&tree.others).chain(&tree.skipped);
        !entries.any(|path| path.starts_with(folder))
    }

    fn classify_file(&self, file: &Path) -> EntryKind {
        let without_txt = file.with_extension("");
        if is_project_source(file) {
            EntryKind::Generated
        } else if is_archive(file) {
            EntryKind::MayContainCode(Ungraded::Archive.into())
        } else if has_extension(file, "ipynb") {
            EntryKind::MayContainCode(Ungraded::Notebook.into())
        } else if has_extension(file, "txt") && self.languages.name_for(&without_txt).is_some() {
            let extension = path_text(without_txt.extension().unwrap_or_default().as_ref());
            EntryKind::MayContainCode(Ungraded::Renamed { extension }.into())
        } else if is_accessory(file) {
            EntryKind::Accessory
        } else {
            EntryKind::Other
        }
    }

    /// Classifies a link that is not followed, a pipe or a device.
    fn classify_link(&self, link: &Path) -> EntryKind {
        let path = self.walk.root.join(link);
        let is_source = self.languages.name_for(link).is_some();
        // The name is ordinary if it is not that of an archive, a notebook, a renamed source or a
        // project file.
        let has_ordinary_name =
            matches!(self.classify_file(link), EntryKind::Accessory | EntryKind::Other);
        if has_ordinary_name && !is_source && !path.is_dir() {
            EntryKind::Other
        } else if !path.is_symlink() {
            EntryKind::MayContainCode(WalkError::NotAFile.into())
        } else if path.is_dir() && self.walk.link_stays_inside(link) {
            // The target folder is searched anyway under its real path, so the link needs no
            // warning.
            EntryKind::Accessory
        } else {
            EntryKind::MayContainCode(WalkError::LinkNotFollowed.into())
        }
    }

    /// Classifies a hidden entry, or a folder that was not entered.
    fn classify_hidden(&self, hidden: &Path) -> EntryKind {
        let name = lower_name(hidden);
        let system_prefixes = ["._", DRAFT_PREFIX, ".git", "__macosx"];
        if system_prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            EntryKind::Accessory
        } else if self.walk.storage.is_folder(&self.walk.root.join(hidden)) {
            EntryKind::Generated
        } else if self.languages.name_for(hidden).is_some() {
            EntryKind::MayContainCode(Ungraded::Hidden.into())
        } else {
            EntryKind::Accessory
        }
    }
}
