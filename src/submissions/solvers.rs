//! Assembling the solvers among files that may be several people's: those of a searched folder, and
//! those around a file that the user names.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use super::entry::Walk;
use super::{Entry, Submission};
use crate::files::FileError;
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, decode, lower_name, path_text, with_lf};
use crate::files::read::read_text;
use crate::judge::{Assembler, Languages, MAX_SOURCE, Ownership, SourceText};

/// Keywords that begin an import line.
const IMPORT_WORDS: [&str; 5] = ["include", "import", "from", "package", "mod"];
/// Folders that build tools search by convention, even if no source mentions them.
const CONVENTIONAL_FOLDERS: [&str; 4] = ["src", "source", "include", "inc"];

/// The two paths of a source that is to be assembled.
pub struct SourcePaths {
    /// Its path from the root of the walk.
    pub relative: PathBuf,
    /// The path that names it in reports.
    pub named: PathBuf,
}

/// Assembles `sources`, which are among the files of `walk`. The result is None for a source that
/// is only a helper of another.
pub fn assemble_solvers(
    walk: &Walk,
    sources: &[SourcePaths],
    languages: &Languages,
) -> Vec<Option<Result<Submission, FileError>>> {
    // One source of each extension is enough to tell which other files are worth reading.
    let mut samples: Vec<_> = sources.iter().map(|source| source.relative.as_path()).collect();
    samples.sort_by_key(|source| source.extension());
    samples.dedup_by_key(|source| source.extension());
    let is_related = |file: &&PathBuf| {
        samples.iter().any(|sample| Assembler::may_combine(sample, file, languages))
    };

    // Unreadable files are skipped here. The error is reported when the file itself is graded.
    let mut indices = HashMap::new();
    let mut files = Vec::new();
    for file in walk.tree.files.iter().filter(is_related) {
        let entry = walk.entry(file);
        if entry.storage.size_of(&entry.path) <= Some(MAX_SOURCE.as_bytes())
            && let Ok(bytes) = entry.read()
        {
            indices.insert(file.as_path(), files.len());
            let path = composed(&path_text(file)).into();
            files.push(SourceText { path, text: with_lf(&decode(&bytes)) });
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
        Some(single_file.map(|submission| submission.assembled_as(assemblies)))
    });
    solvers.collect()
}

/// The folders to search for the helpers of explicitly named sources. The set is kept small, since
/// a source may be in a huge tree such as a home folder.
pub struct Surroundings {
    /// The absolute path of the topmost folder.
    pub root: PathBuf,
    /// The names, in lower case, of the folders below the root that are entered.
    folder_names: HashSet<String>,
}

impl Surroundings {
    /// Finds the folder of `source`, and those that its imports name. Also returns the source's path
    /// from the root.
    pub fn of(source: &Path) -> Option<(Self, PathBuf)> {
        if source.metadata().ok()?.len() > MAX_SOURCE.as_bytes() {
            return None;
        }
        let text = read_text(source).ok()?.to_lowercase();
        let imports: Vec<_> = text.lines().filter(|line| is_import_line(line)).collect();
        let mut folder_names: HashSet<_> =
            imports.iter().flat_map(|line| words(line)).map(str::to_owned).collect();
        if imports.iter().any(|line| line.contains('"')) {
            folder_names.extend(CONVENTIONAL_FOLDERS.map(str::to_owned));
        }

        // Move the root up one level for each `..` in an import, and above each folder that an
        // import names.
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

    pub fn extend(&mut self, other: Self) {
        self.folder_names.extend(other.folder_names);
    }

    /// Walks the root and the named folders. Below one of those, such as a package, all folders are
    /// entered.
    pub fn walk(&self) -> Result<Walk, FileError> {
        let should_enter = |folder: &Path| {
            let inner = folder.strip_prefix(&self.root).unwrap_or(folder);
            matches!(inner.components().next(), Some(Component::Normal(top))
                if self.folder_names.contains(&composed(&lower_name(top.as_ref()))))
        };
        Entry::open(&self.root)?.walk_where(Ownership::One, should_enter)
    }
}

/// Whether a line of code may name other files.
fn is_import_line(line: &str) -> bool {
    words(line).next().is_some_and(|word| IMPORT_WORDS.contains(&word)) || line.contains("require(")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}
