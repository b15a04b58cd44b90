//! Finding the solvers among files that may belong to several people: the files in a searched
//! folder, or the files near a source that the user names.
//!
//! A solver may consist of a main source and *helper* files, such as the modules that it imports.
//! To *assemble* a source is to find its helpers.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use super::entry::Walk;
use super::{Entry, Submission};
use crate::files::FileError;
use crate::files::atomic::folder_of;
use crate::files::encoding::{decode, lower_name, path_text, to_nfc, with_lf};
use crate::files::read::read_text;
use crate::judge::{Assembler, Languages, MAX_SOURCE, Ownership, SourceText};

/// Keywords that begin an import line.
const IMPORT_WORDS: [&str; 5] = ["include", "import", "from", "package", "mod"];
/// Folders that build tools search by convention, even if no source mentions them.
const CONVENTIONAL_FOLDERS: [&str; 4] = ["src", "source", "include", "inc"];

/// The two paths of a source that is to be assembled.
pub struct SourcePaths {
    /// The path relative to the folder that was listed, `Walk::root`.
    pub relative: PathBuf,
    /// The path that reports show.
    pub named: PathBuf,
}

/// Assembles each of `sources`, which are among the files that `walk` lists. Returns one result for
/// each source, which is None if the source is only a helper of another source.
pub fn assemble_solvers(
    walk: &Walk,
    sources: &[SourcePaths],
    languages: &Languages,
) -> Vec<Option<Result<Submission, FileError>>> {
    // Read only the files whose language allows them to be a helper of some source. The language
    // depends only on the extension, so it is enough to check one source with each extension.
    let mut one_per_extension: Vec<_> =
        sources.iter().map(|source| source.relative.as_path()).collect();
    one_per_extension.sort_by_key(|source| source.extension());
    one_per_extension.dedup_by_key(|source| source.extension());
    let may_be_needed = |file: &&PathBuf| {
        one_per_extension.iter().any(|source| Assembler::may_combine(source, file, languages))
    };

    // Unreadable files are skipped here. The error is reported when the file itself is graded.
    let mut indices = HashMap::new();
    let mut files = Vec::new();
    for file in walk.tree.files.iter().filter(may_be_needed) {
        let entry = walk.entry(file);
        if entry.storage.size_of(&entry.path) <= Some(MAX_SOURCE.as_bytes())
            && let Ok(bytes) = entry.read()
        {
            indices.insert(file.as_path(), files.len());
            let path = to_nfc(&path_text(file)).into();
            files.push(SourceText {
                path,
                text: with_lf(&decode(&bytes)),
                saved: Some(bytes.into()),
            });
        }
    }

    let assembler = Assembler::among(&files, languages, Ownership::Several);
    let index_of = |source: &SourcePaths| indices.get(source.relative.as_path()).copied();
    let readable: Vec<_> = sources.iter().filter_map(index_of).collect();
    let entry_points: HashSet<_> = assembler.without_helpers(&readable).into_iter().collect();
    let solvers = sources.iter().map(|source| {
        let assemblies = match index_of(source) {
            Some(index) if !entry_points.contains(&index) => return None,
            Some(index) => assembler.assemblies(&files[index]),
            None => Vec::new(),
        };
        let single_file = Submission::from_source(&source.named, &walk.storage, languages)?;
        Some(single_file.map(|submission| submission.with_assemblies(assemblies)))
    });
    solvers.collect()
}

/// The folders to search for the helpers of sources that the user named directly. As few folders as
/// possible are searched, since a source may be in a huge tree such as a home folder.
pub struct HelperFolders {
    /// The absolute path of the topmost folder.
    pub root: PathBuf,
    /// The lowercase names of the root's subfolders that are searched.
    folder_names: HashSet<String>,
}

impl HelperFolders {
    /// Returns the folders to search for `source`: its own folder, and the folders that its imports
    /// mention. Also returns the path of `source` relative to the root.
    pub fn of(source: &Path) -> Option<(Self, PathBuf)> {
        if source.metadata().ok()?.len() > MAX_SOURCE.as_bytes() {
            return None;
        }
        let text = read_text(source).ok()?.to_lowercase();
        let imports: Vec<_> = text.lines().filter(|line| is_import_line(line)).collect();
        let mut folder_names: HashSet<_> =
            imports.iter().flat_map(|line| words(line)).map(str::to_owned).collect();
        // A quoted import, such as `#include "game.h"`, may refer to a file in a folder that only
        // the build settings mention.
        if imports.iter().any(|line| line.contains('"')) {
            folder_names.extend(CONVENTIONAL_FOLDERS.map(str::to_owned));
        }

        // Start with the source's folder as the root. Move up as many levels as any one import
        // climbs with `..`. Also move up while an import mentions the root's name: for `package
        // app;` in `app/Main.java`, the root is the parent of `app`.
        let folder = dunce::canonicalize(folder_of(source)).ok()?;
        let mut root = folder.as_path();
        let mut steps_up = imports.iter().map(|line| line.matches("..").count()).max().unwrap_or(0);
        while let Some(parent) = root.parent()
            && (steps_up > 0 || folder_names.contains(&lower_name(root)))
        {
            folder_names.insert(lower_name(root));
            steps_up = steps_up.saturating_sub(1);
            root = parent;
        }
        let relative = folder.strip_prefix(root).ok()?.join(source.file_name()?);
        Some((Self { root: root.to_owned(), folder_names }, relative))
    }

    /// Adds the folders of `other`, which must have the same root.
    pub fn extend(&mut self, other: Self) {
        self.folder_names.extend(other.folder_names);
    }

    /// Lists the files directly in the root, and everything under the subfolders in `folder_names`.
    pub fn walk(&self) -> Result<Walk, FileError> {
        let should_enter = |folder: &Path| {
            let inner = folder.strip_prefix(&self.root).unwrap_or(folder);
            matches!(inner.components().next(), Some(Component::Normal(top))
                if self.folder_names.contains(&to_nfc(&lower_name(top.as_ref()))))
        };
        Entry::open(&self.root)?.walk_where(Ownership::One, should_enter)
    }
}

/// Whether a line of code looks like an import, and so may refer to other files.
fn is_import_line(line: &str) -> bool {
    words(line).next().is_some_and(|word| IMPORT_WORDS.contains(&word)) || line.contains("require(")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}
