//! One solver as it was submitted: a file or a command line, with its expected verdict.
//!
//! An *assembly* is a set of files that a program may be built from: its main source and any helper
//! files. It is not always clear which helpers a program needs, so a submission can have several
//! assemblies.

use std::ffi::OsString;
use std::path::{Path, absolute};

use super::Expected;
use crate::files::atomic::folder_of;
use crate::files::encoding::{lower_extension, path_text, to_nfc};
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
    /// The name that reports show. It is normalised to Unicode NFC, and is unique within the job.
    pub name: String,
    /// The solver, with the assembly that is most likely to be right.
    pub solver: Solver,
    /// The same solver with each of its other assemblies. These are tried if `solver` does not
    /// build or fails every case.
    pub other_assemblies: Vec<Solver>,
    /// The expected verdict. It is AC (accepted), unless `expected.csv` or the name of a folder
    /// above the file, such as `wrong_answer`, states another result.
    pub expected: Expected,
    /// Whether the user named this solver directly, rather than a folder that contains it. The user
    /// then expects the solver to run, so a missing compiler is an error.
    pub is_named_directly: bool,
}

impl Submission {
    /// Returns a hash of the submission's name, language, expected verdict and files. The hash is
    /// the same on every machine that has the same files.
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

    /// Returns a copy of this submission whose only assembly is `other_assemblies[other_assembly]`.
    pub fn with_only_assembly(&self, other_assembly: usize) -> Self {
        Self {
            name: self.name.clone(),
            solver: self.other_assemblies[other_assembly].clone(),
            other_assemblies: Vec::new(),
            ..*self
        }
    }

    /// Sets the submission's assemblies, of which the most likely must come first. An assembly
    /// without helpers is just the main source, so the existing `solver` is used for it.
    pub(super) fn with_assemblies(mut self, assemblies: Vec<Project>) -> Self {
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

    /// Creates a submission from one source file. Returns None if the file is not in a known
    /// language.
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
                    saved: None,
                })
            }),
        };
        Some(kind.map(|kind| Self::named_after(file, kind)))
    }

    /// Creates a submission from a student's program. The expected verdict is always AC, whatever
    /// the program's folder is called.
    pub(super) fn of_student(name: String, assemblies: Vec<Project>) -> Self {
        let mut solvers = assemblies
            .into_iter()
            .map(|project| Solver { name: name.clone(), kind: SolverKind::Project(project) });
        Self {
            name: to_nfc(&name),
            solver: solvers.next().expect("every program has an assembly"),
            other_assemblies: solvers.collect(),
            expected: Expected::ACCEPTED,
            is_named_directly: false,
        }
    }

    /// Creates a submission from a file that the user named. The file is treated as a source if it
    /// has a known extension, and otherwise must be an executable.
    pub(super) fn from_file(path: &Path, languages: &Languages) -> Result<Self, FileError> {
        if !path.metadata().at(path)?.is_file() {
            return Err(FileError::new(path, WalkError::NotAFile));
        }

        let executable = find_program(absolute(path).at(path)?);
        let submission = match (Self::from_source(path, &Storage::Disk, languages), executable) {
            (Some(source), _) => source?,
            (None, Some(program)) => Self::named_after(path, SolverKind::Executable(program)),
            (None, None) => return Err(FileError::new(path, SubmissionError::NotRunnable)),
        };
        Ok(Self { is_named_directly: true, ..submission })
    }

    /// Creates a submission from a command line. The solver runs in a temporary working folder, so
    /// each argument that is the path of an existing file or folder is made absolute.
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
            name: to_nfc(line),
            solver: Solver { name: line.to_owned(), kind },
            other_assemblies: Vec::new(),
            expected: Expected::ACCEPTED,
            is_named_directly: true,
        })
    }

    /// Creates a submission that takes its name and its expected verdict from `path`.
    fn named_after(path: &Path, kind: SolverKind) -> Self {
        let name = path_text(path);
        Self {
            name: to_nfc(&name),
            solver: Solver { name, kind },
            other_assemblies: Vec::new(),
            expected: Expected::in_folder(folder_of(path)),
            is_named_directly: false,
        }
    }
}

/// Reads a source file, or fails if it is larger than `MAX_SOURCE`.
fn read_source(file: &Path, storage: &Storage) -> Result<Vec<u8>, FileError> {
    if storage.size_of(file) > Some(MAX_SOURCE.as_bytes()) {
        return Err(FileError::new(file, Cause::SourceTooLarge(MAX_SOURCE)));
    }
    storage.read(file)
}
