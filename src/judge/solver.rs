//! Turning the paths and commands that a user names into a list of solvers.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};

use globset::{Glob, GlobMatcher};

use super::languages::find_program;
use super::{Fingerprint, Languages, Verdict};
use crate::files::atomic::folder_of;
use crate::files::text::{composed, path_text, read_bytes};
use crate::files::walk::files_under;
use crate::files::{AtPath, FileError, natural_order};

#[derive(Debug)]
pub struct Solver {
    pub name: String,
    /// AC, unless the folder that it lies under says otherwise.
    pub expected: Verdict,
    /// Whether the user named this very solver, and so counts on it being run.
    pub named_alone: bool,
    pub(super) form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    /// With the name of its language.
    Source(PathBuf, String),
    Executable(PathBuf),
    Command {
        program: PathBuf,
        arguments: Vec<OsString>,
    },
}

impl Form {
    fn of_source(file: &Path, languages: &Languages) -> Option<Self> {
        let language = languages.name_for(file)?;
        Some(Self::Source(file.to_owned(), language.to_owned()))
    }
}

impl Solver {
    pub fn language(&self) -> &str {
        match &self.form {
            Form::Source(_, language) => language,
            Form::Executable(_) => "executable",
            Form::Command { .. } => "command",
        }
    }

    /// The same on every machine that has the same file.
    pub fn fingerprint(&self) -> Fingerprint {
        let named =
            Fingerprint::default().and_all([&self.name, self.language(), self.expected.code()]);
        match &self.form {
            Form::Source(path, _) | Form::Executable(path) => {
                named.and(read_bytes(path).unwrap_or_default())
            }
            Form::Command { .. } => named,
        }
    }

    fn at(path: &Path, form: Form, named_alone: bool) -> Self {
        Self {
            name: path_text(path),
            expected: Verdict::expected_in(folder_of(path)),
            named_alone,
            form,
        }
    }

    fn from_file(path: &Path, languages: &Languages) -> Result<Self, FileError> {
        path.metadata().at(path)?;
        let form = match Form::of_source(path, languages) {
            Some(form) => form,
            None => Form::Executable(find_program(absolute(path).at(path)?).ok_or_else(|| {
                FileError::new(path, "is neither an executable nor a source with a known ending; `--cmd` runs anything else")
            })?),
        };
        Ok(Self::at(path, form, true))
    }

    /// The solver runs in a folder of its own, so words that name files are made absolute.
    fn from_command(line: &str) -> Result<Self, FileError> {
        let error = |cause: &str| FileError::new(Path::new(&format!("--cmd '{line}'")), cause);
        let words = shlex::split(line).ok_or_else(|| error("a quote is not closed"))?;
        let (program, arguments) = words
            .split_first()
            .ok_or_else(|| error("the command is empty"))?;
        let program = (find_program(program)
            .or_else(|| find_program(Path::new(".").join(program))))
        .ok_or_else(|| error(&format!("no program named {program} was found")))?;
        let arguments = arguments.iter().map(|word| match absolute(word) {
            Ok(path) if path.exists() => path.into(),
            _ => OsString::from(word),
        });
        let arguments = arguments.collect();
        let form = Form::Command { program, arguments };
        Ok(Self {
            name: line.to_owned(),
            expected: Verdict::Accepted,
            named_alone: true,
            form,
        })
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

/// What a selection comes to.
#[derive(Default)]
pub struct Found {
    /// In the order given, and in natural order within a folder.
    pub solvers: Vec<Solver>,
    pub folders_without_solvers: Vec<PathBuf>,
    pub errors: Vec<FileError>,
}

impl Found {
    fn add(&mut self, solver: Result<Solver, FileError>) {
        match solver {
            Ok(solver) => self.solvers.push(solver),
            Err(error) => self.errors.push(error),
        }
    }
}

impl Selection<'_> {
    pub fn find(&self) -> Found {
        let mut found = Found::default();
        for path in self.paths {
            if path.is_dir() {
                let inside = self.in_folder(path, &mut found.errors);
                if inside.is_empty() {
                    found.folders_without_solvers.push(path.clone());
                }
                found.solvers.extend(inside);
            } else {
                found.add(Solver::from_file(path, self.languages));
            }
        }
        for line in self.commands {
            found.add(Solver::from_command(line));
        }
        let mut names = HashSet::new();
        found
            .solvers
            .retain(|solver| names.insert(solver.name.clone()));
        found
    }

    fn in_folder(&self, root: &Path, errors: &mut Vec<FileError>) -> Vec<Solver> {
        let [include, exclude] = [self.include, self.exclude]
            .map(|globs| globs.iter().map(Glob::compile_matcher).collect::<Vec<_>>());
        let wanted = |file: &Path| {
            self.languages.name_for(file).is_some()
                && (include.is_empty() || matches_any(&include, file))
                && !matches_any(&exclude, file)
        };
        let paths = files_under(root, wanted, errors)
            .into_iter()
            .map(|file| root.join(file));
        let mut solvers: Vec<_> = paths
            .filter_map(|path| {
                Some(Solver::at(
                    &path,
                    Form::of_source(&path, self.languages)?,
                    false,
                ))
            })
            .collect();
        solvers.sort_by(|a, b| natural_order(&a.name, &b.name));
        solvers
    }
}

/// A glob may name the file, a folder above it, or its path in the folder searched.
fn matches_any(globs: &[GlobMatcher], file: &Path) -> bool {
    let path = path_text(file);
    let spellings = [composed(&path), path];
    let mut candidates = spellings
        .iter()
        .flat_map(|it| it.split('/').chain([it.as_str()]));
    candidates.any(|candidate| globs.iter().any(|glob| glob.is_match(candidate)))
}
