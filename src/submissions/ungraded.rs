//! Accounting for what a searched folder holds besides its solvers, so that nobody who handed
//! something in is dropped in silence.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::entry::Walk;
use super::generated::{is_accessory, is_archive, is_project_source, is_tool_output};
use super::globs::Globs;
use crate::files::encoding::{composed, lower_name, name_text, path_text};
use crate::files::walk::{DRAFT_PREFIX, WalkError, has_extension};
use crate::judge::Languages;
use crate::text::{Message, first_few, messages};

messages! {
    enum Ungraded {
        EmptyFolder,
        NoSource(Message),
        Archive,
        Notebook,
        Renamed { extension: String },
        Hidden,
        OtherFile,
    }
}

/// A searched folder. Its paths are relative to the root of the walk.
pub struct Searched<'a> {
    pub walk: &'a Walk,
    /// Its sources, selected or not.
    pub sources: &'a [&'a PathBuf],
    pub languages: &'a Languages,
    pub globs: &'a Globs,
}

/// What a searched folder holds besides its solvers.
#[derive(Default)]
pub struct NotGraded {
    /// The entries that may be somebody's work, each with the reason why it is not graded.
    pub warnings: BTreeMap<PathBuf, Message>,
    /// What tools made. These paths are joined to the root.
    pub passed_over: Vec<PathBuf>,
}

/// The kind of an entry that is not a solver.
enum Leftover {
    /// It may hold a solver. The message says why it is not graded.
    MayHoldCode(Message),
    /// A tool made it.
    Generated,
    /// It comes with solvers, and needs no mention.
    Accessory,
    Other,
}

impl Searched<'_> {
    /// Sorts every entry that is not a solver into those that need a warning, those that tools made,
    /// and those that need no mention.
    pub fn not_graded(&self) -> NotGraded {
        // A folder with one source is one person's. Any other may hold several people's work.
        let mut source_counts = HashMap::new();
        for source in self.sources {
            *source_counts.entry(source.parent()).or_insert(0) += 1;
        }
        let is_shared = |folder: Option<&Path>| {
            folder == Some(Path::new("")) || source_counts.get(&folder) != Some(&1)
        };

        // Each folder that may be somebody's work but has no source gets the names of what it holds.
        let mut sourceless: BTreeMap<&Path, Vec<String>> = BTreeMap::new();
        let mut generated = HashSet::new();
        for folder in self.topmost_folders_without_source() {
            if is_tool_output(&self.walk.root.join(folder), &self.walk.storage) {
                generated.insert(folder);
            } else if is_shared(folder.parent()) {
                sourceless.insert(folder, Vec::new());
            }
        }

        let mut result = NotGraded::default();
        for (path, leftover) in self.selected_leftovers() {
            let sourceless_top = path.ancestors().find(|folder| sourceless.contains_key(folder));
            let is_generated = path.ancestors().any(|folder| generated.contains(folder));
            match leftover {
                Leftover::MayHoldCode(cause) => {
                    result.warnings.insert(path.clone(), cause);
                }
                _ if is_generated => {}
                Leftover::Generated => result.passed_over.push(self.walk.root.join(path)),
                Leftover::Other if sourceless_top.is_none() && is_shared(path.parent()) => {
                    result.warnings.insert(path.clone(), Ungraded::OtherFile.into());
                }
                Leftover::Other | Leftover::Accessory => {}
            }
            if let Some(names) = sourceless_top.and_then(|top| sourceless.get_mut(top)) {
                names.push(composed(&name_text(path)));
            }
        }

        for (folder, mut names) in sourceless {
            let next_warning = result.warnings.range(folder.to_owned()..).next();
            let is_explained = next_warning.is_some_and(|(path, _)| path.starts_with(folder));
            if is_explained {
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
            result.passed_over.push(self.walk.root.join(folder));
        }
        result.passed_over.sort();
        result
    }

    /// Returns the folders that have no source anywhere under them, though their parent has.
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
    fn selected_leftovers(&self) -> impl Iterator<Item = (&PathBuf, Leftover)> {
        let tree = &self.walk.tree;
        let sources: HashSet<_> = self.sources.iter().copied().collect();
        tree.files
            .iter()
            .filter(move |file| !sources.contains(file))
            .map(|file| (file, self.classify_file(file)))
            .chain(tree.others.iter().map(|link| (link, self.classify_link(link))))
            .chain(tree.passed_over.iter().map(|hidden| (hidden, self.classify_hidden(hidden))))
            .filter(|(path, _)| self.globs.selects(path))
    }

    /// Whether there is nothing but folders under `folder`.
    fn is_empty(&self, folder: &Path) -> bool {
        let tree = &self.walk.tree;
        let mut entries = tree.files.iter().chain(&tree.others).chain(&tree.passed_over);
        !entries.any(|path| path.starts_with(folder))
    }

    fn classify_file(&self, file: &Path) -> Leftover {
        let without_txt = file.with_extension("");
        if is_project_source(file) {
            Leftover::Generated
        } else if is_archive(file) {
            Leftover::MayHoldCode(Ungraded::Archive.into())
        } else if has_extension(file, "ipynb") {
            Leftover::MayHoldCode(Ungraded::Notebook.into())
        } else if has_extension(file, "txt") && self.languages.name_for(&without_txt).is_some() {
            let extension = path_text(without_txt.extension().unwrap_or_default().as_ref());
            Leftover::MayHoldCode(Ungraded::Renamed { extension }.into())
        } else if is_accessory(file) {
            Leftover::Accessory
        } else {
            Leftover::Other
        }
    }

    /// Classifies a link that is not followed, a pipe or a device.
    fn classify_link(&self, link: &Path) -> Leftover {
        let path = self.walk.root.join(link);
        let is_source = self.languages.name_for(link).is_some();
        let has_ordinary_name =
            matches!(self.classify_file(link), Leftover::Accessory | Leftover::Other);
        if has_ordinary_name && !is_source && !path.is_dir() {
            Leftover::Other
        } else if !path.is_symlink() {
            Leftover::MayHoldCode(WalkError::NotAFile.into())
        } else if path.is_dir() && self.walk.link_stays_inside(link) {
            // What such a link leads to is searched under its own name.
            Leftover::Accessory
        } else {
            Leftover::MayHoldCode(WalkError::LinkNotFollowed.into())
        }
    }

    /// Classifies a hidden entry, or a folder that was not entered.
    fn classify_hidden(&self, hidden: &Path) -> Leftover {
        let name = lower_name(hidden);
        let system_prefixes = ["._", DRAFT_PREFIX, ".git", "__macosx"];
        if system_prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            Leftover::Accessory
        } else if self.walk.storage.is_folder(&self.walk.root.join(hidden)) {
            Leftover::Generated
        } else if self.languages.name_for(hidden).is_some() {
            Leftover::MayHoldCode(Ungraded::Hidden.into())
        } else {
            Leftover::Accessory
        }
    }
}
