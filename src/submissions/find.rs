//! Turning the paths, commands and globs that a user gives into a list of submissions.
//!
//! A program may consist of a main source and *helper* files, such as the modules that it imports.
//! To *assemble* a source is to find its helpers. A *named* source is one whose own path the user
//! gave, as opposed to one found by searching a folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use globset::Glob;

use super::embedded::ProgramOrigin;
use super::generated::is_project_source;
use super::globs::Globs;
use super::solvers::{HelperFolders, SourcePaths, assemble_solvers};
use super::ungraded::SearchedFolder;
use super::{Entry, Expected, Part, Submission};
use crate::files::atomic::folder_of;
use crate::files::encoding::{make_unique, path_text, to_nfc};
use crate::files::storage::Storage;
use crate::files::walk::has_extension;
use crate::files::{FileError, sort_by_name};
use crate::judge::{Languages, Ownership};
use crate::text::messages;

messages! {
    /// The reason why a folder, a zip or a notebook gave no solver.
    enum EmptyFolder {
        NoKnownLanguage,
        NoneSelected,
    }
}

/// What the user asked to grade.
pub struct Selection<'a> {
    pub paths: &'a [PathBuf],
    pub commands: &'a [String],
    pub include: &'a [Glob],
    pub exclude: &'a [Glob],
    pub languages: &'a Languages,
}

/// The solvers that a selection found, and the files that it skipped.
#[derive(Default)]
pub struct Found {
    /// The solvers in the order that the user gave them. The solvers of one folder are in natural
    /// order (`2` before `10`).
    pub submissions: Vec<Submission>,
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// The paths that were skipped because they are dependencies, build output or project files.
    pub skipped: Vec<PathBuf>,
    /// The sources that are not graded separately, since they are helpers of other programs.
    pub helpers: Vec<PathBuf>,
    /// The files and command lines added so far, so that duplicates are graded once.
    seen: HashSet<PathBuf>,
}

/// Named sources whose helpers are searched for under the same root folder. The sources are grouped
/// so that the folder is walked only once.
struct NamedSources {
    /// The folders to search for helpers.
    folders: HelperFolders,
    sources: Vec<SourcePaths>,
}

/// The result of assembling a source: a solver, an error, or None for a helper file.
type AssemblyResult = Option<Result<Submission, FileError>>;

impl Found {
    /// Records the result for the file or command `path`, unless it is a duplicate.
    fn add(&mut self, path: &Path, assembled: AssemblyResult) {
        if !self.seen.insert(path.to_owned()) {
            return;
        }
        match assembled {
            Some(Ok(submission)) => self.submissions.push(submission),
            Some(Err(error)) => self.errors.push(error),
            None => self.helpers.push(path.to_owned()),
        }
    }
}

impl Selection<'_> {
    /// Finds the solvers in all the paths, and then adds a solver for each command.
    pub fn find(&self) -> Found {
        let mut found = Found::default();
        let mut named_sources = self.assemble_named_sources();
        for path in self.paths {
            match Entry::open(path) {
                Ok(entry) if entry.is_folder() || entry.is_zip() => {
                    if let Err(error) = self.search(&entry, &mut found) {
                        found.errors.push(error);
                    }
                }
                Ok(entry) if has_extension(path, "ipynb") => self.add_notebook(entry, &mut found),
                Ok(_) => {
                    let as_single_file = || Some(Submission::from_file(path, self.languages));
                    found.add(path, named_sources.remove(path).unwrap_or_else(as_single_file));
                }
                Err(error) => found.add(path, Some(Err(error))),
            }
        }
        for line in self.commands {
            found.add(line.as_ref(), Some(Submission::from_command(line)));
        }
        make_unique(found.submissions.iter_mut().map(|submission| &mut submission.name));
        found
    }

    pub(super) fn globs(&self) -> Globs {
        Globs::new(self.include, self.exclude)
    }

    /// Assembles each named source, using the files near it. A shell wildcard may expand to
    /// thousands of sources in one folder, so the sources are grouped, and each folder is read only
    /// once.
    fn assemble_named_sources(&self) -> HashMap<PathBuf, AssemblyResult> {
        let mut groups: HashMap<PathBuf, NamedSources> = HashMap::new();
        for path in self.paths {
            if self.languages.name_for(path).is_some()
                && path.is_file()
                && let Some((folders, relative)) = HelperFolders::of(path)
            {
                let source = SourcePaths { relative, named: path.clone() };
                match groups.get_mut(&folders.root) {
                    Some(group) => {
                        group.folders.extend(folders);
                        group.sources.push(source);
                    }
                    None => {
                        let root = folders.root.clone();
                        groups.insert(root, NamedSources { folders, sources: vec![source] });
                    }
                }
            }
        }

        let mut assembled = HashMap::new();
        for NamedSources { folders, sources } in groups.into_values() {
            let Ok(walk) = folders.walk() else {
                continue;
            };
            let solvers = assemble_solvers(&walk, &sources, self.languages);
            for (source, mut solver) in sources.into_iter().zip(solvers) {
                if let Some(Ok(submission)) = &mut solver {
                    submission.is_named_directly = true;
                }
                assembled.insert(source.named, solver);
            }
        }
        assembled
    }

    /// Adds each program in a notebook as a solver. A notebook may contain several attempts at the
    /// problem.
    fn add_notebook(&self, entry: Entry, found: &mut Found) {
        let path = entry.path.clone();
        let part = Part { source_path: entry.name().into(), display_path: path.clone(), entry };
        let work = Selection { include: &[], exclude: &[], ..*self }.assemble(&[part]);
        if work.programs.is_empty() && work.unread.is_empty() {
            found.errors.push(FileError::new(&path, EmptyFolder::NoKnownLanguage));
        }
        for unread in work.unread {
            found.errors.push(FileError::new(&unread.path, unread.cause));
        }
        let programs = work.programs.into_iter();
        for program in programs.filter(|program| program.origin != ProgramOrigin::Reordered) {
            let name = PathBuf::from(&program.submission.name);
            let expected = Expected::in_folder(folder_of(&path));
            let submission = Submission { expected, is_named_directly: true, ..program.submission };
            found.add(&name, Some(Ok(submission)));
        }
    }

    /// Adds the solvers in a folder or a zip, and warns about any other file in it that may be a
    /// solver.
    fn search(&self, root: &Entry, found: &mut Found) -> Result<(), FileError> {
        let mut walk = root.walk(Ownership::Several)?;
        if let Storage::Zip(archive) = &walk.storage {
            archive.check_size()?;
        }
        found.errors.append(&mut walk.tree.errors);

        let globs = &self.globs();
        let is_source =
            |file: &&PathBuf| self.languages.name_for(file).is_some() && !is_project_source(file);
        let sources: Vec<_> = walk.tree.files.iter().filter(is_source).collect();
        let mut selected: Vec<_> = sources
            .iter()
            .filter(|file| globs.selects(file))
            .map(|&file| SourcePaths { relative: file.clone(), named: root.path.join(file) })
            .collect();
        sort_by_name(&mut selected, |source| to_nfc(&path_text(&source.named)));
        if selected.is_empty() {
            let has_globs = !self.include.is_empty() || !self.exclude.is_empty();
            let cause =
                if has_globs { EmptyFolder::NoneSelected } else { EmptyFolder::NoKnownLanguage };
            found.warnings.push(FileError::new(&root.path, cause));
        }
        let solvers = assemble_solvers(&walk, &selected, self.languages);
        for (source, solver) in selected.iter().zip(solvers) {
            found.add(&source.named, solver);
        }

        let searched =
            SearchedFolder { walk: &walk, sources: &sources, languages: self.languages, globs };
        let ungraded = searched.not_graded();
        for (path, cause) in ungraded.warnings {
            let path = root.path.join(path);
            // A file that the user also named is handled separately, and needs no warning here.
            if !self.paths.contains(&path) {
                let name = to_nfc(&path_text(&path));
                found.warnings.push(FileError::new(name.as_ref(), cause));
            }
        }
        found.skipped.extend(ungraded.skipped);
        Ok(())
    }
}
