//! One solver as it was handed in: a file or a command line, with its expected verdict.

use std::ffi::OsString;
use std::path::{Path, absolute};

use super::Expected;
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, lower_extension, path_text};
use crate::files::read::read_bytes;
use crate::files::storage::Storage;
use crate::files::walk::WalkError;
use crate::files::{AtPath, FileError};
use crate::judge::{
    Cause, Fingerprint, Languages, MAX_SOURCE, Project, Solver, SolverKind, find_program,
};
use crate::text::messages;

messages! {
    enum SubmissionError {
        /// The file is neither an executable nor a source with a known extension.
        NotRunnable,
        UnclosedQuote,
        EmptyCommand,
        /// The command's program was not found.
        NoProgram(String),
    }
}

#[derive(Debug)]
pub struct Submission {
    /// The name in reports. It is in Unicode composed form and unique within the job.
    pub name: String,
    /// The likeliest assembly, which is the set of files that the program is built from.
    pub solver: Solver,
    /// The other sets of files that it may consist of. They are tried if the first one does not
    /// build or fails every case.
    pub other_assemblies: Vec<Solver>,
    /// The expected result, which is AC unless a folder above the file says otherwise.
    pub expected: Expected,
    /// Whether the user named this solver directly rather than through a folder, and so expects it
    /// to run.
    pub named_alone: bool,
}

impl Submission {
    /// Returns a fingerprint that is the same on every machine that has the same files.
    pub fn fingerprint(&self) -> Fingerprint {
        let names = [&self.solver.name, self.solver.language(), self.expected.folder()];
        let mut fingerprint = Fingerprint::default().and_all(names);
        for solver in [&self.solver].into_iter().chain(&self.other_assemblies) {
            match &solver.kind {
                SolverKind::Source { path, .. } | SolverKind::Executable(path) => {
                    fingerprint = fingerprint.and(read_bytes(path).unwrap_or_default());
                }
                SolverKind::Project(project) => {
                    fingerprint = fingerprint.and(&project.text);
                    for helper in &project.helpers {
                        fingerprint = fingerprint.and(&helper.copy).and(&helper.text);
                    }
                }
                SolverKind::Command { .. } => {}
            }
        }
        fingerprint
    }

    /// Returns the same submission, with one of its other assemblies as the only one.
    pub fn only_as(&self, other_assembly: usize) -> Self {
        Self {
            name: self.name.clone(),
            solver: self.other_assemblies[other_assembly].clone(),
            other_assemblies: Vec::new(),
            ..*self
        }
    }

    /// Sets the submission's assemblies. An assembly without helpers reuses the original solver.
    pub(super) fn assembled_as(mut self, assemblies: Vec<Project>) -> Self {
        let solvers = assemblies.into_iter().map(|project| {
            if project.helpers.is_empty() {
                return self.solver.clone();
            }
            Solver { name: self.solver.name.clone(), kind: SolverKind::Project(project) }
        });
        self.other_assemblies = solvers.collect();
        if !self.other_assemblies.is_empty() {
            self.solver = self.other_assemblies.remove(0);
        }
        self
    }

    /// Makes a submission of one source file. Returns None unless it is in a known language.
    pub(super) fn from_source(
        file: &Path,
        storage: &Storage,
        languages: &Languages,
    ) -> Option<Result<Self, FileError>> {
        let language = languages.name_for(file)?.to_owned();
        let kind = match storage {
            Storage::Disk => Ok(SolverKind::Source { path: file.to_owned(), language }),
            _ => read_source(file, storage).map(|text| {
                SolverKind::Project(Project {
                    language,
                    extension: lower_extension(file),
                    text,
                    helpers: Vec::new(),
                })
            }),
        };
        Some(kind.map(|kind| Self::at(file, kind)))
    }

    /// Makes a submission of a student's program, of which AC is expected whatever its folder is
    /// called.
    pub(super) fn of_student(name: String, assemblies: Vec<Project>) -> Self {
        let mut solvers = assemblies
            .into_iter()
            .map(|project| Solver { name: name.clone(), kind: SolverKind::Project(project) });
        Self {
            name: composed(&name),
            solver: solvers.next().expect("every program has an assembly"),
            other_assemblies: solvers.collect(),
            expected: Expected::ACCEPTED,
            named_alone: false,
        }
    }

    /// Makes a submission of a file that the user named, which is a source or else an executable.
    pub(super) fn from_file(path: &Path, languages: &Languages) -> Result<Self, FileError> {
        if !path.metadata().at(path)?.is_file() {
            return Err(FileError::new(path, WalkError::NotAFile));
        }

        let executable = find_program(absolute(path).at(path)?);
        let submission = match (Self::from_source(path, &Storage::Disk, languages), executable) {
            (Some(source), _) => source?,
            (None, Some(program)) => Self::at(path, SolverKind::Executable(program)),
            (None, None) => return Err(FileError::new(path, SubmissionError::NotRunnable)),
        };
        Ok(Self { named_alone: true, ..submission })
    }

    /// Makes a submission of a command line. The solver runs in a folder of its own, so words that
    /// name files are made absolute.
    pub(super) fn from_command(line: &str) -> Result<Self, FileError> {
        let flag = format!("--cmd '{line}'");
        let error = |cause| FileError::new(Path::new(&flag), cause);
        let words = shlex::split(line).ok_or(error(SubmissionError::UnclosedQuote))?;
        let (name, arguments) = words.split_first().ok_or(error(SubmissionError::EmptyCommand))?;
        let program = find_program(name)
            .or_else(|| find_program(Path::new(".").join(name)))
            .ok_or_else(|| error(SubmissionError::NoProgram(name.clone())))?;
        let arguments = arguments.iter().map(|word| match absolute(word) {
            Ok(path) if path.exists() => path.into(),
            _ => OsString::from(word),
        });

        let kind = SolverKind::Command { program, arguments: arguments.collect() };
        Ok(Self {
            name: composed(line),
            solver: Solver { name: line.to_owned(), kind },
            other_assemblies: Vec::new(),
            expected: Expected::ACCEPTED,
            named_alone: true,
        })
    }

    /// Makes a submission that takes its name and its expected result from `path`.
    fn at(path: &Path, kind: SolverKind) -> Self {
        let name = path_text(path);
        Self {
            name: composed(&name),
            solver: Solver { name, kind },
            other_assemblies: Vec::new(),
            expected: Expected::in_folder(folder_of(path)),
            named_alone: false,
        }
    }
}

fn read_source(file: &Path, storage: &Storage) -> Result<Vec<u8>, FileError> {
    if storage.size_of(file) > Some(MAX_SOURCE.as_bytes()) {
        return Err(FileError::new(file, Cause::SourceTooLarge(MAX_SOURCE)));
    }
    storage.read(file)
}
