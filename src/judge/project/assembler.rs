//! Finds the programs among a set of source files, and the files that each program needs.
//!
//! An *entry point* is a file that has a `main` or is a script. A *helper* is any other file that a
//! program uses. baem reads no build scripts, so it has to guess which helpers belong to a program.
//! Each guess is an *assembly*, and a program may have several. The rules for each language are in
//! a separate module.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::ptr;

use super::files::{Assembly, Ownership, Project, Reach, SourceText};
use super::{c, java, javascript, package, python, rust};
use crate::files::walk::has_extension;
use crate::judge::Languages;
use crate::judge::languages::Dialect;
use crate::judge::source::is_word_part;

/// Assembles the programs among a set of files, which are identified by their index.
pub struct Assembler<'a> {
    files: &'a [SourceText],
    languages: &'a Languages,
    ownership: Ownership,
    /// For each file, the rules by which it is combined with other files.
    rules: Vec<ProjectRules>,
    /// Whether each file has a `main`, or is a script.
    is_entry_point: Vec<bool>,
    /// The files that are not entry points. Each is paired with the folder of the programs that it
    /// most likely belongs to: its nearest ancestor folder that has an entry point somewhere below
    /// it.
    non_entry_files: Vec<(usize, &'a Path)>,
    /// The entry points by file stem. Each list is sorted by path.
    entry_points_by_stem: HashMap<&'a str, Vec<usize>>,
}

/// The family of languages whose rules decide how a file is combined with others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProjectRules {
    C,
    Java,
    Python,
    JavaScript,
    Go,
    Kotlin,
    Rust,
    /// Any other language. Its programs always consist of a single file.
    OneFile,
}

impl ProjectRules {
    fn of(file: &Path, languages: &Languages) -> Self {
        // The only files here whose extension belongs to no language are C or C++ headers.
        let Some(name) = languages.name_for(file) else {
            return Self::C;
        };
        match (name, languages.named(name).map(|language| language.dialect)) {
            ("c" | "c++", _) => Self::C,
            ("javascript", _) => Self::JavaScript,
            ("go", _) => Self::Go,
            ("rust", _) => Self::Rust,
            (_, Some(Dialect::Java)) => Self::Java,
            (_, Some(Dialect::Kotlin)) => Self::Kotlin,
            (_, Some(Dialect::Python)) => Self::Python,
            _ => Self::OneFile,
        }
    }

    fn is_entry_point(self, file: &SourceText) -> bool {
        match self {
            Self::C => !Assembler::is_header(&file.path) && c::has_main(file),
            Self::Java => java::has_main(file),
            Self::Python => python::runs_statements(&file.text),
            Self::JavaScript => javascript::is_script(file),
            Self::Go | Self::Kotlin => package::has_main(file),
            Self::Rust => rust::has_main(file),
            Self::OneFile => true,
        }
    }

    /// Returns the words in `text` that may refer to another file by its stem, such as `board` in
    /// `#include "board.h"`.
    fn referenced_stems(self, text: &str) -> Vec<&str> {
        let keywords: &[&str] = match self {
            Self::C => &["include"],
            Self::Python => &["import"],
            Self::JavaScript => &["require", "import", "from"],
            Self::Rust => &["mod"],
            Self::Java => return java::undeclared_words(text),
            Self::Go | Self::Kotlin | Self::OneFile => &[],
        };
        let lines = text.lines().filter(|line| keywords.iter().any(|word| line.contains(word)));
        lines.flat_map(|line| line.split(|letter| !is_word_part(letter))).collect()
    }

    /// Returns how widely to search for a program's helpers. Each `Reach` gives one assembly, and
    /// the one that is most likely to be right comes first.
    fn reaches(self) -> &'static [Reach] {
        use Reach::*;
        match self {
            Self::C | Self::Java | Self::Go | Self::Kotlin => {
                &[Near, Far, Alone, Folder, Everything]
            }
            Self::Python => &[Near, Far, Everything],
            Self::JavaScript | Self::Rust | Self::OneFile => &[Near],
        }
    }
}

impl<'a> Assembler<'a> {
    /// Indexes `files`, which must be headers or sources in known languages.
    pub fn among(files: &'a [SourceText], languages: &'a Languages, ownership: Ownership) -> Self {
        let rules: Vec<_> =
            files.iter().map(|file| ProjectRules::of(&file.path, languages)).collect();
        let is_entry_point: Vec<_> =
            files.iter().zip(&rules).map(|(file, rules)| rules.is_entry_point(file)).collect();
        let (mut entry_points, non_entry_files): (Vec<_>, Vec<_>) =
            (0..files.len()).partition(|&index| is_entry_point[index]);

        let folders_with_entry_point: HashSet<_> = entry_points
            .iter()
            .flat_map(|&entry_point| files[entry_point].folder().ancestors())
            .collect();
        let with_program_folder = |non_entry: usize| {
            let mut folders = files[non_entry].folder().ancestors();
            let program_folder = folders.find(|folder| folders_with_entry_point.contains(folder));
            (non_entry, program_folder.unwrap_or(Path::new("")))
        };
        let non_entry_files = non_entry_files.into_iter().map(with_program_folder).collect();

        entry_points.sort_by_key(|&entry_point| &files[entry_point].path);
        let mut entry_points_by_stem: HashMap<_, Vec<_>> = HashMap::new();
        for entry_point in entry_points {
            if let Some(stem) = files[entry_point].path.file_stem().and_then(|stem| stem.to_str()) {
                entry_points_by_stem.entry(stem).or_default().push(entry_point);
            }
        }
        Self {
            files,
            languages,
            ownership,
            rules,
            is_entry_point,
            non_entry_files,
            entry_points_by_stem,
        }
    }

    pub fn is_header(file: &Path) -> bool {
        c::HEADER_EXTENSIONS.iter().any(|extension| has_extension(file, extension))
    }

    /// Tells whether the files `one` and `other` may belong to the same program, judging by their
    /// languages.
    pub fn may_combine(one: &Path, other: &Path, languages: &Languages) -> bool {
        let rules = ProjectRules::of(one, languages);
        rules != ProjectRules::OneFile
            && (languages.name_for(other).is_some() || Self::is_header(other))
            && ProjectRules::of(other, languages) == rules
    }

    /// Tells whether the file has a `main`, or is a script.
    pub fn is_entry_point(&self, index: usize) -> bool {
        self.is_entry_point[index]
    }

    /// Tells whether running the file may do anything at all. This is a looser test than being an
    /// entry point: a Python file that only has `answer = main()` passes it too.
    pub fn may_run(&self, index: usize) -> bool {
        self.is_entry_point[index]
            || match self.rules[index] {
                ProjectRules::Python => python::calls_something(&self.files[index].text),
                ProjectRules::JavaScript => true,
                _ => false,
            }
    }

    /// Tells whether the file is a library that can only be linked by a build tool such as Cargo.
    pub fn needs_build_tool(&self, index: usize) -> bool {
        let file = &self.files[index];
        !self.is_entry_point[index]
            && match self.rules[index] {
                ProjectRules::Rust => rust::is_library(file),
                ProjectRules::Go => package::is_go_library(file),
                _ => false,
            }
    }

    /// Returns `sources` without the files that are only helpers of other sources. A source that no
    /// other source uses is always kept, even if it is broken.
    pub fn without_helpers(&self, sources: &[usize]) -> Vec<usize> {
        if sources.iter().all(|&source| self.is_standalone_program(source)) {
            return sources.to_vec();
        }
        let mut runnable_files: Vec<_> =
            sources.iter().copied().filter(|&runnable_file| self.may_run(runnable_file)).collect();
        // Assemble the files that are certainly programs first, so that their helpers are known
        // before a helper could be mistaken for a program.
        runnable_files.sort_by_key(|&runnable_file| !self.is_standalone_program(runnable_file));

        let mut used = HashSet::new();
        let is_helper = |used: &HashSet<_>, index: usize| {
            used.contains(&ptr::from_ref(&self.files[index])) && !self.is_standalone_program(index)
        };

        for runnable_file in runnable_files {
            if is_helper(&used, runnable_file) {
                continue;
            }
            let main = &self.files[runnable_file];
            let others = self.candidate_helpers(main);
            let mut assemblies = vec![self.assemble(main, &others, Reach::Near)];
            if self.rules[runnable_file] == ProjectRules::Python {
                assemblies.push(python::assemble(main, &others, Reach::Far));
                assemblies.extend(python::as_module(main, &others));
            }
            let files =
                assemblies.iter().flat_map(|assembly| &assembly.helpers).map(|(file, _)| *file);
            used.extend(files.filter(|file| !ptr::eq(*file, main)).map(ptr::from_ref));
        }
        sources.iter().copied().filter(|&source| !is_helper(&used, source)).collect()
    }

    /// Returns the distinct assemblies of the program whose entry point is `main`, most likely
    /// first. There is always at least one. `main` need not be among the indexed files.
    pub fn assemblies(&self, main: &SourceText) -> Vec<Project> {
        let rules = ProjectRules::of(&main.path, self.languages);
        let others = self.candidate_helpers(main);
        let mut assemblies = Vec::new();
        for &reach in rules.reaches() {
            assemblies.push(self.assemble(main, &others, reach));
            // If even `Reach::Far` finds no helper, the program references no other file. Then skip
            // the remaining values of `Reach`, which could only add unreferenced files.
            let is_self_contained = assemblies.iter().all(|assembly| assembly.helpers.is_empty());
            let has_tried_far_reach = reach == Reach::Far && rules != ProjectRules::Python;
            if others.is_empty() || (has_tried_far_reach && is_self_contained) {
                break;
            }
        }

        if rules == ProjectRules::Python && !others.is_empty() {
            assemblies.extend(python::as_module(main, &others));
        }

        let mut projects = Vec::new();
        for Assembly { text, helpers } in assemblies {
            let project = Project {
                language: self.languages.name_for(&main.path).unwrap_or_default().to_owned(),
                extension: main.extension(),
                text: text.into(),
                helpers: helpers.into_iter().map(|(_, helper)| helper).collect(),
                saved: main.saved.clone(),
            };
            if !projects.contains(&project) {
                projects.push(project);
            }
        }
        projects
    }

    /// Tells whether the file counts as a program even if another file uses it.
    ///
    /// If all files are one person's work, it is harmless to try a helper as a program. If the
    /// files are separate solvers, a helper that is run as a program would add a failing row to the
    /// report, so a Python or JavaScript file must then look more clearly like a program.
    fn is_standalone_program(&self, index: usize) -> bool {
        let file = &self.files[index];
        self.is_entry_point[index]
            && match (self.ownership, self.rules[index]) {
                (Ownership::Several, ProjectRules::Python) => {
                    file.text.contains("__main__") || python::is_whole_solver(&file.text)
                }
                (Ownership::Several, ProjectRules::JavaScript) => !javascript::is_module(file),
                _ => true,
            }
    }

    /// Assembles `main` from `others` by the rules of its language.
    fn assemble<'b>(
        &self,
        main: &'b SourceText,
        others: &[&'b SourceText],
        reach: Reach,
    ) -> Assembly<'b> {
        match ProjectRules::of(&main.path, self.languages) {
            ProjectRules::C => c::assemble(main, others, reach),
            _ if others.is_empty() => Assembly { text: main.text.clone(), helpers: Vec::new() },
            ProjectRules::Java => java::assemble(main, others, reach, self.ownership),
            // Do not import other solvers: one that is named `queue.py` would shadow the standard
            // module.
            ProjectRules::Python
                if (self.ownership, reach) == (Ownership::Several, Reach::Near) =>
            {
                let mut modules = others.to_vec();
                modules.retain(|file| !python::is_whole_solver(&file.text));
                python::assemble(main, &modules, reach)
            }
            ProjectRules::Python => python::assemble(main, others, reach),
            ProjectRules::JavaScript => javascript::assemble(main, others),
            ProjectRules::Go | ProjectRules::Kotlin => package::assemble(main, others, reach),
            ProjectRules::Rust => rust::assemble(main, others),
            ProjectRules::OneFile => Assembly { text: main.text.clone(), helpers: Vec::new() },
        }
    }

    /// Returns the other files that `main` may be assembled from.
    fn candidate_helpers(&self, main: &SourceText) -> Vec<&'a SourceText> {
        let rules = ProjectRules::of(&main.path, self.languages);
        let mut candidates = match self.ownership {
            Ownership::One => (0..self.files.len()).collect(),
            Ownership::Several => self.files_near(main, rules),
        };
        candidates
            .retain(|&index| self.rules[index] == rules && !ptr::eq(&self.files[index], main));
        candidates.into_iter().map(|index| &self.files[index]).collect()
    }

    /// Returns the files that `main` may use when the folder holds separate solvers. These are the
    /// helpers below the folder of `main`, and the helpers elsewhere that are not closer to another
    /// program. Another entry point is included only if `main` or one of these files refers to it
    /// by name.
    fn files_near(&self, main: &SourceText, rules: ProjectRules) -> Vec<usize> {
        let root =
            if rules == ProjectRules::Java { java::source_root(main) } else { main.folder() };
        let is_below_root = |index: usize| self.files[index].path.starts_with(root);
        let non_entry_files =
            self.non_entry_files.iter().filter(|&&(non_entry, program_folder)| {
                self.rules[non_entry] == rules
                    && (is_below_root(non_entry) || main.path.starts_with(program_folder))
            });
        let mut near: Vec<_> = non_entry_files.map(|&(non_entry, _)| non_entry).collect();

        // Add the entry points that these files reference, transitively.
        let mut pending_files: Vec<_> =
            near.iter().map(|&non_entry| &self.files[non_entry]).chain([main]).collect();

        let mut seen = HashSet::new();
        while let Some(file) = pending_files.pop() {
            for word in rules.referenced_stems(&file.text) {
                let Some(same_stem) =
                    self.entry_points_by_stem.get(word).filter(|_| seen.insert(word))
                else {
                    continue;
                };
                // The list is sorted by path, so the files below `root` are adjacent in it.
                let first = same_stem
                    .partition_point(|&entry_point| self.files[entry_point].path.as_path() < root);
                for &entry_point in
                    same_stem[first..].iter().take_while(|&&entry_point| is_below_root(entry_point))
                {
                    if self.rules[entry_point] == rules {
                        near.push(entry_point);
                        pending_files.push(&self.files[entry_point]);
                    }
                }
            }
        }
        near
    }
}
