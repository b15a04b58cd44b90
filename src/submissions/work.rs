//! Finding the programs in one owner's work, and listing the *unread* files: those that may contain
//! a program but are not graded. An *owner* is the student or team that submitted the files.
//!
//! An *assembly* is a set of files that a program may be built from: its main source and any helper
//! files. To *assemble* a program is to find its assemblies.

use std::path::Path;

use super::contents::{Contents, EmbeddedProgram, HandInProblem, Unread, UnreadKind};
use super::embedded::ProgramOrigin;
use super::generated::is_project_source;
use super::globs::Globs;
use super::left_out::files_left_out;
use super::misnamed::{sources_with_wrong_content, unused_versions};
use super::{Part, Selection, Submission};
use crate::files::{FileError, natural_order};
use crate::judge::{Assembler, Fingerprint, Ownership, Project, SourceText, extension_for};
use crate::text::{Message, ToMessage, first_few};

/// The maximum number of programs that are graded for one owner, in case somebody submits a whole
/// term's exercises.
const MAX_PROGRAMS: usize = 30;
/// Words in a path that suggest a solution to Snake: the problem's number on Baekjoon Online Judge,
/// and its English and Korean names.
const PROBLEM_NAMES: [&str; 3] = ["3190", "snake", "뱀"];
/// Literals in a source that suggest a solution to Snake, whose input uses `D` for a right turn and
/// `L` for a left turn.
const TURN_LITERALS: [&str; 4] = ["'D'", "\"D\"", "'L'", "\"L\""];

/// What was found in one owner's work.
#[derive(Default)]
pub struct AssembledWork {
    /// The programs to grade, sorted by name in natural order (`2` before `10`).
    pub programs: Vec<FoundProgram>,
    /// Files that were not graded but might contain a higher-scoring solution. Files that cannot
    /// contain a program, such as logs and IDE settings, are not listed.
    pub unread: Vec<Unread>,
    /// Remarks on the work as a whole, such as that it is empty. They may be shown to the owner.
    pub notes: Vec<Message>,
    /// Text that may say who the authors are: the name of each file without code and, if it is a
    /// text file, its first lines.
    pub prose: Vec<String>,
}

pub struct FoundProgram {
    pub submission: Submission,
    /// Where the program was found, such as in a source file, or only quoted in a README.
    pub origin: ProgramOrigin,
    /// A hash of the text of the main source and its helpers, independent of encoding and line
    /// endings. It is used to detect that several owners submitted the same program.
    pub content: Fingerprint,
}

/// The main source of a program, before its helper files are resolved.
struct EntryPoint<'a> {
    name: &'a str,
    /// The path of the file that contains the source, as reports show it.
    display_path: &'a Path,
    main: MainSource<'a>,
}

enum MainSource<'a> {
    File(&'a SourceText),
    /// A program inside a notebook or a document.
    Embedded(&'a EmbeddedProgram),
}

impl Selection<'_> {
    /// Finds the programs in `parts`, the files, folders and zips that one owner submitted.
    pub fn assemble(&self, parts: &[Part]) -> AssembledWork {
        let work_path = parts.first().map_or(Path::new(""), |part| &part.display_path);
        let contents = Contents::of(parts, self.languages);
        let mut work = AssembledWork::default();
        if let Some(excess) = &contents.exceeded_limit {
            work.unread.push(Unread::code(work_path, excess.clone()));
            return work;
        }

        let globs = self.globs();
        let assembler = Assembler::among(&contents.sources, self.languages, Ownership::One);
        work.unread = unread_in(&contents, &assembler, &globs);
        let mut entry_points = entry_points_in(&contents, &assembler);
        let has_code = !entry_points.is_empty();
        // A program in a notebook has both a file path and a name, such as `hw.ipynb#2`. Either may
        // match `--include`, and neither may match `--exclude`.
        entry_points.retain(|entry| {
            globs.selects(entry.display_path) || globs.selects(entry.name.as_ref())
        });
        entry_points.retain(|entry| {
            !globs.excludes(entry.display_path) && !globs.excludes(entry.name.as_ref())
        });
        entry_points.sort_by(|one, other| natural_order(one.name, other.name));

        let count = entry_points.len();
        if count > MAX_PROGRAMS {
            entry_points.retain(EntryPoint::looks_like_snake_solver);
            entry_points.truncate(MAX_PROGRAMS);
            let untried = count - entry_points.len();
            let cause = HandInProblem::TooManyPrograms { programs: count, untried };
            work.unread.insert(0, Unread::code(work_path, cause));
        }
        work.programs = entry_points.iter().map(|entry| entry.assemble(&assembler)).collect();

        let programs = Vec::from_iter(work.programs.iter().map(|program| &program.submission));
        let solvers = programs.iter().map(|program| &program.solver);
        let doubtful_files = [
            unused_versions(&contents, &assembler, solvers),
            sources_with_wrong_content(&contents),
            files_left_out(&contents, &assembler, &programs),
        ];
        for file in doubtful_files.into_iter().flatten() {
            let is_listed = work.unread.iter().any(|listed| listed.path == file.path);
            if globs.selects(&file.path) && !is_listed {
                work.unread.push(file);
            }
        }

        let has_unread_code = work.unread.iter().any(|unread| unread.kind == UnreadKind::Code);
        if work.programs.is_empty() && !has_unread_code {
            let names: Vec<_> =
                contents.others.iter().chain(&contents.source_names).cloned().collect();
            let cause = if has_code {
                HandInProblem::NotSelected
            } else if names.is_empty() {
                HandInProblem::Empty
            } else {
                HandInProblem::NoCode(first_few(&names))
            };
            work.notes.push(FileError::new(work_path, cause).to_message());
        }
        work.prose = contents.others.iter().chain(&contents.opening_lines).cloned().collect();
        work
    }
}

/// Returns each source file or embedded program that could be the main source of a program.
fn entry_points_in<'a>(contents: &'a Contents, assembler: &Assembler) -> Vec<EntryPoint<'a>> {
    // Leave out headers. Also leave out project files such as `__init__.py`, unless their text
    // looks like a whole program.
    let is_student_source = |index: &usize| {
        let SourceText { path, text, .. } = &contents.sources[*index];
        !Assembler::is_header(path) && (!is_project_source(path) || extension_for(text).is_some())
    };
    let student_sources: Vec<_> = (0..contents.sources.len()).filter(is_student_source).collect();
    let runnable: Vec<_> =
        student_sources.iter().copied().filter(|&index| assembler.may_run(index)).collect();

    // If nothing looks like a program, all sources are graded anyway, so that the compile error or
    // the failed run shows what is wrong.
    let has_no_program = runnable.is_empty() && contents.embedded.is_empty();
    let sources =
        if has_no_program { student_sources } else { assembler.without_helpers(&runnable) };
    let in_files = sources.into_iter().map(|index| {
        let name = &contents.source_names[index];
        EntryPoint {
            name,
            display_path: name.as_ref(),
            main: MainSource::File(&contents.sources[index]),
        }
    });
    let embedded = contents.embedded.iter().map(|embedded| EntryPoint {
        name: &embedded.name,
        display_path: &embedded.display_path,
        main: MainSource::Embedded(embedded),
    });
    in_files.chain(embedded).collect()
}

/// Lists the ungraded files that may contain a program, except those that the globs exclude.
fn unread_in(contents: &Contents, assembler: &Assembler, globs: &Globs) -> Vec<Unread> {
    let mut unread = contents.unread.clone();
    // A compiled program is reported only if there is no source that it could have been built from.
    for (compiled_from, path) in &contents.compiled {
        if !contents.sources.iter().any(|source| compiled_from.may_come_from(&source.path)) {
            unread.push(Unread::code(path, HandInProblem::Compiled));
        }
    }
    for (index, name) in contents.source_names.iter().enumerate() {
        if assembler.needs_build_tool(index) {
            unread.push(Unread::code(name.as_ref(), HandInProblem::NeedsBuildTool));
        }
    }
    unread.retain(|file| globs.selects(&file.path));

    // An unopened archive may contain a file that `--include` would select, so only `--exclude` can
    // remove the archive from the list.
    let unopened = contents.unopened.iter().filter(|archive| !globs.excludes(&archive.path));
    unopened.cloned().chain(unread).collect()
}

impl Unread {
    fn code(path: &Path, cause: HandInProblem) -> Self {
        Self { path: path.to_owned(), kind: UnreadKind::Code, cause: cause.into() }
    }
}

impl EntryPoint<'_> {
    /// Whether the program's path or text suggests that it solves Snake, and not another exercise.
    fn looks_like_snake_solver(&self) -> bool {
        let (path, text) = match self.main {
            MainSource::File(file) => (&file.path, &file.text),
            MainSource::Embedded(embedded) => (&embedded.source_path, &embedded.program.texts[0]),
        };
        let path = path.to_string_lossy().to_lowercase();
        PROBLEM_NAMES.iter().any(|name| path.contains(name))
            || TURN_LITERALS.iter().any(|literal| text.contains(literal))
    }

    fn assemble(&self, assembler: &Assembler) -> FoundProgram {
        let (assemblies, origin) = match self.main {
            MainSource::File(file) => (assembler.assemblies(file), ProgramOrigin::Source),
            MainSource::Embedded(embedded) => {
                (assemblies_of(embedded, assembler), embedded.program.origin)
            }
        };
        let first = &assemblies[0];
        let helpers = first.helpers.iter().map(|helper| helper.text.trim_ascii());
        let content = Fingerprint::default().and(first.text.trim_ascii()).and_all(helpers);
        let submission = Submission::of_student(self.name.to_owned(), assemblies);
        FoundProgram { submission, origin, content }
    }
}

/// Returns the distinct assemblies of an embedded program. The program may have several candidate
/// source texts, such as one cell alone or all cells together, and each text is assembled.
fn assemblies_of(embedded: &EmbeddedProgram, assembler: &Assembler) -> Vec<Project> {
    let mut projects = Vec::new();
    for text in &embedded.program.texts {
        let main =
            SourceText { path: embedded.source_path.clone(), text: text.clone(), saved: None };
        for project in assembler.assemblies(&main) {
            if !projects.contains(&project) {
                projects.push(project);
            }
        }
    }
    projects
}
