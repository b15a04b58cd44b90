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

#[derive(Default)]
pub struct NotGraded {
    pub warnings: BTreeMap<PathBuf, Message>,
    /// What tools made, joined to the root.
    pub passed_over: Vec<PathBuf>,
}

impl Searched<'_> {
    pub fn account(&self) -> NotGraded {
        let (tree, mut account) = (&self.walk.tree, NotGraded::default());
        let mut direct = HashMap::new();
        for source in self.sources {
            *direct.entry(source.parent()).or_insert(0) += 1;
        }
        // A folder with one source is one person's. Any other may hold several people's work.
        let is_shared = |folder: Option<&Path>| {
            folder == Some(Path::new("")) || direct.get(&folder) != Some(&1)
        };
        let ancestors = self.sources.iter().flat_map(|it| it.ancestors().skip(1));
        let with_source: HashSet<_> = ancestors.chain([Path::new("")]).collect();

        // The topmost folders without a source, each with the names of what it holds.
        let mut bare: BTreeMap<&Path, Vec<String>> = BTreeMap::new();
        let mut generated = HashSet::new();
        for folder in tree.folders.iter().map(PathBuf::as_path) {
            let parent = folder.parent();
            if with_source.contains(folder) || !parent.is_some_and(|it| with_source.contains(it)) {
                continue;
            } else if is_tool_output(&self.walk.root.join(folder), &self.walk.storage) {
                generated.insert(folder);
            } else if is_shared(parent) {
                bare.insert(folder, Vec::new());
            }
        }
        let sources: HashSet<_> = self.sources.iter().copied().collect();
        let files = tree.files.iter().filter(|file| !sources.contains(file));
        let entries = (files.map(|file| (file, self.of_file(file))))
            .chain(tree.others.iter().map(|it| (it, self.of_link(it))))
            .chain(tree.passed_over.iter().map(|it| (it, self.of_hidden(it))));
        for (path, finding) in entries {
            let top = path.ancestors().find(|it| bare.contains_key(it));
            let is_generated = path.ancestors().any(|it| generated.contains(it));
            match finding {
                _ if !self.globs.selects(path) => continue,
                Leftover::MayHoldCode(cause) => drop(account.warnings.insert(path.clone(), cause)),
                _ if is_generated => {}
                Leftover::Generated => account.passed_over.push(self.walk.root.join(path)),
                Leftover::Other if top.is_none() && is_shared(path.parent()) => {
                    (account.warnings).insert(path.clone(), Ungraded::OtherFile.into());
                }
                Leftover::Other | Leftover::Accessory => {}
            }
            if let Some(names) = top.and_then(|top| bare.get_mut(top)) {
                names.push(composed(&name_text(path)));
            }
        }
        for (folder, mut names) in bare {
            let mut inside = account.warnings.range(folder.to_owned()..);
            let is_explained = inside.next().is_some_and(|(it, _)| it.starts_with(folder));
            let holds_something = || {
                let mut all = tree.files.iter().chain(&tree.others).chain(&tree.passed_over);
                all.any(|it| it.starts_with(folder))
            };
            names.sort();
            let cause = match names.is_empty() {
                _ if is_explained => continue,
                true if !self.globs.selects(folder) || holds_something() => continue,
                true => Ungraded::EmptyFolder,
                false => Ungraded::NoSource(first_few(&names)),
            };
            account.warnings.insert(folder.to_owned(), cause.into());
        }
        let generated = generated.into_iter().filter(|it| self.globs.selects(it));
        (account.passed_over).extend(generated.map(|it| self.walk.root.join(it)));
        account.passed_over.sort();
        account
    }

    fn of_file(&self, file: &Path) -> Leftover {
        let inner = file.with_extension("");
        Leftover::MayHoldCode(Message::from(match () {
            _ if is_project_source(file) => return Leftover::Generated,
            _ if is_archive(file) => Ungraded::Archive,
            _ if has_extension(file, "ipynb") => Ungraded::Notebook,
            _ if has_extension(file, "txt") && self.languages.name_for(&inner).is_some() => {
                let extension = path_text(inner.extension().unwrap_or_default().as_ref());
                Ungraded::Renamed { extension }
            }
            _ if is_accessory(file) => return Leftover::Accessory,
            _ => return Leftover::Other,
        }))
    }

    fn of_link(&self, link: &Path) -> Leftover {
        let path = self.walk.root.join(link);
        let is_source = self.languages.name_for(link).is_some();
        match self.of_file(link) {
            Leftover::Accessory | Leftover::Other if !is_source && !path.is_dir() => {
                Leftover::Other
            }
            _ if !path.is_symlink() => Leftover::MayHoldCode(WalkError::NotAFile.into()),
            // What such a link leads to is searched under its own name.
            _ if path.is_dir() && self.walk.link_stays_inside(link) => Leftover::Accessory,
            _ => Leftover::MayHoldCode(WalkError::LinkNotFollowed.into()),
        }
    }

    fn of_hidden(&self, hidden: &Path) -> Leftover {
        let name = lower_name(hidden);
        let is_added =
            ["._", DRAFT_PREFIX, ".git", "__macosx"].iter().any(|it| name.starts_with(it));
        match self.languages.name_for(hidden) {
            _ if is_added => Leftover::Accessory,
            _ if self.walk.storage.is_folder(&self.walk.root.join(hidden)) => Leftover::Generated,
            Some(_) => Leftover::MayHoldCode(Ungraded::Hidden.into()),
            None => Leftover::Accessory,
        }
    }
}

/// What an entry is that is not a solver.
enum Leftover {
    /// With the reason why it is not graded.
    MayHoldCode(Message),
    Generated,
    Accessory,
    Other,
}
