//! One solver as it was handed in: a file or a command line, with its expected verdict.

use std::ffi::OsString;
use std::path::{Path, absolute};

use super::expected_verdict;
use crate::files::atomic::folder_of;
use crate::files::encoding::{composed, lower_extension, path_text};
use crate::files::read::read_bytes;
use crate::files::storage::Storage;
use crate::files::walk::WalkError;
use crate::files::{AtPath, FileError};
use crate::judge::{
    Cause, Fingerprint, Languages, MAX_SOURCE, Project, Solver, SolverKind, Verdict, find_program,
};
use crate::text::messages;

messages! {
    enum SubmissionError {
        NotRunnable,
        UnclosedQuote,
        EmptyCommand,
        NoProgram(String),
    }
}

#[derive(Debug)]
pub struct Submission {
    /// The name in reports: composed, and unique in its job.
    pub name: String,
    pub solver: Solver,
    /// AC, unless a folder above the file says otherwise.
    pub expected: Verdict,
    /// Whether the user named this solver itself, and so expects it to be run.
    pub named_alone: bool,
}

impl Submission {
    /// The same on every machine that has the same file.
    pub fn fingerprint(&self) -> Fingerprint {
        let (solver, expected) = (&self.solver, self.expected.code());
        let named = Fingerprint::default().and_all([&solver.name, solver.language(), expected]);
        match &solver.kind {
            SolverKind::Source { path, .. } | SolverKind::Executable(path) => {
                named.and(read_bytes(path).unwrap_or_default())
            }
            SolverKind::Project(project) => named.and(&project.text),
            SolverKind::Command { .. } => named,
        }
    }

    /// None unless the file is in a known language.
    pub(super) fn from_source(
        file: &Path,
        storage: &Storage,
        languages: &Languages,
    ) -> Option<Result<Self, FileError>> {
        let (path, language) = (file.to_owned(), languages.name_for(file)?.to_owned());
        let kind = match storage {
            Storage::Disk => Ok(SolverKind::Source { path, language }),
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

    /// One of a student's programs, of which AC is expected whatever its folder is called.
    pub(super) fn of_student(name: String, project: Project) -> Self {
        Self {
            expected: Verdict::Accepted,
            ..Self::at(name.as_ref(), SolverKind::Project(project))
        }
    }

    pub(super) fn from_file(path: &Path, languages: &Languages) -> Result<Self, FileError> {
        if !path.metadata().at(path)?.is_file() {
            return Err(FileError::new(path, WalkError::NotAFile));
        }
        let executable = find_program(absolute(path).at(path)?).map(SolverKind::Executable);
        let found = Self::from_source(path, &Storage::Disk, languages)
            .or_else(|| Some(Ok(Self::at(path, executable?))));
        let mut found = found.ok_or(SubmissionError::NotRunnable).at(path)??;
        found.named_alone = true;
        Ok(found)
    }

    /// The solver runs in a folder of its own, so words that name files are made absolute.
    pub(super) fn from_command(line: &str) -> Result<Self, FileError> {
        let flag = format!("--cmd '{line}'");
        let error = |cause| FileError::new(Path::new(&flag), cause);
        let words = shlex::split(line).ok_or(error(SubmissionError::UnclosedQuote))?;
        let (name, arguments) = words.split_first().ok_or(error(SubmissionError::EmptyCommand))?;
        let program = find_program(name).or_else(|| find_program(Path::new(".").join(name)));
        let program = program.ok_or_else(|| error(SubmissionError::NoProgram(name.clone())))?;
        let arguments = arguments.iter().map(|word| match absolute(word) {
            Ok(path) if path.exists() => path.into(),
            _ => OsString::from(word),
        });
        let arguments = arguments.collect();
        let (name, kind) = (line.to_owned(), SolverKind::Command { program, arguments });
        Ok(Self {
            name: composed(&name),
            solver: Solver { name, kind },
            expected: Verdict::Accepted,
            named_alone: true,
        })
    }

    fn at(path: &Path, kind: SolverKind) -> Self {
        let name = path_text(path);
        Self {
            name: composed(&name),
            solver: Solver { name, kind },
            expected: expected_verdict(folder_of(path)),
            named_alone: false,
        }
    }
}

pub(super) fn read_source(file: &Path, storage: &Storage) -> Result<Vec<u8>, FileError> {
    match storage.size_of(file) > Some(MAX_SOURCE.as_bytes()) {
        true => Err(FileError::new(file, Cause::SourceTooLarge(MAX_SOURCE))),
        false => storage.read(file),
    }
}
